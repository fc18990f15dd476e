"""The weights as heat maps: a column for each unit, and a named row for each neighbour."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from rich.style import Style
from textual.geometry import Offset, Size

from players.networks.wiring import Spot, Wiring
from snaketui.screens.viewer.picture import NetworkPicture
from snaketui.widgets import network_art as art
from snaketui.widgets.canvas import Canvas
from snaketui.widgets.panel import Line

_CELL_WIDTHS = (1, 2, 3, 4, 5, 6, 8)
_FITS_A_NUMBER = 5
_SHOWS_ITS_SIGN = 0.2  # of a strong weight
_HEAD = 2  # rows above a block's first: its title, and the names of its columns


class Band(NamedTuple):
    """One row: the weights from a node to each unit, from each unit to a node, or the biases."""

    label: str
    holds: Literal["from", "to", "bias"]
    node: int = -1


class UnitBlock(NamedTuple):
    title: str
    top: int
    units: list[int]
    bands: list[Band]

    @property
    def bottom(self) -> int:
        return self.top + _HEAD + len(self.bands)


def _blocks(wiring: Wiring) -> Iterator[UnitBlock]:
    """An evolved network is one block. A layered one has a block for each group of hidden units."""
    nodes = wiring.nodes
    groups: dict[str, list[int]] = {}
    if wiring.network.layers:
        for depth, layer in enumerate(wiring.network.layers[1:-1], 1):
            for unit in map(wiring.position.__getitem__, layer):
                move = nodes[unit].name.rpartition(".")[0]
                groups.setdefault(f"layer {depth}" + f" for {move}" * bool(move), []).append(unit)
    else:
        groups["from ↓ to →"] = [*wiring.hidden.tolist(), *wiring.outputs.tolist()]
    top, weights_before = 0, None
    for title, units in groups.items():
        weights = wiring.weights[np.isin(wiring.targets, units)].tolist()
        note, weights_before = ", with the same weights" * (weights == weights_before), weights
        sources = np.unique(wiring.sources[np.isin(wiring.targets, units)]).tolist()
        targets = np.intersect1d(wiring.targets[np.isin(wiring.sources, units)], wiring.outputs)
        targets = np.setdiff1d(targets, units).tolist()
        sources.sort(key=lambda node: nodes[node].role != "input")
        bands = [Band(nodes[node].name, "from", node) for node in sources]
        bands += [Band("bias", "bias"), *(Band(f"→ {nodes[at].name}", "to", at) for at in targets)]
        yield (block := UnitBlock(title + note, top, units, bands))
        top = block.bottom + 1


class Sheet:
    def __init__(self, wiring: Wiring) -> None:
        self.wiring = wiring
        self.blocks = list(_blocks(wiring))
        self.gutter = 2 + max(len(band.label) for block in self.blocks for band in block.bands)
        self.columns = max(len(block.units) for block in self.blocks)
        self._into: dict[int, dict[int, int]] = {}  # edges by target and source, once asked for

    def edge(self, band: Band, unit: int) -> int | None:
        source, target = (unit, band.node) if band.holds == "to" else (band.node, unit)
        if target not in self._into:
            edges = np.flatnonzero(self.wiring.targets == target)
            sources = self.wiring.sources[edges].tolist()
            self._into[target] = dict(zip(sources, edges.tolist(), strict=True))
        return self._into[target].get(source)

    def block_at(self, y: int) -> UnitBlock:
        return next((block for block in self.blocks if y < block.bottom), self.blocks[-1])


class Cursor(NamedTuple):
    column: int  # -1 is the row's name
    y: int


class HeatMap(NetworkPicture):
    NAME = "weights"
    _sheet: Sheet | None = None
    # The last cells selected and pointed at, since a spot alone does not name an empty one.
    _cursor = _pointer = Cursor(0, _HEAD)

    @property
    def sheet(self) -> Sheet:
        if not (self._sheet and self._sheet.wiring is self.subject.wiring):
            self._sheet = Sheet(self.subject.wiring)
        return self._sheet

    def zoom_levels(self) -> tuple[int, int]:
        room = (self.room.width - self.sheet.gutter - 1) // self.sheet.columns
        return len(_CELL_WIDTHS), max(0, sum(width <= room for width in _CELL_WIDTHS) - 1)

    def extent(self) -> Size:
        sheet = self.sheet
        width = sheet.gutter + sheet.columns * _CELL_WIDTHS[self.level] + 1
        return Size(width, sheet.blocks[-1].bottom)

    def fixed_margin(self) -> Offset:
        return Offset(self.sheet.gutter, _HEAD + 1)

    def _spot_in(self, cursor: Cursor) -> Spot | None:
        block = self.sheet.block_at(cursor.y)
        row = cursor.y - block.top - _HEAD
        if not (0 <= row < len(block.bands) and cursor.column < len(block.units)):
            return None
        band = block.bands[row]
        if cursor.column < 0:
            return None if band.holds == "bias" else Spot(band.node)
        unit = block.units[cursor.column]
        return Spot(unit, self.sheet.edge(band, unit))

    def _cursor_for(self, spot: Spot) -> Cursor:
        recent = (self._cursor,) if spot is self.selected else (self._pointer, self._cursor)
        for cursor in recent:
            if self._spot_in(cursor) == spot:
                return cursor
        wiring = self.subject.wiring
        ends = [] if spot.edge is None else [wiring.targets[spot.edge], wiring.sources[spot.edge]]
        for unit in (*ends, spot.node):
            for block in self.sheet.blocks:
                if unit in block.units:
                    row = next(
                        row
                        for row, band in enumerate(block.bands)
                        if (
                            self.sheet.edge(band, unit) == spot.edge
                            if ends
                            else band.holds == "bias"
                        )
                    )
                    return Cursor(block.units.index(unit), block.top + _HEAD + row)
        named = (
            block.top + _HEAD + row
            for block in self.sheet.blocks
            for row, band in enumerate(block.bands)
            if band.node == spot.node
        )
        return Cursor(-1, next(named, 0))

    def cell_of(self, spot: Spot) -> Offset:
        column, y = self._cursor_for(spot)
        return Offset(self.sheet.gutter + max(0, column) * _CELL_WIDTHS[self.level], y)

    def spot_at(self, cell: Offset) -> Spot | None:
        gutter, (x, y) = self.sheet.gutter, cell - self.corner
        column = -1 if x < gutter else (cell.x - gutter) // _CELL_WIDTHS[self.level]
        self._pointer = Cursor(column, cell.y)
        return self._spot_in(self._pointer) if y >= _HEAD else None

    def select(self, spot: Spot | None, reveal: bool = True) -> None:
        if spot == self._spot_in(self._pointer):
            self._cursor = self._pointer
        super().select(spot, reveal)

    def neighbour(self, across: int, down: int) -> Spot:
        if self.selected is None:
            self._pointer = Cursor(0, _HEAD)
            return self._spot_in(self._pointer) or Spot(0)
        column, y = self._cursor_for(self.selected)
        for steps in range(1, _HEAD + 4):  # over the gap between two blocks
            cursor = Cursor(max(-1, column + across * steps), y + down * steps)
            if spot := self._spot_in(cursor):
                self._pointer = cursor
                return spot
        return self.selected

    def paint(self, canvas: Canvas) -> str:
        sheet, spot, palette = self.sheet, self.lit, self.palette
        width, cursor = _CELL_WIDTHS[self.level], self._cursor_for(spot) if spot else None
        columns = range(
            canvas.left // width, (canvas.left + canvas.width - sheet.gutter) // width + 1
        )
        found = {each.node for each in self.found}
        for block in sheet.blocks:
            head = max(block.top, canvas.top)  # the names of the columns stay in view
            if head + _HEAD >= block.bottom:
                continue
            for y in range(head + _HEAD, min(block.bottom, canvas.top + canvas.height)):
                band = block.bands[y - block.top - _HEAD]
                for column, unit in zip(columns, block.units[columns.start :], strict=False):
                    text, style = self._cell(band, unit, width)
                    if cursor == (column, y):
                        text, style = (
                            text if text.strip() else "•".center(width),
                            palette.badge(palette.foreground),
                        )
                    canvas.write(sheet.gutter + column * width, y, text, style)
                marked = band.node in found or (cursor and cursor.y == y)
                plain = palette.text if band.holds == "from" else palette.muted
                label = f"{band.label} ".rjust(sheet.gutter)
                canvas.write(canvas.left, y, label, palette.accent if marked else plain)
            current = cursor.column if cursor and block.top <= cursor.y < block.bottom else -1
            self._paint_head(canvas, block, head, columns, current)
        return "Weights"

    def _cell(self, band: Band, unit: int, width: int) -> tuple[str, Style]:
        wiring, palette = self.subject.wiring, self.palette
        if band.holds == "bias":
            value = wiring.nodes[unit].bias
        elif (edge := self.sheet.edge(band, unit)) is None:
            return "·".center(width), palette.faint
        elif not wiring.edges[edge].enabled:
            return "×".center(width), palette.muted
        elif self.subject.off and self.subject.is_cut(edge):
            return "⊘".center(width), palette.bad
        else:
            value = wiring.edges[edge].weight
        if width >= _FITS_A_NUMBER:
            text = art.signed(value, min(width - 1, 6))
        else:
            text = "" if abs(value) < _SHOWS_ITS_SIGN * wiring.strong_weight else "+-"[value < 0]
        return text.center(width), art.heat(palette, value, wiring.strong_weight)

    def _paint_head(
        self, canvas: Canvas, block: UnitBlock, y: int, columns: range, current: int
    ) -> None:
        """As many names as fit on two rows; the current column's and the outputs' come first."""
        nodes, palette, width = self.subject.wiring.nodes, self.palette, _CELL_WIDTHS[self.level]
        canvas.write(canvas.left + 1, y, block.title, palette.strong)
        found = {each.node for each in self.found}
        shown = list(zip(columns, block.units[columns.start :], strict=False))
        shown.sort(key=lambda pair: (pair[0] != current, nodes[pair[1]].role != "output"))
        for column, unit in shown:
            name = nodes[unit].name.rpartition(".")[2]
            x = self.sheet.gutter + column * width + max(0, width - len(name)) // 2
            x = min(x, canvas.left + canvas.width - len(name) - 1)
            rows = (y + 1,) if self.subject.wiring.network.layers else (y + 1, y)
            free = [row for row in rows if canvas.is_free(x, row, len(name))]
            if free and x >= canvas.left + self.sheet.gutter:
                marked = column == current or unit in found
                canvas.write(x, free[0], name, palette.accent if marked else palette.muted)

    def legend(self) -> list[Line]:
        wiring, palette = self.subject.wiring, self.palette
        items = [art.heat_key(palette, wiring.strong_weight)]
        if wiring.network.layers:
            return [
                *items,
                art.key("→", palette.text, "weights from the units to an output", palette),
            ]
        return [
            *items,
            art.key("·", palette.text, "no edge", palette),
            art.key("×", palette.text, "disabled", palette),
        ]
