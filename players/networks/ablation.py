"""Runs a network with some of its parts switched off."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec import structs

from neat import evaluator
from neat.network import Cell, Link, flatten, slots_of
from players.networks.compiled import run_rows
from players.networks.description import NetworkGraph
from players.networks.folding import Folding
from players.networks.genomes import genome_of
from players.networks.layered.graph import MatrixRunner
from players.networks.wiring import Flags, Floats, Ints, Wiring


class Part(NamedTuple):
    """An edge, or with no `target` a node, by the folded network's ids: it is all three copies.

    A node that is switched off passes on 0.
    """

    source: int
    target: int | None = None


class Ablation:
    def __init__(self, network: NetworkGraph) -> None:
        self.wiring, self.folding = Wiring(network), Folding(network)
        ids = np.array([node.id for node in network.nodes])
        self._sources, self._targets = ids[self.wiring.sources], ids[self.wiring.targets]
        if self.folding.is_shared:
            ends = zip(self._sources.tolist(), self._targets.tolist(), strict=True)
            parts = np.array([self.part(*pair) for pair in ends], np.intp).reshape(-1, 2)
            self._sources, self._targets = parts.T

    def part(self, source: int, target: int | None = None) -> Part:
        """The part that a node or an edge of the whole network is a copy of."""
        folded_id = self.folding.folded_id
        return Part(folded_id(source, target), None if target is None else folded_id(target))

    def edges_of(self, parts: Collection[Part]) -> Flags:
        cut: Flags = np.zeros(len(self._sources), np.bool_)
        for source, target in parts:
            leaving = self._sources == source
            cut |= leaving if target is None else leaving & (self._targets == target)
        return cut

    def without(self, parts: Collection[Part]) -> NetworkGraph:
        edges = list(self.wiring.edges)
        for at in np.flatnonzero(self.edges_of(parts)).tolist():
            edges[at] = structs.replace(edges[at], weight=0.0)
        return structs.replace(self.wiring.network, edges=edges)

    def moves(self, rows: Floats, trials: Iterable[Collection[Part]]) -> Iterator[Ints]:
        """For each set of parts to switch off: the move for each row of inputs.

        A recurrent network takes the rows as steps. An evolved network's code may need compiling.
        """
        if self.wiring.network.layers:
            first_sums = self.matrices.first_sums(rows)
            for parts in trials:
                values = self.matrices.layer_values(rows, self.edges_of(parts), first_sums)
                yield values[-1].argmax(axis=1)
            return
        rows = np.ascontiguousarray(rows, np.float64)
        outputs = np.empty((len(rows), len(self.wiring.outputs)))
        for parts in trials:
            run_rows(*flatten(genome_of(self.without(parts))), rows, outputs)
            yield outputs.argmax(axis=1)

    def values(
        self, inputs: Sequence[float], parts: Collection[Part], before: Mapping[int, float]
    ) -> Floats:
        """Every node's, for one move. `before` has a recurrent network's values by id."""
        wiring = self.wiring
        if wiring.network.layers:
            layers = self.matrices.layer_values(np.array([inputs]), self.edges_of(parts))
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
    def matrices(self) -> MatrixRunner:
        return MatrixRunner(self.wiring.network)
