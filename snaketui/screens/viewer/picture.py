"""What the pictures of a network share: a cursor, scrolling, zoom and the mouse."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from players.networks.wiring import Spot
from snaketui.keys import key, section
from snaketui.screens.viewer.subject import Subject
from snaketui.themes import Palette, palette_of
from snaketui.widgets.canvas import Canvas
from snaketui.widgets.panel import Line


class NetworkPicture(ScrollView, can_focus=True, inherit_bindings=False):
    DEFAULT_CSS = """
    NetworkPicture {
        width: 1fr; height: 1fr;
        scrollbar-size: 1 1; scrollbar-color: $foreground 26%; scrollbar-background: $background;
        scrollbar-corner-color: $background;
        border-top: solid $foreground 22%;
        border-title-color: $foreground 65%;
        border-title-style: bold;
    }
    """
    ALLOW_SELECT = False
    NAME: ClassVar[str]  # for the footer
    BINDINGS = [
        Binding("up,k", "step(0, -1)"),
        Binding("down,j", "step(0, 1)"),
        Binding("left,h", "step(-1, 0)"),
        Binding("right,l", "step(1, 0)"),
        Binding("shift+up,K,pageup", "pan(0, -1)"),
        Binding("shift+down,J,pagedown", "pan(0, 1)"),
        Binding("shift+left,H", "pan(-1, 0)"),
        Binding("shift+right,L", "pan(1, 0)"),
        *section(
            "Picture",
            key("viewer.zoom_in", "plus,equals_sign", "zoom(1)", "Zoom in", "zoom"),
            key("viewer.zoom_out", "minus", "zoom(-1)", "Zoom out", "zoom"),
            key("viewer.reset", "home", "reset", "Reset the zoom and the cursor", "reset"),
        ),
    ]

    class Pointed(Message):
        """The lit spot has changed."""

    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self.subject = subject
        self.selected: Spot | None = None
        self.found: Sequence[Spot] = ()
        self.zoom: int | None = None  # None until the user chooses: the best for the room
        self._lines: list[Line] | None = None
        self._hovered: Spot | None = None
        self._dragged = False
        self._view: object = None

    @property
    def lit(self) -> Spot | None:
        return self._hovered or self.selected

    @property
    def palette(self) -> Palette:
        return palette_of(self.app)

    @property
    def corner(self) -> Offset:
        return self.scroll_offset

    @property
    def room(self) -> Size:
        """Less a column for the scrollbar, whether or not that shows."""
        return Size(max(1, self.outer_size.width - 1), max(1, self.outer_size.height - 1))

    def least_width(self) -> int:
        """What it needs to be read with ease."""
        return 68

    def zoom_levels(self) -> tuple[int, int]:
        """How many there are, and which suits the room best."""
        return 1, 0

    def extent(self) -> Size:
        """The size of the whole picture."""
        raise NotImplementedError

    def cell_of(self, spot: Spot) -> Offset:
        raise NotImplementedError

    def spot_at(self, cell: Offset) -> Spot | None:
        raise NotImplementedError

    def neighbour(self, across: int, down: int) -> Spot:
        """Where an arrow key leads from the selected spot, or the first spot if there is none."""
        raise NotImplementedError

    def paint(self, canvas: Canvas) -> str:
        """Returns the title."""
        raise NotImplementedError

    def legend(self) -> list[Line]:
        raise NotImplementedError

    def fixed_margin(self) -> Offset:
        """How far from the top left the cursor stays."""
        raise NotImplementedError

    @property
    def level(self) -> int:
        count, best = self.zoom_levels()
        return best if self.zoom is None else min(self.zoom, count - 1)

    def show(self, subject: Subject, selected: Spot | None, found: Sequence[Spot]) -> None:
        self.subject, self.found = subject, found
        self.select(selected)

    def select(self, spot: Spot | None, reveal: bool = True) -> None:
        self.selected, self._hovered = spot, None
        self._changed()
        if reveal:
            self._reveal()

    def _changed(self) -> None:
        self.redraw()
        self.post_message(self.Pointed())

    def _reveal(self) -> None:
        if self.selected and self.size:
            cell = self.cell_of(self.selected)
            nearest = cell - self.fixed_margin() - (3, 0)
            furthest = cell - (self.room.width - 5, self.room.height - 2)
            self._scroll(Offset(*map(min, nearest, map(max, furthest, self.corner))))

    def _scroll(self, corner: Offset) -> None:
        self.scroll_to(*corner, animate=False, force=True, immediate=True)

    def redraw(self) -> None:
        self._lines = None
        if self.size and self.display:
            self.virtual_size = self.extent()
            self.refresh()

    def draw(self) -> list[Line]:
        canvas = Canvas(*self.scrollable_content_region.size, *self.corner)
        title, spot = self.paint(canvas), self.lit
        if spot and spot.edge is not None:
            edge = self.subject.wiring.edges[spot.edge]
            title = f"{self.subject.edge_in_words(spot.edge)} {edge.weight:+.4g}"
            title += f" · innovation id {edge.innovation}" * (edge.innovation is not None)
        if self.border_title != f" {title} ":
            self.border_title = f" {title} "
        return canvas.lines()

    def render_lines(self, crop: Region) -> list[Strip]:
        view = self.scrollable_content_region.size, self.corner, self.palette
        if self._lines is None or view != self._view:
            self._view, self._lines = view, self.draw() if view[0] else []
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if self._lines and y < len(self._lines) else []
        return Strip(line).apply_style(self.rich_style)

    def on_resize(self) -> None:
        self.redraw()
        self.call_after_refresh(self._reveal)

    def action_step(self, across: int, down: int) -> None:
        self.select(self.neighbour(across, down))

    def action_pan(self, across: int, down: int) -> None:
        self._scroll_by(across * (self.size.width // 3), down * (self.size.height // 2))

    def _scroll_by(self, across: int, down: int) -> None:
        self._scroll(self.corner + Offset(across, down))

    def action_zoom(self, change: int) -> None:
        """About the selected spot, or else the middle of the view."""
        before, middle = self.extent(), self.corner.x + self.room.width // 2
        self.zoom = max(0, self.level + change)
        self.redraw()
        self._scroll_by(middle * self.extent().width // before.width - middle, 0)
        self.call_after_refresh(self._reveal)

    def action_reset(self) -> None:
        self.zoom = None
        self.select(None)
        self._scroll(Offset())

    def _under(self, event: events.MouseEvent) -> Spot | None:
        offset = event.get_content_offset(self)
        return None if offset is None else self.spot_at(self.corner + offset)

    def _hover(self, spot: Spot | None) -> None:
        if spot != self._hovered:
            self._hovered = spot
            self._changed()

    def on_mouse_down(self) -> None:
        self._dragged = False

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and (event.delta_x or event.delta_y):
            self._dragged = True
            self._scroll_by(-event.delta_x, -event.delta_y)
        else:
            self._hover(self._under(event))

    def on_leave(self) -> None:
        self._hover(None)

    def on_click(self, event: events.Click) -> None:
        if not self._dragged:
            self.select(self._under(event), reveal=False)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._zoom_by_wheel(event, -1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._zoom_by_wheel(event, 1)

    def _zoom_by_wheel(self, event: events.MouseEvent, change: int) -> None:
        if event.ctrl:
            event.prevent_default()
            self.action_zoom(change)
