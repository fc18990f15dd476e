"""A scrolling list with a cursor, which draws only the rows in view."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.message import Message

from snaketui.themes import ink
from snaketui.widgets.panel import Line, Panel

Row = TypeVar("Row")


class RowList(Panel, Generic[Row], can_focus=True):
    """A subclass implements `draw_row`, and may add `draw_header`."""

    DEFAULT_CSS = "RowList { height: 1fr; }"
    BINDINGS = [
        Binding("up,k", "move(-1)"),
        Binding("down,j", "move(1)"),
        Binding("pageup", "move(-10)"),
        Binding("pagedown", "move(10)"),
        Binding("home", "move(-1000000)"),
        Binding("end", "move(1000000)"),
        Binding("enter", "choose"),
    ]
    CLICKS_TO_CHOOSE = 2

    class Moved(Message):
        pass

    @dataclass
    class Chosen(Message):
        row: Any

    def __init__(self, title: str = "", id: str | None = None) -> None:
        super().__init__(title, id)
        self.rows: Sequence[Row] = ()
        self.cursor = 0
        self.marks_cursor = True  # even without the focus
        self._first = 0
        self._row_on_line: list[int | None] = []

    @property
    def current(self) -> Row | None:
        return self.rows[self.cursor] if self.rows else None

    @property
    def rows_in_view(self) -> list[int]:
        return sorted({index for index in self._row_on_line if index is not None})

    def draw_header(self, width: int) -> list[Line]:
        return []

    def draw_heading(self, index: int, width: int) -> list[Line]:
        """Lines above a row that are not part of it."""
        return []

    def draw_row(self, row: Row, width: int) -> list[Line]:
        raise NotImplementedError

    def show(self, rows: Sequence[Row], cursor: int | None = None) -> None:
        self.rows = rows
        self.move_to(self.cursor if cursor is None else cursor)

    def move_to(self, index: int) -> None:
        self.cursor = max(0, min(index, len(self.rows) - 1))
        self.redraw()
        self.post_message(self.Moved())

    def draw(self, width: int, height: int) -> list[Line]:
        self._first = max(min(self._first, self.cursor), self.cursor - height)
        if len(self.rows) - self._first < height:  # there may be room for earlier rows again
            self._first = max(0, len(self.rows) - height) if self._first <= self.cursor else 0
            self._first = min(self._first, self.cursor)
        lines = self._lines_from(self._first, width, height)
        while self._first < self.cursor and self.cursor in self._row_on_line[height:]:
            self._first += 1
            lines = self._lines_from(self._first, width, height)
        return lines[:height]

    def _lines_from(self, first: int, width: int, height: int) -> list[Line]:
        lines = self.draw_header(width)
        self._row_on_line = [None] * len(lines)
        for index in range(first, len(self.rows)):
            if len(lines) >= height and index > self.cursor:
                break
            heading, own = (
                self.draw_heading(index, width),
                self.draw_row(self.rows[index], width - 1),
            )
            lines += heading + [self._marked(line, index, width) for line in own]
            self._row_on_line += [None] * len(heading) + [index] * len(own)
        return lines

    def _marked(self, line: Line, index: int, width: int) -> Line:
        if index != self.cursor or not (self.marks_cursor or self.has_focus):
            return [Segment(" "), *line]
        palette = self.palette
        marker = Segment("▌", palette.good if self.has_focus else palette.muted)
        padded = Segment.adjust_line_length([marker, *line], width)
        ground = palette.panel.blend(palette.green, 0.14) if self.has_focus else palette.panel
        return list(Segment.apply_style(padded, ink(palette.foreground, ground)))

    def action_move(self, by: int) -> None:
        self.move_to(self.cursor + by)

    def action_choose(self) -> None:
        if self.rows:
            self.post_message(self.Chosen(self.current))

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is None:
            return
        index = self._row_on_line[offset.y : offset.y + 1]
        if index and index[0] is not None:
            self.move_to(index[0])
            self.clicked(offset.x, event.chain)

    def clicked(self, x: int, times: int) -> None:
        """The cursor is on the row already."""
        if times >= self.CLICKS_TO_CHOOSE:
            self.action_choose()

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)
