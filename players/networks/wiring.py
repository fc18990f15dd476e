"""A network as arrays, for drawing and counting. Nodes and edges go by position, not by id."""

from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec import structs
from numpy.typing import ArrayLike, NDArray

from neat.topology import upstream
from players.networks.description import EdgeArrays, NetworkGraph

Ints: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]

# A few outliers would otherwise leave every other edge looking equally weak.
_FULL_STRENGTH_QUANTILE = 0.97


class Spot(NamedTuple):
    """A node, and perhaps one of its edges."""

    node: int
    edge: int | None = None


class Wiring:
    def __init__(self, network: NetworkGraph) -> None:
        self.network = network
        self.nodes, self.edges = nodes, edges = network.nodes, network.edges
        self.position = {node.id: at for at, node in enumerate(nodes)}
        self.inputs, self.hidden, self.outputs = map(self._with_role, ("input", "hidden", "output"))
        self._ids = np.array([node.id for node in nodes], np.intp)
        arrays = EdgeArrays.of(edges)
        self.sources, self.targets = map(self.positions, (arrays.sources, arrays.targets))
        self.weights: Floats = arrays.weights
        self.enabled: Flags = np.ones(len(edges), np.bool_)
        if arrays is not edges:
            self.enabled[:] = [edge.enabled for edge in edges]

        # A gene is used if it can change an output.
        self.used_nodes: Flags = np.full(len(nodes), bool(network.layers))
        if not network.layers:
            self.used_nodes[list(upstream(self.outputs.tolist(), self.pairs(self.enabled)))] = True
        self.used_edges: Flags = self.enabled & self.used_nodes[self.targets]

        sizes = np.abs(self.weights)
        counted = sizes[self.enabled & (sizes > 0)]
        self.strong_weight = (
            float(np.quantile(counted, _FULL_STRENGTH_QUANTILE, method="higher"))
            if len(counted)
            else 1.0
        )
        self.strengths: Floats = np.minimum(sizes, self.strong_weight) / self.strong_weight

    def positions(self, ids: ArrayLike) -> Ints:
        order = np.argsort(self._ids)
        positions: Ints = order[np.searchsorted(self._ids[order], np.asarray(ids))]
        return positions

    def _with_role(self, role: str) -> Ints:
        return np.array([at for at, node in enumerate(self.nodes) if node.role == role], np.intp)

    def pairs(self, chosen: Flags) -> list[tuple[int, int]]:
        return list(zip(self.sources[chosen].tolist(), self.targets[chosen].tolist(), strict=True))

    def into(self, node: int) -> list[int]:
        """The edges that end at a node: the strongest first, the disabled last."""
        return self.strongest_first(self.targets == node)

    def out_of(self, node: int) -> list[int]:
        return self.strongest_first(self.sources == node)

    def strongest_first(self, chosen: Flags, most: int | None = None) -> list[int]:
        edges = np.flatnonzero(chosen)
        if most and most < len(edges):
            edges = np.sort(edges[np.argpartition(-np.abs(self.weights[edges]), most)[:most]])
        order = np.lexsort((-np.abs(self.weights[edges]), ~self.enabled[edges]))
        return list(edges[order].tolist())

    def used_part(self) -> NetworkGraph:
        """Without disabled edges, or genes that reach no output. It computes the same."""
        if self.used_edges.all() and self.used_nodes.all():
            return self.network
        nodes = zip(self.nodes, self.used_nodes, strict=True)
        return structs.replace(
            self.network,
            nodes=[node for node, used in nodes if used or node.role == "input"],
            edges=[edge for edge, used in zip(self.edges, self.used_edges, strict=True) if used],
        )
