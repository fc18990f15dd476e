"""A scrolling list with a cursor, for edges, genomes and states. It draws only the rows in view."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.message import Message

from snaketui.themes import ink
from snaketui.widgets.drawing import fitted
from snaketui.widgets.panel import Line, Panel

WHEEL_CELLS = 3

Item = TypeVar("Item")


class Row(NamedTuple, Generic[Item]):
    """The last segment of `label` is cut to leave room for `figures`, on the right."""

    label: Sequence[Segment] = ()
    figures: Sequence[Segment] = ()
    item: Item | None = None  # the cursor skips rows without one

    def line(self, width: int) -> Line:
        *fixed, last = self.label or [Segment("")]
        room = width - Segment.get_line_length([*fixed, *self.figures])
        return [*fixed, Segment(fitted(last.text, room), last.style), *self.figures]


class RowList(Panel, Generic[Item], can_focus=True):
    DEFAULT_CSS = """
    RowList { height: 1fr; }
    RowList.section:focus { border-title-color: $accent; }
    """
    BINDINGS = [
        Binding("up,k", "step(-1)"),
        Binding("down,j", "step(1)"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
        Binding("home", "step(-1000000)"),
        Binding("end", "step(1000000)"),
    ]

    class Moved(Message):
        """The user has moved the cursor."""

        def __init__(self, rows: Panel) -> None:
            super().__init__()
            self.rows = rows

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.current: Item | None = None
        self._rows: Sequence[Row[Item]] = ()
        self._places: dict[Item, int] = {}
        self._laid_for = 0  # the width that the rows were made for
        self._top = 0
        self._following = True

    def make_rows(self, width: int) -> Sequence[Row[Item]]:
        raise NotImplementedError

    def heading(self, width: int) -> list[Line]:
        """Lines that stay above the rows."""
        return []

    @property
    def items(self) -> list[Item]:
        self._make(self._row_width)
        return list(self._places)

    @property
    def row_count(self) -> int:
        self._make(self._row_width)
        return len(self._rows)

    @property
    def _row_width(self) -> int:
        """The last column is the scroll bar's."""
        return max(1, self.size.width - 1)

    def _make(self, width: int) -> None:
        if width != self._laid_for:
            self._laid_for, self._rows = width, self.make_rows(width)
            rows = enumerate(self._rows)
            self._places = {row.item: at for at, row in rows if row.item is not None}

    def reload(self, current: Item | None) -> None:
        """Make the rows afresh, and show them from the top."""
        self._laid_for = self._top = 0
        self.point_at(current)

    def point_at(self, item: Item | None) -> None:
        self.current, self._following = item, True
        self.redraw()

    def choose(self, item: Item) -> None:
        self.point_at(item)
        self.post_message(self.Moved(self))

    def draw(self, width: int, height: int) -> list[Line]:
        width = self._row_width
        self._make(width)
        heading = self.heading(width)
        room = max(1, height - len(heading))
        cursor = None if self.current is None else self._places.get(self.current)
        if cursor is not None and self._following:
            self._top = min(max(self._top, cursor + 2 - room), cursor - min(2, room - 1))
        self._top = max(0, min(self._top, len(self._rows) - room))
        lines = [row.line(width) for row in self._rows[self._top : self._top + room]]
        if cursor is not None and 0 <= cursor - self._top < room:
            lines[cursor - self._top] = self._marked(lines[cursor - self._top])
        for y in thumb(self._top, room, len(self._rows)):
            lines[y].append(Segment("▐", self.palette.faint))
        return heading + lines

    def _marked(self, line: Line) -> Line:
        palette = self.palette
        patch = palette.faded(palette.gold, 0.25) if self.has_focus else palette.panel
        return list(Segment.apply_style(line, ink(palette.foreground, patch, bold=True)))

    def on_focus(self) -> None:
        self.call_later(self.redraw)

    def on_blur(self) -> None:
        self.call_later(self.redraw)

    def action_step(self, rows: int) -> None:
        if items := self.items:
            at = items.index(self.current) + rows if self.current in self._places else 0
            self.choose(items[max(0, min(len(items) - 1, at))])

    def action_page(self, way: int) -> None:
        self.action_step(way * max(1, self.size.height - 3))

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            y = offset.y - len(self.heading(self._laid_for))
            clicked = self._rows[self._top + y :][:1] if y >= 0 else ()
            if clicked and clicked[0].item is not None:
                self.choose(clicked[0].item)

    def _wheel(self, way: int) -> None:
        self._top, self._following = self._top + WHEEL_CELLS * way, False
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self._wheel(1)

    def on_mouse_scroll_up(self) -> None:
        self._wheel(-1)


def thumb(start: int, shown: int, total: int) -> range:
    """The cells of a scroll bar's thumb; none if everything shows."""
    if total <= shown:
        return range(0)
    length = max(1, shown * shown // total)
    first = round((shown - length) * start / (total - shown))
    return range(first, first + length)
