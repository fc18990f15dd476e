"""A champion's network in a small space: beside the board, and on the train screen."""

from itertools import count

import numpy as np
from msgspec import structs
from rich.segment import Segment

from players.explanation import Thought
from players.networks.description import Brain, NetworkGraph, Table
from players.networks.folding import Folding
from players.networks.growth import Growth
from players.networks.wiring import Wiring
from snaketui.themes import Palette
from snaketui.widgets import network_art as art
from snaketui.widgets.canvas import Canvas
from snaketui.widgets.panel import Line
from snaketui.widgets.wire_painter import Highlights, WirePainter
from snaketui.widgets.wires import Spacing, Wires
from snaketui.wording import counted

_WIDEST_COLUMN = 14


class SmallWires:
    """An evolved network, with as many of its nodes as there is room for."""

    def __init__(self, network: NetworkGraph) -> None:
        self.folding = Folding(network)
        self.network = Wiring(self.folding.network).used_part()
        self._whole = wiring = Wiring(self.network)
        sent = np.bincount(wiring.sources, np.abs(wiring.weights), len(wiring.nodes))
        self._ranked = [at for at in np.argsort(-sent, kind="stable").tolist() if sent[at]]
        self._room: tuple[int, int, bool] | None = None
        self.omission = ""  # for a title, if some nodes are left out

    def _fit(self, width: int, height: int, lit: bool) -> None:
        """Those nodes stay whose edges weigh most."""
        whole, self._room = self._whole, (width, height, lit)
        outputs = whole.outputs.tolist()
        names = max(len(node.name) for node in whole.nodes)
        rows, columns = (
            height - len(outputs) - (1 if len(whole.hidden) < 4 else 2),
            (width - names - 7) // 2 - len(outputs),
        )
        hidden = [at for at in self._ranked if whole.nodes[at].role == "hidden"]
        inputs = [at for at in self._ranked if whole.nodes[at].role == "input"]
        hidden = hidden[: max(0, min(columns, max(rows - len(inputs), rows // 3)))]
        feeding = set(whole.sources[np.isin(whole.targets, [*hidden, *outputs])].tolist())
        inputs = [at for at in inputs if at in feeding]
        inputs = inputs[: max(1, rows - len(hidden))] or whole.inputs[:1].tolist()
        left_out = len(set(self._ranked) - {*inputs, *hidden, *outputs})
        self.omission = f" ({counted(left_out, 'node')} not shown)" * bool(left_out)
        nodes = [whole.nodes[at] for at in sorted({*inputs, *hidden, *outputs})]
        ids = {node.id for node in nodes}
        edges = [edge for edge in whole.edges if {edge.source, edge.target} <= ids]
        part = Wiring(structs.replace(whole.network, nodes=nodes, edges=edges))
        part.used_nodes[:] = True
        self._wires = wires = Wires(part, self.folding.biases)
        spacing = Spacing(2, value=int(lit))
        if lit and wires.size(Spacing(9, value=6)).width <= width:
            spacing = Spacing(2, value=6)
        column = (width - wires.origin(spacing).x) // len(wires.columns)
        spacing = spacing._replace(column=max(2, min(_WIDEST_COLUMN, column)))
        airy = spacing._replace(row=2)
        self._spacing = airy if wires.size(airy).height <= height else spacing

    def draw(
        self, width: int, height: int, palette: Palette, thought: Thought | None, growth: Growth
    ) -> list[Line]:
        if self._room != (width, height, bool(thought)):
            self._fit(width, height, bool(thought))
        lit = Highlights(growth=Growth(new_nodes=growth.new_nodes, new_edges=growth.new_edges))
        if thought:
            copies = (self.folding.copy_ids(node.id) for node in self._wires.wiring.nodes)
            lit.values = np.array([[thought.activations[at] for at in ids] for ids in copies])
        canvas = Canvas(width, height)
        WirePainter(self._wires, self._spacing, lit, canvas, palette).paint()
        return canvas.lines()


def layer_lamps(
    brain: Brain, thought: Thought, width: int, height: int, palette: Palette
) -> list[Line]:
    """A lamp for each unit, layer by layer. A shared network has a band of them for each move."""
    bands: dict[str, list[float]] = {}
    if len(thought.inputs) <= 2 * width:
        bands[f"{len(thought.inputs)} inputs"] = list(thought.inputs)
    if not isinstance(brain, Table):
        hidden = {node.id: node.name for node in brain.with_role("hidden")}
        for depth, layer in zip(count(1), brain.layers[1:-1], strict=False):
            values = [thought.activations[at] for at in layer]
            most = max(1, *map(abs, values))
            for at, value in zip(layer, values, strict=True):
                rated = hidden[at].rpartition(".")[0]
                title = f"layer {depth}" + f", rating {rated}" * bool(rated)
                bands.setdefault(title, []).append(value / most)
    for pitch, titled in ((2, True), (1, True), (1, False)):
        lines: list[Line] = []
        for title, values in bands.items():
            lamps = [art.lamp(palette, value) for value in values]
            cells = [Segment(glyph.ljust(pitch), style) for glyph, style in lamps]
            across = max(1, width // pitch)
            lines += [[Segment(title, palette.muted)]] * titled
            lines += [cells[first : first + across] for first in range(0, len(cells), across)]
        if len(lines) + len(thought.moves) <= height:
            break
    lines = lines[: max(0, height - len(thought.moves))]
    for move, name in enumerate(thought.moves):
        chosen = move == thought.move
        output = thought.outputs[move]
        figure = f"{output:>5.0%}" if thought.are_chances else art.signed(output)
        label = f"{'▶' if chosen else '□'} {name:<5} {figure} "
        lines.append([Segment(label, palette.badge(palette.green) if chosen else palette.muted)])
    return (lines + [[]] * height)[:height]
