"""How a network's weights are laid out, written down and described. This imports no Numba.

The weights are one float32 matrix with a column for each hidden unit. Its rows are: one for each
input, the hidden biases, one for each output, and last the output biases (in the first columns).
"""

import math
from statistics import NormalDist
from typing import Annotated, NamedTuple, Self

import numpy as np
from msgspec import Meta, Struct

from players.game.chance import draw_fraction
from players.game.grid import MOVE_NAMES
from players.game.record import Array
from players.learned.dqn.settings import DqnSettings
from players.networks.description import Edge, Network, Node
from players.senses.sets import LANES, OPEN, SenseSet

# In the other sets a move's inputs do not say where it leads, so one network cannot rate them all.
_SHAREABLE = (OPEN, LANES)

Weight = Annotated[float, Meta(ge=-1e30, le=1e30)]


class Unit(Struct, frozen=True):
    bias: Weight
    weights: list[Weight]  # one for each unit of the layer before


class Layers(Struct, frozen=True):
    """The weights as a save shows them."""

    hidden: list[Unit]
    output: list[Unit]


class Shape(NamedTuple):
    senses: SenseSet
    hidden: int
    # The senses that feed each pass through the network: one pass with three outputs, or, if the
    # network is shared, a pass for each move with one output.
    passes: tuple[tuple[int, ...], ...]

    @classmethod
    def of(cls, senses: SenseSet, settings: DqnSettings) -> Self:
        if not (settings.shared and senses.code in _SHAREABLE):
            return cls(senses, settings.hidden, (tuple(range(len(senses.inputs))),))
        passes = (
            tuple(at for at, each in enumerate(senses.inputs) if each.group in (move, ""))
            for move in MOVE_NAMES
        )
        return cls(senses, settings.hidden, tuple(passes))

    @property
    def inputs(self) -> int:
        return len(self.passes[0])

    @property
    def outputs(self) -> int:
        return len(MOVE_NAMES) // len(self.passes)

    @property
    def matrix(self) -> tuple[int, int]:
        return self.inputs + 1 + self.outputs + 1, self.hidden

    def first_weights(self, stream: int) -> Array:
        """He initialisation: normal, with a variance of 2 over the size of the layer before."""
        weights = np.zeros(self.matrix, np.float32)
        normal = NormalDist().inv_cdf
        draws = [normal(max(draw_fraction(stream, at), 1e-12)) for at in range(weights.size)]
        spread = np.zeros((len(weights), 1))
        spread[: self.inputs] = math.sqrt(2 / self.inputs)
        spread[self.inputs + 1 : -1] = math.sqrt(2 / self.hidden)
        weights += np.reshape(draws, self.matrix) * spread
        return weights

    def layers(self, weights: Array) -> Layers:
        short = weights.astype(str).astype(float)  # the fewest digits that give each float32 back
        hidden = zip(short[self.inputs].tolist(), short[: self.inputs].T.tolist(), strict=True)
        output = zip(short[-1].tolist(), short[self.inputs + 1 : -1].tolist(), strict=False)
        return Layers([Unit(*unit) for unit in hidden], [Unit(*unit) for unit in output])

    def weights(self, layers: Layers) -> Array:
        _check_layer("hidden", layers.hidden, self.hidden, self.inputs)
        _check_layer("output", layers.output, self.outputs, self.hidden)
        weights = np.zeros(self.matrix, np.float32)
        weights[: self.inputs + 1].T[:] = [[*unit.weights, unit.bias] for unit in layers.hidden]
        weights[self.inputs + 1 : -1] = [unit.weights for unit in layers.output]
        weights[-1, : self.outputs] = [unit.bias for unit in layers.output]
        return weights

    def node_ids(self) -> tuple[range, range, range]:
        """Inputs, hidden units pass by pass, and outputs, numbered as neat-python would."""
        moves = len(MOVE_NAMES)
        inputs = range(-1, -1 - len(self.senses.inputs), -1)
        return inputs, range(moves, moves + self.hidden * len(self.passes)), range(moves)

    def network(self, layers: Layers) -> Network:
        """A shared network is shown as three copies, side by side."""
        inputs, hidden, outputs = self.node_ids()
        nodes = [
            Node(at, "input", name) for at, name in zip(inputs, self.senses.names, strict=True)
        ]
        edges = []
        for number, senses in enumerate(self.passes):
            own = hidden[number * self.hidden :][: self.hidden]
            prefix = f"{MOVE_NAMES[number]}." if len(self.passes) > 1 else ""
            for place, (at, unit) in enumerate(zip(own, layers.hidden, strict=True), 1):
                nodes.append(Node(at, "hidden", f"{prefix}h{place}", unit.bias, activation="relu"))
                edges += _edges([inputs[sense] for sense in senses], at, unit)
            for move, unit in enumerate(layers.output, number):
                edges += _edges(list(own), move, unit)
        for move, unit in enumerate(layers.output * len(self.passes)):
            nodes.append(Node(move, "output", MOVE_NAMES[move], unit.bias))
        return Network(nodes, edges, layers=[list(inputs), list(hidden), list(outputs)])


def _edges(sources: list[int], target: int, unit: Unit) -> list[Edge]:
    return [Edge(at, target, weight) for at, weight in zip(sources, unit.weights, strict=True)]


def _check_layer(name: str, units: list[Unit], size: int, size_before: int) -> None:
    if len(units) != size or any(len(unit.weights) != size_before for unit in units):
        raise ValueError(f"the {name} layer needs {size} units of {size_before} weights each")
