"""The network's forward and backward passes, over weights laid out as `shape` says.

Every sum is taken in the order written, with no BLAS and no fast math, so each machine gets the
same bits. The inner loops run across the hidden units, where they vectorise all the same.
"""

from typing import Annotated

import numpy as np

from players.compiled import jitable
from players.game.record import Array, Record
from players.learned.choice import MOVES
from players.learned.dqn.settings import MAX_HIDDEN
from players.learned.dqn.shape import Shape
from players.senses.sets import MAX_INPUTS

ZERO = np.float32(0)
_AT_ONCE = 4  # rows of weights added in one sweep, and partial sums in a dot product


class Circuit(Record):
    """A network's wiring, and what its last passes left behind."""

    inputs: int
    shared: bool
    wires: Annotated[Array, np.int64, (MOVES, MAX_INPUTS)]  # by pass: the sense behind each input

    # Most inputs are 0, so a pass lists the others: their rows of weights, and their levels.
    lit: int
    rows: Annotated[Array, np.int64, MAX_INPUTS]
    levels: Annotated[Array, np.float32, MAX_INPUTS]

    hidden: Annotated[Array, np.float32, (MOVES, MAX_HIDDEN)]  # by pass
    values: Annotated[Array, np.float32, MOVES]
    blame: Annotated[Array, np.float32, MAX_HIDDEN]  # the loss's slope at each hidden unit


def new_circuit(shape: Shape) -> Circuit:
    circuit = Circuit.blank()
    circuit.inputs, circuit.shared = shape.inputs, len(shape.passes) > 1
    circuit.wires[: len(shape.passes), : shape.inputs] = shape.passes
    return circuit


@jitable
def rate_moves(circuit: Circuit, weights: Array, senses: Array) -> None:
    """Leave each move's Q-value in `circuit.values`."""
    for move in range(MOVES):
        if circuit.shared or move == 0:
            _excite(circuit, weights, senses, move)
        circuit.values[move] = _output(circuit, weights, move)


@jitable
def rate_move(circuit: Circuit, weights: Array, senses: Array, move: int) -> np.float32:
    _excite(circuit, weights, senses, move)
    return _output(circuit, weights, move)


@jitable
def add_gradient(
    circuit: Circuit, weights: Array, move: int, slope: np.float32, gradient: Array
) -> None:
    """Add `slope` times the gradient of the value that `rate_move` just gave."""
    hidden, blame = circuit.hidden[_pass_of(circuit, move)], circuit.blame
    output = _output_of(circuit, move)
    output_row, units = circuit.inputs + 1 + output, weights.shape[1]
    gradient[-1, output] += slope
    for unit in range(units):
        gradient[output_row, unit] += slope * hidden[unit]
    for unit in range(units):
        share = slope * weights[output_row, unit]
        blame[unit] = share if hidden[unit] > ZERO else ZERO
    for index in range(circuit.lit):
        row, level = gradient[circuit.rows[index]], circuit.levels[index]
        for unit in range(units):
            row[unit] += level * blame[unit]


@jitable
def _pass_of(circuit: Circuit, move: int) -> int:
    return move if circuit.shared else 0


@jitable
def _output_of(circuit: Circuit, move: int) -> int:
    return 0 if circuit.shared else move


@jitable
def _excite(circuit: Circuit, weights: Array, senses: Array, move: int) -> None:
    """Work out the hidden layer of this move's pass."""
    _list_lit_inputs(circuit, senses, circuit.wires[_pass_of(circuit, move)])
    hidden, units = circuit.hidden[_pass_of(circuit, move)], weights.shape[1]
    rows, levels = circuit.rows, circuit.levels
    for unit in range(units):
        hidden[unit] = ZERO
    for at in range(0, circuit.lit, _AT_ONCE):
        a, b = weights[rows[at]], weights[rows[at + 1]]
        c, d = weights[rows[at + 2]], weights[rows[at + 3]]
        of_a, of_b, of_c, of_d = levels[at], levels[at + 1], levels[at + 2], levels[at + 3]
        for unit in range(units):
            hidden[unit] += (of_a * a[unit] + of_b * b[unit]) + (of_c * c[unit] + of_d * d[unit])
    for unit in range(units):
        hidden[unit] = hidden[unit] if hidden[unit] > ZERO else ZERO


@jitable
def _list_lit_inputs(circuit: Circuit, senses: Array, wires: Array) -> None:
    lit = 0
    for row in range(circuit.inputs):
        level = np.float32(senses[wires[row]])
        circuit.rows[lit], circuit.levels[lit] = row, level
        lit += int(level != ZERO)  # without a branch, which would be a coin toss
    for spare in range(_AT_ONCE):  # the bias is always lit; the rest pads the last sweep
        circuit.rows[lit + spare] = circuit.inputs
        circuit.levels[lit + spare] = spare == 0
    circuit.lit = lit + 1


@jitable
def _output(circuit: Circuit, weights: Array, move: int) -> np.float32:
    output = _output_of(circuit, move)
    hidden, row = circuit.hidden[_pass_of(circuit, move)], weights[circuit.inputs + 1 + output]
    a = b = c = d = ZERO
    sweeps = len(row) // _AT_ONCE
    for sweep in range(sweeps):
        unit = sweep * _AT_ONCE
        a += row[unit] * hidden[unit]
        b += row[unit + 1] * hidden[unit + 1]
        c += row[unit + 2] * hidden[unit + 2]
        d += row[unit + 3] * hidden[unit + 3]
    for unit in range(sweeps * _AT_ONCE, len(row)):
        a += row[unit] * hidden[unit]
    value: np.float32 = (a + b) + (c + d) + weights[-1, output]
    return value
