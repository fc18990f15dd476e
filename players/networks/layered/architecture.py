"""A layered network's sizes, and where each weight lies.

All the weights are one float32 matrix with a column for each unit of a layer. A hidden layer takes
a row for each of its inputs, then its rows of biases. The output layer is narrow, so it lies the
other way: a row for each output, and last a row that starts with the output biases. Unused columns
hold zeros, get no gradient, and so stay zero.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any, Literal, NamedTuple, TypeAlias, cast, get_args

import numpy as np

from players.game.chance import draw_fraction
from players.game.record import Array

ActivationName: TypeAlias = Literal["relu", "tanh", "sigmoid"]
ACTIVATION_NAMES = get_args(ActivationName)

BLOCK = 32  # rows are filled out to a multiple of this, so that vector instructions cover them
MAX_WEIGHT = 1e9
NORM_EPSILON = 1e-6  # added to a mean square, which may be 0
_CACHE_LINE = 64


class Layer(NamedTuple):
    """Views into the matrix of weights."""

    weights: Array  # [input, unit]
    biases: Array  # [copy, unit] in the first layer, and [1, unit] in the others


class Architecture(NamedTuple):
    inputs: int
    hidden: tuple[int, ...]  # the units of each layer
    outputs: int
    activation: ActivationName = "relu"
    normalised: bool = False  # a hidden layer's sums are divided by their root mean square
    # Several copies of a network can run side by side. They share all but their first biases.
    copies: int = 1

    def first_rows(self) -> list[int]:
        """Where each hidden layer starts, and then the output layer."""
        rows = [0]
        for depth, inputs in enumerate((self.inputs, *self.hidden[:-1])):
            rows.append(rows[-1] + inputs + (1 if depth else self.copies))
        return rows

    @property
    def columns(self) -> int:
        return whole_blocks(max(*self.hidden, self.outputs))

    def zeros(self) -> Array:
        """A blank matrix of weights."""
        return aligned_zeros(self.first_rows()[-1] + self.outputs + 1, self.columns)

    def layers(self, weights: Array) -> list[Layer]:
        starts, layers = self.first_rows(), []
        for depth, units in enumerate(self.hidden):
            rows = weights[starts[depth] : starts[depth + 1], :units]
            inputs = self.hidden[depth - 1] if depth else self.inputs
            layers.append(Layer(rows[:inputs], rows[inputs:]))
        output = weights[starts[-1] : -1, : self.hidden[-1]].T
        return [*layers, Layer(output, weights[-1:, : self.outputs])]

    def weights_of(self, layers: Sequence[Layer]) -> Array:
        weights = self.zeros()
        for place, layer in zip(self.layers(weights), layers, strict=True):
            place.weights[:], place.biases[:] = layer
        return weights

    def first_weights(self, stream: int) -> Array:
        """Normal, with a variance of 1 over a layer's inputs, or 2 for ReLU (He initialisation)."""
        weights = self.zeros()
        fractions: Any = draw_fraction(stream, cast(int, np.arange(weights.size)))  # all at once
        draws = map(NormalDist().inv_cdf, np.where(fractions, fractions, 0.5).tolist())
        for layer in self.layers(weights):
            inputs, units = layer.weights.shape
            spread = math.sqrt((2 if self.activation == "relu" else 1) / inputs)
            drawn = np.fromiter(draws, np.float64, inputs * units)
            layer.weights[:] = spread * drawn.reshape(units, inputs).T
        return weights


def whole_blocks(units: int) -> int:
    return math.ceil(units / BLOCK) * BLOCK


def aligned_zeros(rows: int, columns: int) -> Array:
    """A float32 matrix that starts on a cache line, where vectors load fastest."""
    room = np.zeros(rows * columns + _CACHE_LINE, "<f4")
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    return room[start : start + rows * columns].reshape(rows, columns)


def aligned_copy(matrix: Array) -> Array:
    copy = aligned_zeros(*matrix.shape)
    copy[:] = matrix
    return copy
