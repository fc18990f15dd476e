"""Adam, and running averages of weights. Each works on any run of rows, so threads can share."""

import math

import numpy as np

from players.game.record import Array
from players.jit.kernels import jitable
from players.networks.layered.vectors import ZERO

_MOMENTUM_DECAY, _VARIANCE_DECAY, _EPSILON = 0.9, 0.999, 1e-8
_NEGLIGIBLE = np.float32(1e-30)  # smaller numbers soon turn subnormal, and those are slow


@jitable
def adam_step(
    weights: Array, momentum: Array, variance: Array, gradient: Array, rate: float, updates: int
) -> None:
    """`momentum` and `variance` are running means of the gradient and of its square.

    `updates` counts this one.
    """
    size = np.float32(rate / (1 - _MOMENTUM_DECAY**updates))
    unbias = np.float32(1 / math.sqrt(1 - _VARIANCE_DECAY**updates))
    for row in range(len(gradient)):
        values, means, squares, slopes = weights[row], momentum[row], variance[row], gradient[row]
        for unit in range(len(slopes)):
            mean = _decayed(means[unit], slopes[unit], _MOMENTUM_DECAY)
            square = _decayed(squares[unit], slopes[unit] * slopes[unit], _VARIANCE_DECAY)
            means[unit], squares[unit] = mean, square
            values[unit] -= size * mean / (np.sqrt(square) * unbias + np.float32(_EPSILON))


@jitable
def _decayed(mean: np.float32, newest: np.float32, decay: float) -> np.float32:
    mean = np.float32(decay) * mean + np.float32(1 - decay) * newest
    return mean if abs(mean) > _NEGLIGIBLE else ZERO


@jitable
def blend(slow: Array, weights: Array, share: float) -> None:
    """Move `slow` this share of the way to `weights`."""
    kept, taken = np.float32(1 - share), np.float32(share)
    for row in range(slow.shape[0]):
        for unit in range(slow.shape[1]):
            slow[row, unit] = kept * slow[row, unit] + taken * weights[row, unit]
