"""First genomes, and the changes that a child is born with.

Structural mutations edit a child's lists of genes in place. In a feed-forward run even disabled
edges never form a cycle, so toggling and crossover may enable any of them.
"""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np
from msgspec.structs import replace
from numpy.random import Generator

from neat.genotype import MAX_EDGES, MAX_NODES, Activation, Edge, Genome, Node, input_ids
from neat.markings import Markings
from neat.settings import Settings
from neat.topology import upstream

Item = TypeVar("Item")

DECIMALS = 4  # keeps saved genomes short and readable
DRAWS_AT_ONCE = 1024


def _uniform(rng: Generator) -> Iterator[float]:
    while True:
        yield from rng.random(DRAWS_AT_ONCE).tolist()


class Mutator:
    """Makes the genomes of one generation, from one random stream."""

    def __init__(
        self,
        settings: Settings,
        inputs: int,
        outputs: int,
        markings: Markings,
        rng: Generator,
        most_genes: int = MAX_EDGES,
    ) -> None:
        self.settings = settings
        self.inputs = input_ids(inputs)
        self.outputs = tuple(range(outputs))
        self.markings = markings
        self.rng = rng
        self._most_genes = most_genes
        self._draws = _uniform(rng)

    def minimal(self) -> Genome:
        """Every input wired to every output, with random weights."""
        activation = self.settings.output_activation
        nodes = [Node(output, self._fresh(), activation) for output in self.outputs]
        edges = [
            self._edge(source, target, self._fresh())
            for target in self.outputs
            for source in self.inputs
        ]
        recurrent = self.settings.recurrent
        return Genome(self.inputs, self.outputs, tuple(nodes), tuple(edges), recurrent)

    def mutate(self, genomes: Sequence[Genome]) -> list[Genome]:
        """A mutant of each genome. Their numbers change all at once, which is far quicker."""
        settings = self.settings
        weights = [edge.weight for genome in genomes for edge in genome.edges]
        biases = [node.bias for genome in genomes for node in genome.nodes]
        new_weights = self._perturbed(weights, settings.weight_rate)
        new_biases = self._perturbed(biases, settings.bias_rate)
        mutants = []
        for genome in genomes:
            # The genes come first in each `zip`, which then leaves the next genome's numbers.
            nodes = [
                replace(node, bias=bias, activation=self._activation(node))
                for node, bias in zip(genome.nodes, new_biases, strict=False)
            ]
            edges = [
                Edge(edge.id, edge.source, edge.target, weight, edge.enabled)
                for edge, weight in zip(genome.edges, new_weights, strict=False)
            ]
            if settings.growth:
                self._restructure(nodes, edges)
            mutants.append(genome.with_genes(nodes, edges))
        return mutants

    def toggle(self, nodes: list[Node], edges: list[Edge]) -> None:
        if edges:
            index = self.pick(range(len(edges)))
            edges[index] = replace(edges[index], enabled=not edges[index].enabled)

    def add_node(self, nodes: list[Node], edges: list[Edge]) -> None:
        """Split an edge: weight 1 into the new node, and the old weight out of it."""
        enabled = [index for index, edge in enumerate(edges) if edge.enabled]
        if not enabled or len(nodes) >= MAX_NODES or not self._has_room(nodes, edges, 3):
            return
        index = self.pick(enabled)
        old = edges[index]
        new = self.markings.split_id(old.id, {node.id for node in nodes})
        nodes.append(Node(new, 0.0, self.pick(self.settings.hidden_activations)))
        edges[index] = replace(old, enabled=False)
        edges.append(self._edge(old.source, new, min(1.0, self.settings.weight_limit)))
        edges.append(self._edge(new, old.target, old.weight))

    def delete_node(self, nodes: list[Node], edges: list[Edge]) -> None:
        if hidden := [node for node in nodes if self._is_hidden(node)]:
            gone = self.pick(hidden)
            nodes.remove(gone)
            edges[:] = [edge for edge in edges if gone.id not in (edge.source, edge.target)]

    def add_connection(self, nodes: list[Node], edges: list[Edge]) -> None:
        """Join two nodes that are not joined yet, if there are any."""
        if not self._has_room(nodes, edges, 1):
            return
        ids = [node.id for node in nodes]
        backwards = [(edge.target, edge.source) for edge in edges]
        for index in self.rng.permutation(len(ids)):
            target = ids[index]
            barred = {edge.source for edge in edges if edge.target == target}
            if not self.settings.recurrent:
                barred |= upstream([target], backwards).union(self.outputs)
            if sources := [source for source in (*self.inputs, *ids) if source not in barred]:
                edges.append(self._edge(self.pick(sources), target, self._fresh()))
                return

    def delete_connection(self, nodes: list[Node], edges: list[Edge]) -> None:
        if edges:
            del edges[self.pick(range(len(edges)))]

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(next(self._draws) * len(items))]

    def chance(self, probability: float) -> bool:
        return next(self._draws) < probability

    def _has_room(self, nodes: list[Node], edges: list[Edge], more: int) -> bool:
        return len(nodes) + len(edges) + more <= min(self._most_genes, MAX_EDGES)

    def _is_hidden(self, node: Node) -> bool:
        return node.id >= len(self.outputs)

    def _edge(self, source: int, target: int, weight: float) -> Edge:
        return Edge(self.markings.edge_id(source, target), source, target, weight)

    def _restructure(self, nodes: list[Node], edges: list[Edge]) -> None:
        settings = self.settings
        for chance, change in (
            (settings.toggle_rate, self.toggle),
            (settings.delete_node, self.delete_node),
            (settings.delete_connection, self.delete_connection),
            (settings.add_node, self.add_node),
            (settings.add_connection, self.add_connection),
        ):
            if self.chance(chance):
                change(nodes, edges)

    def _activation(self, node: Node) -> Activation:
        if self._is_hidden(node) and self.chance(self.settings.activation_rate):
            return self.pick(self.settings.hidden_activations)
        return node.activation

    def _fresh(self) -> float:
        limit = self.settings.weight_limit
        drawn = round(self.rng.normal(0.0, self.settings.weight_spread), DECIMALS)
        return max(-limit, min(limit, drawn))

    def _perturbed(self, numbers: list[float], rate: float) -> Iterator[float]:
        settings, old = self.settings, np.array(numbers)
        draws, noise = self.rng.random(len(old)), self.rng.standard_normal(len(old))
        nudged = old + noise * settings.weight_step * (draws < rate)
        new = np.where(draws < rate * settings.redraw_share, noise * settings.weight_spread, nudged)
        limit = settings.weight_limit
        tidy: list[float] = new.round(DECIMALS).clip(-limit, limit).tolist()
        return iter(tidy)
