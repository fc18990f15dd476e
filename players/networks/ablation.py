"""Runs a network with some of its parts switched off."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from typing import NamedTuple

import numpy as np
from msgspec import structs

from neat import evaluator
from neat.network import Cell, Link, flatten, slots_of
from players.jit.kernels import kernel
from players.networks.description import NetworkGraph
from players.networks.folding import Folding
from players.networks.genomes import genome_of
from players.networks.layered.graph import MatrixRunner
from players.networks.wiring import Flags, Floats, Wiring

_run_rows = kernel(evaluator.run_rows)


class Part(NamedTuple):
    """An edge, or with no `target` a node, by the folded network's ids: it is all three copies.

    A node that is switched off passes on 0.
    """

    source: int
    target: int | None = None


class Ablation:
    def __init__(self, network: NetworkGraph) -> None:
        self.wiring, self.folding = Wiring(network), Folding(network)
        ids = np.array([self.folding.folded_id[node.id] for node in network.nodes])
        self._sources, self._targets = ids[self.wiring.sources], ids[self.wiring.targets]

    def edges_of(self, parts: Collection[Part]) -> Flags:
        cut: Flags = np.isin(self._sources, [part.source for part in parts if part.target is None])
        for source, target in parts:
            if target is not None:
                cut |= (self._sources == source) & (self._targets == target)
        return cut

    def without(self, parts: Collection[Part]) -> NetworkGraph:
        edges = list(self.wiring.edges)
        for at in np.flatnonzero(self.edges_of(parts)).tolist():
            edges[at] = structs.replace(edges[at], weight=0.0)
        return structs.replace(self.wiring.network, edges=edges)

    def outputs(self, rows: Floats, parts: Collection[Part] = ()) -> Floats:
        """For each row of inputs. A recurrent network takes them as steps. This may compile."""
        if self.wiring.network.layers:
            return self._layer_values(rows, parts)[-1]
        import_module("neat.kernels")  # tells Numba of the evaluator, but takes a while
        outputs = np.empty((len(rows), len(self.wiring.outputs)))
        _run_rows(*flatten(genome_of(self.without(parts))), np.ascontiguousarray(rows), outputs)
        return outputs

    def values(
        self, inputs: Sequence[float], parts: Collection[Part], before: Mapping[int, float]
    ) -> Floats:
        """Every node's, for one move. `before` has a recurrent network's values by id."""
        wiring = self.wiring
        if wiring.network.layers:
            layers = self._layer_values(np.array([inputs]), parts)
            ids = [at for layer in wiring.network.layers for at in layer]
            by_id = dict(zip(ids, np.hstack(layers)[0].tolist(), strict=True))
        else:
            genome = genome_of(self.without(parts))
            (cells, links, room), ids = flatten(genome), list(slots_of(genome))
            slots = [*inputs, *(before.get(at, 0.0) for at in ids[len(inputs) :])]
            slots += [0.0] * (len(room) - len(slots))
            evaluator.step(
                list(map(Cell._make, cells.tolist())), list(map(Link._make, links.tolist())), slots
            )
            by_id = dict(zip(ids, slots, strict=False))
        return np.array([by_id[node.id] for node in wiring.nodes])

    @cached_property
    def _matrices(self) -> MatrixRunner:
        return MatrixRunner(self.wiring.network)

    def _layer_values(self, rows: Floats, parts: Collection[Part]) -> list[Floats]:
        cut = (self.wiring.edges[at] for at in np.flatnonzero(self.edges_of(parts)).tolist())
        return self._matrices.layer_values(rows, [(edge.source, edge.target) for edge in cut])
