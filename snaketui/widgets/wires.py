"""The layout of a network as straight wires, on which each edge is exactly one mark.

A node's value runs right along its row. An edge's weight stands where that row meets the column of
the edge's target. The column leads down to the target, and turns there into the target's own row.

                h9       rating
    room ●──── -0.48 ──── +0.40
    tail ●──────│──────── +1.20
             h9 ◆──────── +0.55
                     rating ■
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from textual.geometry import Offset, Size

from players.networks.layout import lay_out
from players.networks.wiring import Spot, Wiring

SHOWS_NUMBERS = 5  # the width of column from which a mark is more than a sign


class Spacing(NamedTuple):
    column: int  # cells
    row: int = 1
    value: int = 0  # cells for each of a node's values: 0 for none, 1 for a lamp, or 6 for a number
    note: int = 0  # cells for what each input means
    biases: bool = False  # whether the head has each node's function and bias


class Wires:
    """`biases` has each copy's, by node id. `notes` says what the inputs mean, by name."""

    def __init__(
        self,
        wiring: Wiring,
        biases: Mapping[int, Sequence[float]] | None = None,
        notes: Mapping[str, str] | None = None,
    ) -> None:
        self.wiring, self.biases, self.notes = wiring, biases or {}, notes or {}
        self.copies = max(map(len, self.biases.values()), default=1)
        self.rows = np.concatenate(lay_out(wiring).columns)  # the node on each
        self.columns = self.rows[len(wiring.inputs) :]
        self.row_of = np.argsort(self.rows)
        self.column_of = self.row_of - len(wiring.inputs)  # below 0 for an input
        self.name_width = max(len(node.name) for node in wiring.nodes)
        self._widest_column = max(len(wiring.nodes[at].name) for at in self.columns)

        # Each wire reaches from its node to the furthest of its marks, on either side.
        self.edge_rows = self.row_of[wiring.sources]
        self.edge_columns = self.column_of[wiring.targets]
        self.across = np.column_stack([np.maximum(self.column_of, -1)] * 2)
        self.down = np.column_stack([self.row_of] * 2)
        for end, reach in enumerate((np.minimum, np.maximum)):
            reach.at(self.across[:, end], wiring.sources, self.edge_columns)
            reach.at(self.down[:, end], wiring.targets, self.edge_rows)

    def origin(self, spacing: Spacing) -> Offset:
        """Where the first column and the first row start. What lies before them never scrolls."""
        names = max(self.name_width, len("bias") * spacing.biases)
        values = self.copies * spacing.value
        head = self.name_rows(spacing) + 2 * spacing.biases
        return Offset(spacing.note + names + values + 3, head + (spacing.row > 2))

    def name_rows(self, spacing: Spacing) -> int:
        return 1 if self._widest_column < spacing.column else 2

    def size(self, spacing: Spacing) -> Size:
        left, top = self.origin(spacing)
        height = top + spacing.row * (len(self.rows) - 1) + 1
        return Size(left + spacing.column * len(self.columns), height)

    def x_of(self, column: int, spacing: Spacing) -> int:
        left = self.origin(spacing).x
        return left - 1 if column < 0 else left + spacing.column * column + spacing.column // 2

    def y_of(self, row: int, spacing: Spacing) -> int:
        return self.origin(spacing).y + spacing.row * row

    def cell_of(self, spot: Spot, spacing: Spacing) -> Offset:
        source = target = spot.node
        if spot.edge is not None:
            source, target = self.wiring.sources[spot.edge], self.wiring.targets[spot.edge]
        column, row = int(self.column_of[target]), int(self.row_of[source])
        return Offset(self.x_of(column, spacing), self.y_of(row, spacing))

    def spot_at(self, cell: Offset, corner: Offset, spacing: Spacing) -> Spot | None:
        """A mark is its edge. A node answers to its name, at the side or at the head."""
        origin = self.origin(spacing)
        in_side, in_head = cell.x - corner.x < origin.x, cell.y - corner.y < origin.y
        column, row = (cell.x - origin.x) // spacing.column, (cell.y - origin.y) // spacing.row
        if in_head:
            on_column = not in_side and column < len(self.columns)
            return Spot(int(self.columns[column])) if on_column else None
        if row >= len(self.rows):
            return None
        if in_side or column == row - len(self.wiring.inputs):
            return Spot(int(self.rows[row]))
        edges = np.flatnonzero((self.edge_rows == row) & (self.edge_columns == column))
        return self._edge_spot(int(edges[0])) if len(edges) else None

    def _edge_spot(self, edge: int) -> Spot:
        return Spot(int(self.wiring.targets[edge]), int(edge))

    def neighbour(self, spot: Spot, across: int, down: int) -> Spot:
        """The next mark or node along a wire. Up and down from a node go through the nodes."""
        wiring = self.wiring
        if spot.edge is None and down:
            return Spot(int(self.rows[(self.row_of[spot.node] + down) % len(self.rows)]))
        if down:
            node, ends = int(wiring.targets[spot.edge]), wiring.targets
            places, own = self.edge_rows, self.row_of[node]
        else:
            node = spot.node if spot.edge is None else int(wiring.sources[spot.edge])
            ends, places, own = wiring.sources, self.edge_columns, self.column_of[node]
        stops = [(own, Spot(node))]
        stops += [(places[at], self._edge_spot(at)) for at in np.flatnonzero(ends == node).tolist()]
        route = [stop for _, stop in sorted(stops, key=lambda stop: stop[0])]
        here = Spot(node) if spot.edge is None else self._edge_spot(spot.edge)
        place = route.index(here) + across + down
        if 0 <= place < len(route):
            return route[place]
        if spot.edge is not None:
            return Spot(here.node) if across > 0 else spot
        incoming = np.flatnonzero(wiring.targets == node)
        if across < 0 and len(incoming):
            return self._edge_spot(int(incoming[self.edge_rows[incoming].argmax()]))
        return spot
