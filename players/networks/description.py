"""How a learned player describes itself. The viewer, `inspect` and `export` read only this."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Role: TypeAlias = Literal["input", "hidden", "output"]


class GraphNode(Struct, frozen=True):
    """Its value is activation(bias + response * aggregation(weight * source, ...)).

    Activations and aggregations have neat-python's names and scaling.
    """

    id: int
    role: Role
    name: str
    bias: float = 0.0
    response: float = 1.0
    activation: str = "identity"
    aggregation: str = "sum"


class GraphEdge(Struct, frozen=True):
    source: int
    target: int
    weight: float
    enabled: bool = True
    innovation: int | None = None


@dataclass(frozen=True, eq=False)
class EdgeArrays(Sequence[GraphEdge]):
    """Enabled edges, of which a layered network may have too many to make an object for each."""

    sources: NDArray[np.intp]
    targets: NDArray[np.intp]
    weights: NDArray[np.float64]

    @classmethod
    def of(cls, edges: Sequence[GraphEdge]) -> "EdgeArrays":
        """It does not say which are disabled."""
        if isinstance(edges, EdgeArrays):
            return edges
        ends = np.array([(edge.source, edge.target) for edge in edges], np.intp).reshape(-1, 2)
        return cls(ends[:, 0], ends[:, 1], np.array([edge.weight for edge in edges], np.float64))

    def __len__(self) -> int:
        return len(self.weights)

    def __iter__(self) -> Iterator[GraphEdge]:
        return map(GraphEdge, self.sources.tolist(), self.targets.tolist(), self.weights.tolist())

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, int | np.integer):
            return GraphEdge(int(self.sources[at]), int(self.targets[at]), float(self.weights[at]))
        return EdgeArrays(self.sources[at], self.targets[at], self.weights[at])


class NetworkGraph(Struct, frozen=True):
    """Inputs and outputs come in `nodes` in the order of their values."""

    nodes: Sequence[GraphNode]
    edges: Sequence[GraphEdge]
    recurrent: bool = False
    # Node ids from inputs to outputs, for a network built in layers; empty for an evolved one.
    layers: Sequence[Sequence[int]] = ()
    normalised: bool = False  # each hidden layer's sums are divided by their root mean square
    # If three copies of one network rate a move each: the positions of the inputs that each reads.
    move_inputs: Sequence[Sequence[int]] = ()
    # For a network that is in no save: the library that wrote it, and what its file left open.
    made_by: str = ""
    assumed: str = ""

    def with_role(self, role: Role) -> list[GraphNode]:
        return [node for node in self.nodes if node.role == role]

    @property
    def inputs(self) -> list[str]:
        return [node.name for node in self.with_role("input")]

    @property
    def outputs(self) -> list[str]:
        return [node.name for node in self.with_role("output")]


class Table(Struct, frozen=True):
    """Values for each state seen. Bit i of a state is input i; an unseen state's are all 0."""

    inputs: Sequence[str]
    outputs: Sequence[str]
    rows: Mapping[int, Sequence[float]]


Brain: TypeAlias = NetworkGraph | Table


class Specimen(Struct, frozen=True):
    """One genome of an evolving population, or one past champion. `Save.only` makes it playable."""

    key: str
    generation: int
    score: float | None  # a champion's validation score, or a member's fitness if it has one
    fitness: float | None = None  # a champion's, if that is what it was chosen by
    wins: float | None = None  # the share of its validation games, if its save kept that
    moves_to_win: float | None = None


class Family(Struct, frozen=True):
    """A species."""

    id: int
    born: int  # generation
    stale: int  # generations since it improved
    members: Sequence[Specimen]
