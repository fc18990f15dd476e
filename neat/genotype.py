"""Genomes: networks as plain, immutable data.

A genome is checked when it is made or decoded, so any that comes from outside is safe to run.
"""

from copy import copy
from math import isfinite
from typing import Literal, Self, get_args

from msgspec import Struct
from msgspec.structs import force_setattr

from neat.topology import feed_order

Activation = Literal[
    "sigmoid", "identity", "tanh", "relu", "sin", "gauss", "elu", "lelu", "selu",
    "softplus", "clamped", "inv", "log", "exp", "abs", "hat", "square", "cube",
]  # fmt: skip
Aggregation = Literal["sum", "product", "max", "min", "maxabs", "median", "mean"]
ACTIVATIONS: tuple[Activation, ...] = get_args(Activation)
AGGREGATIONS: tuple[Aggregation, ...] = get_args(Aggregation)

MAX_INPUTS = 20_000
MAX_NODES = 20_000
MAX_EDGES = 500_000


class Node(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """An output or hidden node: activation(bias + response * aggregation(weighted sources))."""

    id: int
    bias: float
    activation: Activation
    aggregation: Aggregation = "sum"
    response: float = 1.0


class Edge(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """A connection. `id` is its innovation id."""

    id: int
    source: int
    target: int
    weight: float
    enabled: bool = True


class Genome(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """`inputs` and `outputs` are node ids; `nodes` holds the outputs and the hidden nodes.

    Evolution numbers inputs -1, -2, ... and outputs 0, 1, ..., but any distinct ids will do.
    """

    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    recurrent: bool = False

    def __post_init__(self) -> None:
        _check_size(self)
        _check_nodes(self)
        _check_edges(self)

    def with_genes(self, nodes: list[Node], edges: list[Edge]) -> Self:
        """A copy with other genes, unchecked: for breeding, where checks would add a third."""
        child = copy(self)
        force_setattr(child, "nodes", tuple(nodes))
        force_setattr(child, "edges", tuple(edges))
        return child

    @property
    def hidden_count(self) -> int:
        return len(self.nodes) - len(self.outputs)

    @property
    def enabled_count(self) -> int:
        return sum(edge.enabled for edge in self.edges)


def input_ids(count: int) -> tuple[int, ...]:
    """The ids that evolution gives to this many inputs."""
    return tuple(range(-1, -count - 1, -1))


def _check_size(genome: Genome) -> None:
    for name, count, least, most in (
        ("inputs", len(genome.inputs), 1, MAX_INPUTS),
        ("outputs", len(genome.outputs), 1, MAX_NODES),
        ("nodes", len(genome.nodes), 1, MAX_NODES),
        ("edges", len(genome.edges), 0, MAX_EDGES),
    ):
        if not least <= count <= most:
            raise ValueError(f"a network has {least} to {most:,} {name}, not {count:,}")


def _check_nodes(genome: Genome) -> None:
    ids = {node.id for node in genome.nodes}
    if len(ids.union(genome.inputs)) < len(genome.nodes) + len(genome.inputs):
        raise ValueError("two nodes have the same id")
    if len(ids.intersection(genome.outputs)) < len(genome.outputs):
        raise ValueError("an output is listed twice, or is not among the nodes")
    for node in genome.nodes:
        if not (isfinite(node.bias) and isfinite(node.response)):
            raise ValueError(f"node {node.id} has a bias or response that is not a finite number")
        if node.activation not in ACTIVATIONS:
            raise ValueError(f"node {node.id} has an unknown activation, {node.activation!r}")
        if node.aggregation not in AGGREGATIONS:
            raise ValueError(f"node {node.id} has an unknown aggregation, {node.aggregation!r}")


def _check_edges(genome: Genome) -> None:
    edges = genome.edges
    targets = {node.id for node in genome.nodes}
    sources = targets.union(genome.inputs)
    for edge in edges:
        if edge.source not in sources:
            raise ValueError(f"an edge starts at node {edge.source}, which does not exist")
        if edge.target not in targets:
            raise ValueError(f"an edge ends at {edge.target}, which is no output or hidden node")
        if not isfinite(edge.weight):
            raise ValueError(f"edge {edge.id} has a weight that is not a finite number")
    if len({edge.id for edge in edges}) < len(edges):
        raise ValueError("two edges have the same id")
    if len({(edge.source, edge.target) for edge in edges}) < len(edges):
        raise ValueError("two edges join the same nodes")
    if not genome.recurrent:
        inner = [(e.source, e.target) for e in edges if e.source in targets and e.enabled]
        feed_order(targets, inner)
