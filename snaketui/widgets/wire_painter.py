"""Paints the part of some `Wires` that a canvas shows."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

import numpy as np
from rich.style import Style

from players.explanation import best_output
from players.game.grid import MOVE_NAMES
from players.networks.growth import Growth
from players.networks.wiring import Floats, Spot
from snaketui.themes import Palette, ink
from snaketui.widgets import network_art as art
from snaketui.widgets.canvas import Canvas
from snaketui.widgets.drawing import fitted, wrapped
from snaketui.widgets.wires import SHOWS_NUMBERS, Spacing, Wires

_MOVES = "↰↑↱"  # left, ahead, right


@dataclass
class Highlights:
    """What is marked on the wires. Nodes and edges go by their position in the wiring."""

    values: Floats | None = None  # [node, copy]: a shared network has a copy for each move
    spot: Spot | None = None
    found: Collection[int] = ()
    off_nodes: Collection[int] = ()
    is_cut: Callable[[int], bool] | None = None  # of an edge
    growth: Growth = field(default_factory=Growth)


class WirePainter:
    def __init__(
        self, wires: Wires, spacing: Spacing, lit: Highlights, canvas: Canvas, palette: Palette
    ) -> None:
        self._wires, self._wiring, self._spacing = wires, wires.wiring, spacing
        self._lit, self._canvas, self._palette = lit, canvas, palette
        self._origin = wires.origin(spacing)
        first_row, first_column = max(0, canvas.top // spacing.row), canvas.left // spacing.column
        self._rows = range(len(wires.rows))[first_row:][: canvas.height // spacing.row + 1]
        self._columns = range(len(wires.columns))[max(0, first_column) :][
            : canvas.width // spacing.column + 1
        ]
        self._lit_row = self._lit_column = lit.spot.node if lit.spot else None
        if lit.spot and lit.spot.edge is not None:
            self._lit_row = int(self._wiring.sources[lit.spot.edge])
            self._lit_column = int(self._wiring.targets[lit.spot.edge])
        self._move = self._copy = 0
        if lit.values is not None:
            self._move = best_output(lit.values[self._wiring.outputs].ravel().tolist())
            self._copy = self._move if wires.copies > 1 else 0

    def paint(self) -> None:
        self._paint_wires()
        edge_rows, edge_columns = self._wires.edge_rows, self._wires.edge_columns
        in_view = np.isin(edge_rows, self._rows) & np.isin(edge_columns, self._columns)
        for row in self._rows:
            self._paint_corner(int(self._wires.rows[row]))
        for edge in np.flatnonzero(in_view).tolist():
            self._paint_mark(edge)
        self._paint_side()
        self._paint_head()

    def _is_silent(self, node: int) -> bool:
        values = self._lit.values
        return node in self._lit.off_nodes or (values is not None and not values[node, self._copy])

    def _paint_wires(self) -> None:
        """Columns pass over rows, so that no crossing looks like a joint or a plus sign."""
        wires, spacing, palette = self._wires, self._spacing, self._palette
        plain, gold = ink(palette.faded(palette.foreground, 0.45)), ink(palette.gold)
        for row in self._rows:
            node = int(wires.rows[row])
            left, right = (wires.x_of(int(column), spacing) for column in wires.across[node])
            left = max(left, self._canvas.left)
            right = min(right, self._canvas.left + self._canvas.width)
            glyph, style = ("┄", palette.faint) if self._is_silent(node) else ("─", plain)
            glyph, style = ("━", gold) if node == self._lit_row else (glyph, style)
            self._canvas.write(left, wires.y_of(row, spacing), glyph * (right - left), style)
        for column in self._columns:
            node = int(wires.columns[column])
            top, bottom = (wires.y_of(int(row), spacing) for row in wires.down[node])
            glyph, style = ("┃", gold) if node == self._lit_column else ("│", plain)
            self._canvas.write_down(wires.x_of(column, spacing), top, bottom, glyph, style)

    def _glyph(self, at: int) -> tuple[str, Style]:
        lit = self._lit
        return art.node_glyph(self._wiring, at, lit.growth, lit.off_nodes, self._palette)

    def _name_style(self, at: int, lit: int | None) -> Style:
        palette = self._palette
        if self._lit.spot == Spot(at):
            return palette.badge(palette.gold)
        if at == lit or at in self._lit.found:
            return palette.accent
        if self._wiring.nodes[at].id in self._lit.growth.new_nodes:
            return palette.good
        return palette.text if self._wiring.used_nodes[at] else palette.muted

    def _is_named_at_corner(self, at: int) -> bool:
        wires, canvas = self._wires, self._canvas
        x = wires.cell_of(Spot(at), self._spacing).x - canvas.left
        in_view = self._origin.x + len(self._wiring.nodes[at].name) < x < canvas.width
        return bool(in_view and wires.across[at, 0] == wires.column_of[at])

    def _paint_corner(self, at: int) -> None:
        """Where a node's column turns into its row."""
        wires, name = self._wires, self._wiring.nodes[at].name
        if wires.column_of[at] < 0:
            return
        x, y = wires.cell_of(Spot(at), self._spacing)
        if self._is_named_at_corner(at):
            self._canvas.write(x - len(name) - 1, y, name, self._name_style(at, self._lit_column))
        self._canvas.write(x, y, *self._glyph(at))

    def _paint_mark(self, at: int) -> None:
        wiring, palette, lit, width = self._wiring, self._palette, self._lit, self._spacing.column
        edge = wiring.edges[at]
        pair, source = (edge.source, edge.target), int(wiring.sources[at])
        sign = "+-"[edge.weight < 0]
        text = sign if width < SHOWS_NUMBERS else art.signed(edge.weight, min(5, width - 1))
        style = art.weight_style(wiring, at, palette)
        if pair in lit.growth.lost_edges:
            text, style = "✖", palette.bad
        elif not edge.enabled:
            text, style = "×", palette.muted
        elif lit.is_cut and lit.is_cut(at):
            text, style = "⊘", palette.bad
        elif pair in lit.growth.new_edges:
            text, style = text + "★" * (width > len(text) + 1), palette.badge(palette.green)
        elif self._is_silent(source):
            style = art.heat(palette, 0, 1) + palette.muted
        if lit.spot and lit.spot.edge == at:
            style = palette.badge(palette.gold)
        text = f" {text} " if width >= len(text) + 4 else text
        x, y = self._wires.cell_of(Spot(source, at), self._spacing)
        if edge.source == edge.target:
            self._canvas.write(x + 1, y, "↺" + text.strip(), style)
        else:
            self._canvas.write(x - len(text) // 2, y, text, style)

    def _paint_side(self) -> None:
        """Each row's meaning, name and values."""
        wires, spacing, canvas, palette = self._wires, self._spacing, self._canvas, self._palette
        left, end = max(0, canvas.left), max(0, canvas.left) + self._origin.x - 1
        canvas.clear(left, canvas.top, self._origin.x - 1, canvas.height)
        values_from = end - (spacing.value != 1) - wires.copies * spacing.value
        for row in self._rows:
            at, y = int(wires.rows[row]), wires.y_of(row, spacing)
            node = self._wiring.nodes[at]
            if spacing.note:
                note = wires.notes.get(node.name, "")
                lines = wrapped(note, spacing.note - 2, palette.muted, spacing.row - 1)
                for down, (line,) in enumerate(lines):
                    canvas.write(left + 1, y + down, line.text, palette.muted)
            x = values_from - (spacing.value == 1) - len(node.name)
            if spacing.value or not self._is_named_at_corner(at):
                canvas.write(x, y, node.name, self._name_style(at, self._lit_row))
            if node.role == "input" and spacing.value != 1:
                canvas.write(end, y, *self._glyph(at))
            for copy in range(wires.copies if spacing.value else 0):
                canvas.write(values_from + copy * spacing.value, y, *self._value(at, copy))

    def _value(self, at: int, copy: int) -> tuple[str, Style]:
        palette, values = self._palette, self._lit.values
        value = 0.0 if values is None else float(values[at, copy])
        outputs = self._wiring.outputs.tolist()
        chosen = values is not None and at in outputs and outputs.index(at) + copy == self._move
        if self._spacing.value == 1:
            if at in outputs:
                return ("▲", palette.good) if chosen else ("·", palette.muted)
            return art.lamp(palette, value)
        text = art.figure(value).rjust(self._spacing.value)
        if chosen:
            return text, palette.badge(palette.green)
        return text, palette.text if copy == self._copy and value else palette.muted

    def _paint_head(self) -> None:
        """Each column's name, function and bias."""
        wires, spacing, canvas, palette = self._wires, self._spacing, self._canvas, self._palette
        top, left = max(0, canvas.top), max(0, canvas.left) + self._origin.x
        canvas.clear(canvas.left, top, canvas.width, self._origin.y)
        below = top + wires.name_rows(spacing)
        if spacing.value == 1 and wires.copies > 1:
            canvas.write(left - 1 - len(_MOVES), top + self._origin.y - 1, _MOVES, palette.muted)
        elif spacing.value and wires.copies > 1:
            for copy, name in enumerate(MOVE_NAMES):
                x = left - 2 - (wires.copies - copy) * spacing.value
                style = palette.good if copy == self._copy else palette.muted
                canvas.write(x, top + self._origin.y - 1, name.rjust(spacing.value), style)
        elif spacing.biases:
            canvas.write(left - 2 - len("bias"), below + 1, "bias", palette.muted)
        for column in sorted(self._columns, key=lambda at: wires.columns[at] != self._lit_column):
            at, middle = int(wires.columns[column]), wires.x_of(column, spacing)
            node = self._wiring.nodes[at]
            x = min(middle - len(node.name) // 2, canvas.left + canvas.width - len(node.name))
            free = [
                y for y in range(below - 1, top - 1, -1) if canvas.is_free(x, y, len(node.name))
            ]
            if free and left <= middle < canvas.left + canvas.width:
                canvas.write(x, free[0], node.name, self._name_style(at, self._lit_column))
            if spacing.biases and middle > left:
                function = node.aggregation if node.activation == "identity" else node.activation
                lines = fitted(function, spacing.column - 1).rstrip(), self._bias(at)
                for y, text in enumerate(lines, below):
                    canvas.write(middle - len(text) // 2, y, text, palette.muted)

    def _bias(self, at: int) -> str:
        node = self._wiring.nodes[at]
        biases = self._wires.biases.get(node.id, [node.bias])
        if len(set(biases)) == 1:
            return art.signed(node.bias)
        each = "/".join(art.signed(bias, 4) for bias in biases)
        return each if len(each) < self._spacing.column else "by move"[: self._spacing.column]
