"""The base of widgets that are drawn line by line and repaint only the lines that changed."""

from typing import TypeAlias

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from snaketui.themes import Palette, palette_for

Line: TypeAlias = list[Segment]


class Panel(Widget):
    """A subclass keeps what it shows, implements `draw`, and calls `redraw` after a change."""

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    Panel { height: auto; }
    Panel.section {
        border-top: solid $foreground 22%;
        border-title-color: $foreground 65%;
        border-title-style: bold;
    }
    """

    def __init__(self, title: str = "", id: str | None = None) -> None:
        super().__init__(id=id, classes="section" if title else None)
        self.border_title = f" {title} " if title else None
        self._lines: list[Line] = []
        self._canvas = 0, Style()

    @property
    def palette(self) -> Palette:
        return palette_for(self.app.theme)

    def draw(self, width: int, height: int) -> list[Line]:
        """The lines to show. A panel whose height is `auto` gets as many as it returns."""
        raise NotImplementedError

    def redraw(self) -> None:
        width, height = self.size
        if not width or not self.display:
            return
        before, self._lines = self._lines, self.draw(width, height)
        if len(before) != len(self._lines):
            self.refresh(layout=self.styles.is_auto_height)
        elif changed := [y for y, line in enumerate(self._lines) if line != before[y]]:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())

    def on_resize(self) -> None:
        self.redraw()

    def on_show(self) -> None:
        self.redraw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._lines = self.draw(width, container.height) if width else []
        return max(1, len(self._lines))  # a widget with no rows is given no width either

    def render_lines(self, crop: Region) -> list[Strip]:
        self._canvas = self.size.width, self.rich_style  # too slow to look up for each line
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else []
        width, ground = self._canvas
        return Strip(line).adjust_cell_length(width).apply_style(ground)
