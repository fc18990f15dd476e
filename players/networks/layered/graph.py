"""A layered network as the nodes and edges that the viewer reads, and running it in that form."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from neat.genotype import input_ids
from players.game.record import Array
from players.networks.description import EdgeArrays, GraphNode, NetworkGraph
from players.networks.layered.architecture import NORM_EPSILON, Architecture, Layer
from players.networks.wiring import Flags, Wiring

# A graph's activations are neat-python's, which multiply by these first.
_STEEPNESS = {"relu": 1.0, "tanh": 2.5, "sigmoid": 5.0, "identity": 1.0}
_FUNCTIONS: dict[str, Callable[[Array], Array]] = {
    "relu": lambda sums: np.maximum(sums, 0),
    "tanh": np.tanh,
    "sigmoid": lambda sums: 0.5 + 0.5 * np.tanh(0.5 * sums),
    "identity": lambda sums: sums,
}


def node_ids(architecture: Architecture, inputs: int) -> list[list[int]]:
    """Layer by layer, and copy by copy within each. They are numbered as neat-python would."""
    first = outputs = architecture.outputs * architecture.copies
    layers = [list(input_ids(inputs))]
    for units in architecture.hidden:
        layers.append(list(range(first, first := first + units * architecture.copies)))
    return [*layers, list(range(outputs))]


def graph_of(
    architecture: Architecture,
    weights: Array,
    inputs: Sequence[str],
    outputs: Sequence[str],
    feeds: Sequence[Sequence[int]] = (),
) -> NetworkGraph:
    """Copies are shown side by side. `feeds` says which of the inputs go to each."""
    ids, copies = node_ids(architecture, len(inputs)), architecture.copies
    nodes = [GraphNode(at, "input", name) for at, name in zip(ids[0], inputs, strict=True)]
    sources = [[ids[0][at] for at in feed] for feed in feeds] or [ids[0]]
    blocks = []
    activation, steepness = architecture.activation, _STEEPNESS[architecture.activation]
    for depth, (layer, own) in enumerate(zip(architecture.layers(weights), ids[1:], strict=True)):
        targets = np.reshape(own, (copies, -1)).tolist()
        biases = np.broadcast_to(layer.biases, np.shape(targets)).tolist()
        before = sum(architecture.hidden[:depth])
        for copy in range(copies):
            prefix = f"{outputs[copy]}." if copies > 1 else ""
            units = zip(targets[copy], biases[copy], strict=True)
            for number, (at, bias) in enumerate(units, before + 1):
                if own is ids[-1]:
                    nodes.append(GraphNode(at, "output", outputs[at], bias))
                else:
                    name, response = f"{prefix}h{number}", 1 / steepness
                    nodes.append(
                        GraphNode(at, "hidden", name, bias * response, response, activation)
                    )
            ends = np.meshgrid(sources[copy], targets[copy])
            blocks.append([each.ravel() for each in (*ends, layer.weights.T.astype(np.float64))])
        sources = targets
    edges = EdgeArrays(*map(np.concatenate, zip(*blocks, strict=True)))
    return NetworkGraph(nodes, edges, layers=ids, normalised=architecture.normalised)


class MatrixRunner:
    """Runs a layered graph on many rows of inputs at once, with nothing to compile."""

    def __init__(self, graph: NetworkGraph) -> None:
        wiring = Wiring(graph)
        depths, places = np.zeros((2, len(graph.nodes)), np.intp)
        for depth, positions in enumerate(map(wiring.positions, graph.layers)):
            depths[positions], places[positions] = depth, range(len(positions))
        # For each edge: its layer's matrix, and its row and column in that.
        self._cells = np.array(
            [depths[wiring.sources], places[wiring.sources], places[wiring.targets]]
        )
        self._normalised = graph.normalised
        self._layers: list[Layer] = []
        self._activations: list[str] = []
        for depth, (before, ids) in enumerate(pairwise(graph.layers)):
            nodes = [graph.nodes[wiring.position[at]] for at in ids]
            matrix, own = np.zeros((len(before), len(ids))), self._cells[0] == depth
            matrix[tuple(self._cells[1:, own])] = wiring.weights[own]
            scaled = [(node.response, node.bias) for node in nodes]
            responses, biases = _STEEPNESS[nodes[0].activation] * np.array(scaled).T
            self._layers.append(Layer(matrix * responses, biases))
            self._activations.append(nodes[0].activation)

    def _cut_cells(self, cut: Flags | None) -> Array:
        return self._cells[:, :0] if cut is None else self._cells[:, np.flatnonzero(cut)]

    def layers(self, cut: Flags) -> list[Layer]:
        """With 0 for the weights of the edges that are `cut`."""
        cells = self._cut_cells(cut)
        layers = [Layer(weights.copy(), biases) for weights, biases in self._layers]
        for depth, layer in enumerate(layers):
            layer.weights[tuple(cells[1:, cells[0] == depth])] = 0
        return layers

    def run(self, rows: Array) -> Array:
        return self.layer_values(rows)[-1]

    def first_sums(self, rows: Array) -> Array:
        return np.asarray(rows @ self._layers[0].weights)

    def layer_values(
        self, rows: Array, cut: Flags | None = None, first_sums: Array | None = None
    ) -> list[Array]:
        """From the inputs to the outputs. Passing `first_sums(rows)` saves most of the work."""
        values, cells = [rows], self._cut_cells(cut)
        for depth, (weights, biases) in enumerate(self._layers):
            sums = biases + (values[-1] @ weights if depth or first_sums is None else first_sums)
            sources, units = cells[1:, cells[0] == depth]
            if len(sources):  # taking their share away again spares copying all the weights
                senders, places = np.unique(sources, return_inverse=True)
                lost = np.zeros((len(senders), weights.shape[1]))
                lost[places, units] = weights[sources, units]
                sums -= values[-1][:, senders] @ lost
            if self._normalised and depth < len(self._layers) - 1:
                sums /= np.sqrt(np.mean(sums**2, axis=1, keepdims=True) + NORM_EPSILON)
            values.append(_FUNCTIONS[self._activations[depth]](sums))
        return values
