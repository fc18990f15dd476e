"""The base of widgets that are drawn line by line and repaint only the lines that changed."""

from typing import Self, TypeAlias

from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from snaketui.themes import Palette, palette_of

Line: TypeAlias = list[Segment]

_NARROWEST = 10  # a narrower panel shows the left of this, so `draw` always has some room


class Panel(Widget):
    """A subclass keeps what it shows, implements `draw`, and calls `redraw` after a change."""

    ALLOW_SELECT = False
    _rendered: tuple[Region, list[Strip]] | None = None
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
        self._panel_title = title
        self.auto_links = False  # what takes a click keeps its own colours
        self._lines: list[Line] = []
        self._rows = 0
        self._fitted_to = Size()
        self._canvas = 0, Style()

    @property
    def palette(self) -> Palette:
        return palette_of(self.app)

    def draw(self, width: int, height: int) -> list[Line]:
        """The lines to show. A panel whose height is `auto` gets as many as it returns."""
        raise NotImplementedError

    def redraw(self) -> None:
        width, height = self.size
        if not width or not self.display:
            return
        before, self._lines = self._lines, self.draw(max(width, _NARROWEST), height)
        if self._rows != len(self._lines) and self.styles.is_auto_height:
            # Asking for a layout is not enough: Textual drops the request if one is under way.
            self._rows = len(self._lines)
            self.styles.min_height = self._rows + self.styles.gutter.height
        if len(before) != len(self._lines):
            self.refresh()
        elif changed := [y for y, line in enumerate(self._lines) if line != before[y]]:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def retitle(self, title: str) -> None:
        if title != self._panel_title:
            self._panel_title, self.border_title = title, Content(f" {title} ")

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())

    def on_resize(self) -> None:
        self.fit()

    def on_show(self) -> None:
        self.redraw()

    def fit(self) -> None:
        """Draw for a new size. Textual paints a frame before it tells a widget of one."""
        if self._fitted_to != self.outer_size:
            self._fitted_to = self.outer_size
            self.redraw()

    def watch_has_focus(self, _has_focus: bool) -> None:
        """In `on_focus` and `on_blur`, `has_focus` still has its old value."""
        super().watch_has_focus(_has_focus)
        self.redraw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._lines = self.draw(max(width, _NARROWEST), container.height) if width else []
        return max(1, len(self._lines))  # a widget with no rows is given no width either

    def get_line_filters(self) -> list[LineFilter]:
        """A palette has no ANSI colours, so looking for them in every segment is wasted."""
        return [each for each in super().get_line_filters() if type(each) is not ANSIToTruecolor]

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks every widget for all its lines in every frame, changed or not."""
        self.fit()
        if self._rendered is None or self._rendered[0] != crop:
            self._canvas = self.size.width, self.rich_style  # too slow to look up for each line
            self._rendered = crop, super().render_lines(crop)
        return self._rendered[1]

    def refresh(self, *regions: Region, **what: bool) -> Self:
        self._rendered = None
        return super().refresh(*regions, **what)

    def notify_style_update(self) -> None:
        self._rendered = None
        super().notify_style_update()

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else []
        width, ground = self._canvas
        return Strip(line).adjust_cell_length(width).apply_style(ground)
