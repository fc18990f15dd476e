"""The viewer's lists of edges, genomes and states: items, with plain rows between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from rich.segment import Segment
from textual.message import Message

from snaketui.widgets.drawing import fitted
from snaketui.widgets.panel import Line, Panel
from snaketui.widgets.row_list import RowList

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


class ItemList(RowList[Row[Item]]):
    """Its cursor is on an item, or on none. Its rows are made anew for each width and theme."""

    @dataclass
    class Picked(Message):
        """The user has moved the cursor."""

        source: Panel

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.item: Item | None = None
        self._made_for: tuple[int, str] | None = None
        self._places: dict[Item, int] = {}
        self._above: list[list[Row[Item]]] = []  # the plain rows before each item's

    def make_rows(self, width: int) -> Sequence[Row[Item]]:
        raise NotImplementedError

    def _make(self) -> None:
        wanted = max(1, self.size.width - 1), self.app.theme
        if wanted == self._made_for:
            return
        self._made_for, self._places, self._above = wanted, {}, [[]]
        rows: list[Row[Item]] = []
        for row in self.make_rows(wanted[0]):
            if row.item is None:
                self._above[-1].append(row)
            else:
                self._places[row.item] = len(rows)
                self._above.append([])
                rows.append(row)
        self.rows = rows

    @property
    def line_count(self) -> int:
        self._make()
        return len(self.rows) + sum(map(len, self._above))

    def reload(self, item: Item | None) -> None:
        self._made_for = None
        self.point_at(item)

    def point_at(self, item: Item | None) -> None:
        self.item = item
        self.redraw()

    def pick(self, item: Item | None) -> None:
        self.point_at(item)
        self.post_message(self.Picked(self))

    def move_to(self, index: int) -> None:
        self._make()
        if self.rows:
            self.pick(self.rows[max(0, min(index, len(self.rows) - 1))].item)

    def action_move(self, by: int) -> None:
        self.move_to(self.cursor + by if self.item in self._places else by - 1)

    def draw(self, width: int, height: int) -> list[Line]:
        self._make()
        self.cursor = 0 if self.item is None else self._places.get(self.item, 0)
        return super().draw(width, height)

    def draw_header(self, width: int) -> list[Line]:
        return [] if self.rows else self.draw_heading(0, width)

    def draw_heading(self, index: int, width: int) -> list[Line]:
        return [[Segment(" "), *row.line(width - 1)] for row in self._above[index]]

    def draw_row(self, row: Row[Item], width: int) -> list[Line]:
        return [row.line(width)]

    def _marked(self, line: Line, index: int, width: int) -> Line:
        return super()._marked(line, index if self.item in self._places else -1, width)
