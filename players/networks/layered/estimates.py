"""Quick estimates of outputs, each with a bound on how far it is from what `passes.output` gives.

In a small network the exact sums take most of a move's time, and a player only needs to know which
output is highest. Here the compiler is free to reorder an output's sum, and keeps it in registers.
"""

import numpy as np

from players.game.record import Array
from players.jit.kernels import fastmath, inlined, jitable
from players.networks.layered.passes import RELU, Workspace
from players.networks.layered.vectors import ZERO

_INPUTS = 8  # as many as a shared DQN has. The loop over them must have a fixed length.
_ROUNDING = np.float32(2**-22)  # twice the most that one addition, made in two ways, can differ by


@jitable
@inlined
@fastmath
def estimate_output(work: Workspace, weights: Array, index: int) -> tuple[float, float]:
    """One output of the last forward pass."""
    last, total = work.stages[-1], weights[-1, index]
    units, outgoing, size = work.units[-1], weights[last.next_row + index], abs(total)
    for unit in range(last.columns):
        term = units[unit] * outgoing[unit]
        total, size = total + term, size + abs(term)
    return total, size * np.float32(last.columns) * _ROUNDING


@jitable
@inlined
def is_tiny(work: Workspace) -> bool:
    first = work.stages[0]
    is_plain = first.activation == RELU and not first.normalised
    return bool(len(work.stages) == 1 and first.inputs == _INPUTS and is_plain)


@jitable
@inlined
@fastmath
def estimate_tiny(work: Workspace, weights: Array, values: Array, copy: int) -> tuple[float, float]:
    """A copy's first output, in one loop with its forward pass, for a network that `is_tiny`."""
    first, total = work.stages[0], weights[-1, 0]
    feed, biases, outgoing = work.feeds[copy], weights[_INPUTS + copy], weights[first.next_row]
    size = abs(total)
    for unit in range(first.columns):
        term = _unit_value(weights, biases, values, feed, unit) * outgoing[unit]
        total, size = total + term, size + abs(term)
    return total, size * np.float32(first.columns) * _ROUNDING


@jitable
@inlined
def _unit_value(weights: Array, biases: Array, values: Array, feed: Array, unit: int) -> np.float32:
    level: np.float32 = biases[unit]
    for row in range(_INPUTS):
        level += np.float32(values[feed[row]]) * weights[row, unit]
    return level if level > 0 else ZERO
