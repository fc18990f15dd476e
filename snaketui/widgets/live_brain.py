"""A champion's network or table beside the board, lit by the move that it is making."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from rich.segment import Segment
from rich.style import Style

from players.explanation import Thought
from players.game.grid import DIRECTION_NAMES
from players.networks.description import Brain, GraphEdge, GraphNode, NetworkGraph, Table
from players.networks.influence import Influence
from players.networks.layout import lay_out
from players.networks.topics import by_topic, state_in_words, state_of
from players.networks.wiring import Flags, Floats, Ints, Wiring
from players.senses.window import WINDOW, WINDOW_REACH
from snaketui.themes import Palette, ink
from snaketui.widgets import network_art as art
from snaketui.widgets.canvas import DASHED, SOLID, Canvas
from snaketui.widgets.drawing import flowed, wrapped
from snaketui.widgets.panel import Line, Panel

_LAMPS = "○••●●●" + "◇◆◆◆◆◆"  # an input and a hidden node, each from dark to fully lit
_LEVELS = 6
_ABREAST = 2 * WINDOW_REACH + 1  # inputs in a row of the window
_DECIDERS = 3
_CELLS_AN_EDGE = 30
_MOST_EDGES = 36
_MOST_TRACED = 80  # edges, if the idle ones are to show faintly behind the rest
_MOST_WEIGHED = 5000  # edges; judging each input of a larger network would stall the game
_FAINTEST = 0.04  # of the strongest signal
_ROOMY = 40  # columns


class LiveBrain(Panel):
    DEFAULT_CSS = "LiveBrain { height: 1fr; }"

    def __init__(self, title: str = "Network", id: str | None = None) -> None:
        super().__init__(title, id)
        self._figure: _Figure | None = None
        self._thought: Thought | None = None
        self._move = 0

    def show(self, brain: Brain, thought: Thought | None, move: int) -> None:
        if self._figure is None or self._figure.brain is not brain:
            self._figure = _Figure(brain)
        elif thought is self._thought and move == self._move:
            return
        self._thought, self._move = thought, move
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        figure, thought, palette = self._figure, self._thought, self.palette
        if figure is None or height < 4:
            return []
        deciders = []
        if thought and figure.influence:
            ranked = figure.influence.deciders(thought.inputs, self._move, thought.activations)
            deciders = ranked[:_DECIDERS]
        footer = [*self._state_lines(figure, width, height), *self._reason(figure, deciders, width)]
        if height > 20:
            footer = [[], *footer, _key(palette, width)]
        canvas = Canvas(width, height - len(footer))
        figure.paint(canvas, palette, thought, self._move, deciders)
        return canvas.lines() + footer

    def _state_lines(self, figure: "_Figure", width: int, height: int) -> list[Line]:
        if not isinstance(figure.brain, Table) or height < 12:
            return []
        words = self._thought and state_in_words(figure.brain, state_of(self._thought.inputs))
        return wrapped(words or "", width, self.palette.text, rows=1 + 70 // width)

    def _reason(self, figure: "_Figure", deciders: list[int], width: int) -> list[Line]:
        """Always as many lines, so that the picture above does not jump."""
        palette, thought, rows = self.palette, self._thought, 1 if width >= 72 else 2
        if thought is None:
            return wrapped("Waiting for a move.", width, palette.muted, rows)
        move = Segment(figure.output_names[self._move], ink(palette.green, bold=True))
        items = [[move, Segment(" because" if deciders else ":", palette.muted)]]
        for at in deciders:
            value = Segment(f"={round(thought.inputs[at], 2):g}", palette.muted)
            items.append([Segment(figure.input_names[at], palette.accent), value])
        if not deciders:
            brain = figure.brain
            unseen = isinstance(brain, Table) and state_of(thought.inputs) not in brain.rows
            words = "it has never seen this state" if unseen else "no one input stands out"
            words = words if figure.influence else "too large to say why"
            items += [[Segment(word, palette.muted)] for word in words.split()]
        return [*flowed(items, width, " "), []][:rows]


def _key(palette: Palette, width: int) -> Line:
    items = [
        ("●◆", palette.text, "active"),
        ("○◇", palette.muted, "zero"),
        (art.SOLID_KEY, palette.info, "adds"),
        (art.DASHED_KEY, palette.warning, "subtracts"),
        ("●", palette.accent, "decided it"),
        ("◆", palette.warning, "negative"),
    ]
    return flowed((art.key(*item, palette) for item in items), width)[0]


@cache
def _lamps(palette: Palette) -> list[tuple[str, Style]]:
    """For positive values, then for negative ones."""
    return [
        (glyph, ink(palette.faded(colour, 0.3 + 0.14 * (level % _LEVELS))))
        for colour in (palette.foreground, palette.orange)
        for level, glyph in enumerate(_LAMPS)
    ]


def _as_network(table: Table) -> NetworkGraph:
    """The inputs pick one row, and that row holds the outputs."""
    inputs = [GraphNode(-1 - at, "input", name) for at, name in enumerate(table.inputs)]
    outputs = [GraphNode(at, "output", name) for at, name in enumerate(table.outputs)]
    row = GraphNode(len(outputs), "hidden", "state")
    edges = [GraphEdge(node.id, row.id, 1.0) for node in inputs]
    edges += [GraphEdge(row.id, node.id, 1.0) for node in outputs]
    return NetworkGraph([*inputs, row, *outputs], edges)


class _Figure:
    """What stays the same from move to move."""

    def __init__(self, brain: Brain) -> None:
        self.brain = brain
        network = _as_network(brain) if isinstance(brain, Table) else Wiring(brain).used_part()
        self._wiring = wiring = Wiring(network)
        self._layout = lay_out(wiring)
        quick = network.layers or len(network.edges) <= _MOST_WEIGHED
        self.influence = Influence(brain) if quick else None
        self._ends_at_output = np.isin(wiring.targets, wiring.outputs)
        self.input_names, self.output_names = brain.inputs, brain.outputs
        self._size = (0, 0)

    def _fit(self, width: int, height: int) -> None:
        """Where there is no row for each input, those on one topic share a row."""
        self._size, names = (width, height), self.input_names
        self._rows = [(name, [at]) for at, name in enumerate(names)]
        groups = art.runs_of(names)
        if len(names) > height or width < _ROOMY - 6:
            self._rows = [
                ("" if first else topic, inputs[first : first + abreast])
                for topic, inputs in by_topic(names).items()
                for abreast in [_ABREAST if topic == WINDOW else len(DIRECTION_NAMES)]
                for first in range(0, len(inputs), abreast)
            ]
            groups = [str(len(inputs) > 1) for _, inputs in self._rows]
        pitch = 2 if width >= _ROOMY else 1
        self._label_width = max(len(label) for label, _ in self._rows)
        left = self._label_width + 1 + pitch * (max(len(inputs) for _, inputs in self._rows) - 1)
        right = width - max(map(len, self.output_names)) - 2
        self._cells = art.place(self._layout, left, max(left + 2, right), height)
        self._row_y = art.spaced_rows(groups, height).tolist()
        for (_, inputs), y in zip(self._rows, self._row_y, strict=True):
            for file, at in enumerate(inputs):
                self._cells[self._wiring.inputs[at]] = self._label_width + 1 + pitch * file, y
        starts = self._cells[self._wiring.sources]
        starts[:, 0] = np.maximum(starts[:, 0], left)
        self._paths = art.edge_paths(starts, self._cells[self._wiring.targets])

    def paint(
        self,
        canvas: Canvas,
        palette: Palette,
        thought: Thought | None,
        move: int,
        deciders: Sequence[int],
    ) -> None:
        if self._size != (canvas.width, canvas.height):
            self._fit(canvas.width, canvas.height)
        wiring = self._wiring
        values = self._values(thought)
        lit = np.minimum(np.abs(values), 1)
        hidden = np.abs(values[wiring.hidden])
        lit[wiring.hidden] = hidden / max(1, hidden.max(initial=0))
        self._paint_edges(canvas, palette, values, lit, move if thought else None)

        lamps = np.ceil(lit * (_LEVELS - 1)).astype(np.intp) + len(_LAMPS) * (values < 0)
        lamps[wiring.hidden] += _LEVELS
        dim_first = np.argsort(lit)
        canvas.stamp(self._cells[dim_first], lamps[dim_first], _lamps(palette))
        for (label, inputs), y in zip(self._rows, self._row_y, strict=True):
            decided = [at for at in inputs if at in deciders]
            style = palette.accent if decided else palette.muted
            canvas.write(self._label_width - len(label), y, label, style)
            for node in wiring.inputs[decided]:
                canvas.write(self._cells[node, 0], y, _LAMPS[lamps[node] % len(_LAMPS)], style)
        for number, (x, y) in enumerate(self._cells[wiring.outputs].tolist()):
            chosen = thought is not None and number == move
            label = f"{'▶' if chosen else '□'} {self.output_names[number]}".ljust(canvas.width - x)
            canvas.write(x, y, label, palette.badge(palette.green) if chosen else palette.muted)
            if thought and canvas.height >= 2 * len(wiring.outputs):
                style = palette.good if chosen else palette.muted
                canvas.write(x + 2, y + 1, art.signed(thought.outputs[number]), style)

    def _values(self, thought: Thought | None) -> Floats:
        wiring = self._wiring
        if thought is None:
            return np.zeros(len(wiring.nodes))
        values = np.array([thought.activations.get(node.id, 1.0) for node in wiring.nodes])
        values[wiring.inputs], values[wiring.outputs] = thought.inputs, thought.outputs
        finite: Floats = np.clip(np.nan_to_num(values), -1e30, 1e30)
        return finite

    def _paint_edges(
        self, canvas: Canvas, palette: Palette, values: Floats, lit: Floats, move: int | None
    ) -> None:
        """Only those that carry most, since a hundred curves in this space would be a blot."""
        wiring, last = self._wiring, self._ends_at_output
        signals = np.sign(wiring.weights) * wiring.strengths
        if move is not None:
            signals = signals * values[wiring.sources]
            if isinstance(self.brain, Table):
                signals[last] = values[wiring.outputs]
        heeded = np.where(last, 0.5, 0.9 * lit[wiring.targets]) if move is not None else 0.4
        strengths = _shares(signals, last) * heeded
        if move is not None:
            strengths[wiring.targets == wiring.outputs[move]] *= 2
        most = min(_MOST_EDGES, 6 + canvas.width * canvas.height // _CELLS_AN_EDGE)
        edges: Ints = np.argsort(strengths)[-most:]
        edges = edges[strengths[edges] > _FAINTEST]
        strokes = np.where(signals[edges] < 0, DASHED, SOLID)
        shades = art.shades_of(signals[edges], strengths[edges] ** 0.5)
        styles = [*art.signed_inks(palette), art.dimmed_ink(palette)]
        if canvas.width >= _ROOMY and len(signals) <= _MOST_TRACED:
            idle = np.setdiff1d(np.arange(len(signals)), edges)
            edges = np.concatenate((idle, edges))
            strokes = np.pad(strokes, (len(idle), 0), constant_values=SOLID)
            shades = np.pad(shades, (len(idle), 0), constant_values=len(styles) - 1)
        canvas.curves(self._paths[edges], strokes, shades, styles)


def _shares(signals: Floats, last: Flags) -> Floats:
    """Each signal against the largest of its stage: into an output, or into a hidden node."""
    sizes = np.abs(signals)
    largest = [sizes[stage].max(initial=1e-12) for stage in (last, ~last)]
    shares: Floats = sizes / np.where(last, *largest)
    return shares
