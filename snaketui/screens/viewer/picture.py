"""What the graph and the heat map share: a cursor, scrolling, zoom and the mouse."""

from collections.abc import Sequence

from textual import events
from textual.binding import Binding
from textual.geometry import Offset, Size
from textual.message import Message

from snaketui.keys import key, section
from snaketui.screens.viewer.subject import Spot, Subject
from snaketui.widgets.canvas import Canvas
from snaketui.widgets.panel import Line, Panel

_WHEEL_CELLS = 3


class Picture(Panel, can_focus=True):
    DEFAULT_CSS = "Picture { width: 1fr; height: 1fr; }"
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
            key("viewer.reset", "home", "reset", "Return to the first view", "overview"),
        ),
    ]

    class Pointed(Message):
        """The lit spot has changed."""

    def __init__(self, subject: Subject) -> None:
        super().__init__("Network")
        self.subject = subject
        self.selected: Spot | None = None
        self.found: Sequence[Spot] = ()
        self.zoom: int | None = None  # None until the user chooses: the best for the room
        self.corner = Offset()
        self._hovered: Spot | None = None
        self._dragged = False

    @property
    def lit(self) -> Spot | None:
        return self._hovered or self.selected

    def zoom_levels(self) -> tuple[int, int]:
        """How many there are, and which suits the room best."""
        raise NotImplementedError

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

    def margin_when_scrolled(self) -> Offset:
        """How far from the top left the cursor stays."""
        return Offset(16, 2)

    @property
    def level(self) -> int:
        count, best = self.zoom_levels()
        return best if self.zoom is None else min(self.zoom, count - 1)

    def show(self, subject: Subject, found: Sequence[Spot]) -> None:
        """Another network. The selected node stays selected if it is there too."""
        old, self.subject = self.subject.wiring, subject
        node = (
            subject.wiring.position.get(old.nodes[self.selected.node].id) if self.selected else None
        )
        self.found = found
        self.select(None if node is None else Spot(node))

    def select(self, spot: Spot | None, reveal: bool = True) -> None:
        self.selected, self._hovered = spot, None
        if spot and reveal and self.size:
            self._reveal(self.cell_of(spot))
        self._changed()

    def _changed(self) -> None:
        self.redraw()
        self.post_message(self.Pointed())

    def _reveal(self, cell: Offset) -> None:
        nearest = cell - self.margin_when_scrolled()
        furthest = cell - (self.size.width - 9, self.size.height - 3)
        self.corner = Offset(*map(min, nearest, map(max, furthest, self.corner)))

    def draw(self, width: int, height: int) -> list[Line]:
        if not height:
            return []
        extent = self.extent()
        self.corner = self.corner.clamp(
            extent.width - width + 1, extent.height - height + 1
        ).clamped
        canvas = Canvas(width, height, *self.corner)
        if (title := f" {self.paint(canvas)} ") != self.border_title:
            self.border_title = title
        left, top = self.corner
        for y in _thumb(top, height, extent.height):
            canvas.write(left + width - 1, top + y, "▐", self.palette.faint)
        for x in _thumb(left, width, extent.width):
            canvas.write(left + x, top + height - 1, "▂", self.palette.faint)
        return canvas.lines()

    def on_resize(self) -> None:
        if self.selected and self.size:
            self._reveal(self.cell_of(self.selected))
            self.redraw()

    def action_step(self, across: int, down: int) -> None:
        self.select(self.neighbour(across, down))

    def action_pan(self, across: int, down: int) -> None:
        self._scroll_by(across * (self.size.width // 3), down * (self.size.height // 2))

    def _scroll_by(self, across: int, down: int) -> None:
        self.corner += (across, down)
        self.redraw()

    def action_zoom(self, change: int) -> None:
        """About the selected spot, or else the middle of the view."""
        before = self.extent()
        middle = Offset(self.size.width // 2, self.size.height // 2)
        anchor = self.cell_of(self.selected) if self.selected else self.corner + middle
        self.zoom = max(0, self.level + change)
        after = self.extent()
        self.corner += (
            anchor.x * after.width // before.width - anchor.x,
            anchor.y * after.height // before.height - anchor.y,
        )
        self.select(self.selected)

    def action_reset(self) -> None:
        self.zoom, self.corner = None, Offset()
        self.select(None)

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

    def _wheel(self, event: events.MouseEvent, way: int) -> None:
        if event.ctrl:
            self.action_zoom(-way)
        elif event.shift:
            self._scroll_by(2 * _WHEEL_CELLS * way, 0)
        else:
            self._scroll_by(0, _WHEEL_CELLS * way)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)


def _thumb(start: int, shown: int, total: int) -> range:
    """The cells of a scroll bar's thumb; none if everything shows."""
    if total <= shown:
        return range(0)
    length = max(1, shown * shown // total)
    first = round((shown - length) * start / (total - shown))
    return range(first, first + length)
