"""How a network's weights are laid out, written down and described. This imports no Numba.

The weights are one float32 matrix with a column for each hidden unit. Its rows are: one for each
input, one of hidden biases for each pass, one for each output, and last the output biases (in the
first columns). Columns of zeros fill it out to whole blocks; they get no gradient, and stay zero.
"""

import math
from itertools import count
from statistics import NormalDist
from typing import Annotated, NamedTuple, Self

import numpy as np
from msgspec import Meta, Struct

from neat.genotype import input_ids
from players.game.chance import draw_fraction
from players.game.grid import MOVE_NAMES, MOVES
from players.game.record import Array
from players.learned.dqn.settings import DqnSettings
from players.networks.description import GraphEdge, GraphNode, NetworkGraph
from players.senses.sense_set import SenseSet

BLOCK = 32  # hidden units that are worked out at once
_CACHE_LINE = 64


MAX_WEIGHT = 1e9  # small enough that no output can overflow
Weight = Annotated[float, Meta(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]


class Unit(Struct, frozen=True):
    biases: list[Weight]  # a shared hidden unit has one for each move; others have just one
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
        if not (settings.shared and senses.shareable):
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
        return MOVES // len(self.passes)

    @property
    def first_output_row(self) -> int:
        return self.inputs + len(self.passes)

    def zeros(self) -> Array:
        """A blank matrix. It starts on a cache line, where blocks load fastest."""
        rows = self.first_output_row + self.outputs + 1
        columns = math.ceil(self.hidden / BLOCK) * BLOCK
        room = np.zeros(rows * columns + _CACHE_LINE, "<f4")
        start = -room.ctypes.data % _CACHE_LINE // room.itemsize
        return room[start : start + rows * columns].reshape(rows, columns)

    def first_weights(self, stream: int) -> Array:
        """He initialisation: normal, with a variance of 2 over the size of the layer before."""
        draws = (NormalDist().inv_cdf(draw_fraction(stream, at) or 0.5) for at in count())

        def layer(size: int, before: int, biases: int) -> list[Unit]:
            spread = math.sqrt(2 / before)
            rows = ([next(draws) * spread for _ in range(before)] for _ in range(size))
            return [Unit([0] * biases, row) for row in rows]

        hidden = layer(self.hidden, self.inputs, len(self.passes))
        return self.weights(Layers(hidden, layer(self.outputs, self.hidden, 1)))

    def layers(self, weights: Array) -> Layers:
        # By way of text, for the fewest digits that give each float32 back.
        short = weights[:, : self.hidden].astype(str).astype(float)
        hidden = short[: self.first_output_row].T.tolist()
        output = enumerate(short[self.first_output_row : -1].tolist())
        return Layers(
            [Unit(column[self.inputs :], column[: self.inputs]) for column in hidden],
            [Unit([float(short[-1, place])], row) for place, row in output],
        )

    def weights(self, layers: Layers) -> Array:
        _check_layer("hidden", layers.hidden, self.hidden, self.inputs, len(self.passes))
        _check_layer("output", layers.output, self.outputs, self.hidden, 1)
        weights = self.zeros()
        used = weights[:, : self.hidden]
        used[: self.first_output_row].T[:] = [unit.weights + unit.biases for unit in layers.hidden]
        used[self.first_output_row : -1] = [unit.weights for unit in layers.output]
        used[-1, : self.outputs] = [unit.biases[0] for unit in layers.output]
        return weights

    def node_ids(self) -> tuple[tuple[int, ...], range, range]:
        """Inputs, hidden units pass by pass, and outputs, numbered as neat-python would."""
        hidden = range(MOVES, MOVES + self.hidden * len(self.passes))
        return input_ids(len(self.senses.inputs)), hidden, range(MOVES)

    def network(self, layers: Layers) -> NetworkGraph:
        """A shared network is shown as three copies, side by side."""
        inputs, hidden, outputs = self.node_ids()
        nodes = [
            GraphNode(at, "input", name) for at, name in zip(inputs, self.senses.names, strict=True)
        ]
        edges = []
        for number, senses in enumerate(self.passes):
            own = hidden[number * self.hidden :][: self.hidden]
            prefix = f"{MOVE_NAMES[number]}." if len(self.passes) > 1 else ""
            for place, (at, unit) in enumerate(zip(own, layers.hidden, strict=True), 1):
                name, bias = f"{prefix}h{place}", unit.biases[number]
                nodes.append(GraphNode(at, "hidden", name, bias, activation="relu"))
                edges += _edges([inputs[sense] for sense in senses], at, unit)
            for move, unit in enumerate(layers.output, number):
                edges += _edges(list(own), move, unit)
        for move, unit in enumerate(layers.output * len(self.passes)):
            nodes.append(GraphNode(move, "output", MOVE_NAMES[move], unit.biases[0]))
        return NetworkGraph(nodes, edges, layers=[list(inputs), list(hidden), list(outputs)])


def _edges(sources: list[int], target: int, unit: Unit) -> list[GraphEdge]:
    return [GraphEdge(at, target, weight) for at, weight in zip(sources, unit.weights, strict=True)]


def _check_layer(name: str, units: list[Unit], size: int, weights: int, biases: int) -> None:
    if [(len(unit.weights), len(unit.biases)) for unit in units] != [(weights, biases)] * size:
        raise ValueError(
            f"the {name} layer needs {size} units, each with weights: {weights}, biases: {biases}"
        )
