"""A layered network as the nodes and edges that the viewer reads, and running it in that form."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import numpy as np

from neat.genotype import input_ids
from players.game.record import Array
from players.networks.description import GraphEdge, GraphNode, NetworkGraph
from players.networks.layered.architecture import NORM_EPSILON, Architecture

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
    edges: list[GraphEdge] = []
    activation, steepness = architecture.activation, _STEEPNESS[architecture.activation]
    for depth, (layer, own) in enumerate(zip(architecture.layers(weights), ids[1:], strict=True)):
        targets = np.reshape(own, (copies, -1)).tolist()
        biases = np.broadcast_to(layer.biases, np.shape(targets)).tolist()
        before = sum(architecture.hidden[:depth])
        for copy in range(copies):
            prefix = f"{outputs[copy]}." if copies > 1 else ""
            units = zip(targets[copy], biases[copy], layer.weights.T.tolist(), strict=True)
            for number, (at, bias, row) in enumerate(units, before + 1):
                if own is ids[-1]:
                    nodes.append(GraphNode(at, "output", outputs[at], bias))
                else:
                    name, response = f"{prefix}h{number}", 1 / steepness
                    nodes.append(
                        GraphNode(at, "hidden", name, bias * response, response, activation)
                    )
                edges += map(GraphEdge, sources[copy], [at] * len(row), row)
        sources = targets
    return NetworkGraph(nodes, edges, layers=ids, normalised=architecture.normalised)


class MatrixRunner:
    """Runs a layered graph on many rows of inputs at once, with nothing to compile."""

    def __init__(self, graph: NetworkGraph) -> None:
        nodes = {node.id: node for node in graph.nodes}
        self._places = places = {
            at: (depth, place)
            for depth, ids in enumerate(graph.layers)
            for place, at in enumerate(ids)
        }
        weights = [np.zeros((len(before), len(ids))) for before, ids in pairwise(graph.layers)]
        for edge in graph.edges:
            depth, source = places[edge.source]
            weights[depth][source, places[edge.target][1]] = edge.weight
        self._normalised = graph.normalised
        self._layers = []
        for matrix, ids in zip(weights, graph.layers[1:], strict=True):
            activation = nodes[ids[0]].activation
            scaled = [(nodes[at].response, nodes[at].bias) for at in ids]
            responses, biases = _STEEPNESS[activation] * np.array(scaled).T
            self._layers.append((matrix * responses, biases, _FUNCTIONS[activation]))

    def run(self, rows: Array) -> Array:
        return self.layer_values(rows)[-1]

    def layer_values(self, rows: Array, cut: Iterable[tuple[int, int]] = ()) -> list[Array]:
        """From the inputs to the outputs, without the edges whose ends' ids are in `cut`."""
        changed: dict[int, Array] = {}
        for source, target in cut:
            depth, row = self._places[source]
            if depth not in changed:
                changed[depth] = self._layers[depth][0].copy()
            changed[depth][row, self._places[target][1]] = 0
        values = [rows]
        for depth, (weights, biases, function) in enumerate(self._layers):
            sums = values[-1] @ changed.get(depth, weights) + biases
            if self._normalised and depth < len(self._layers) - 1:
                sums /= np.sqrt(np.mean(sums**2, axis=1, keepdims=True) + NORM_EPSILON)
            values.append(function(sums))
        return values
