"""The network's forward and backward passes, over weights laid out as `shape` says."""

from typing import Annotated

import numpy as np

from players.game.grid import MOVES
from players.game.record import Array, Record
from players.jit.kernels import jitable
from players.learned.dqn.blocks import load, repeated, store, total, where_positive
from players.learned.dqn.settings import MAX_HIDDEN
from players.learned.dqn.shape import BLOCK, Shape
from players.senses.sense_set import MAX_INPUTS


class Circuit(Record):
    """A network's wiring, and what its last passes left behind."""

    inputs: int
    passes: int  # 3 if the network is shared by the moves, else 1
    wires: Annotated[Array, np.uint8, (MOVES, MAX_INPUTS)]  # by pass: the sense behind each input
    hidden: Annotated[Array, np.float32, (MOVES, MAX_HIDDEN)]  # by pass
    values: Annotated[Array, np.float32, MOVES]


def new_circuit(shape: Shape) -> Circuit:
    circuit = Circuit.blank()
    circuit.inputs, circuit.passes = shape.inputs, len(shape.passes)
    circuit.wires[: len(shape.passes), : shape.inputs] = shape.passes
    return circuit


@jitable
def rate_moves(circuit: Circuit, weights: Array, senses: Array) -> None:
    """Leave each move's Q-value in `circuit.values`."""
    for move in range(MOVES):
        if move < circuit.passes:
            _excite(circuit, weights, senses, move)
        circuit.values[move] = _output(circuit, weights, move)


@jitable
def rate_move(circuit: Circuit, weights: Array, senses: Array, move: int) -> float:
    _excite(circuit, weights, senses, move)
    return _output(circuit, weights, move)


@jitable
def add_gradient(
    circuit: Circuit, weights: Array, senses: Array, move: int, scale: float, gradient: Array
) -> None:
    """Add `scale` times the gradient of the value that `rate_move` has just given."""
    own_pass, output = _route(circuit, move)
    bias_row, output_row = circuit.inputs + own_pass, _output_row(circuit, output)
    gradient[-1, output] += scale
    for at in range(0, weights.shape[1], BLOCK):
        hidden = load(circuit.hidden, own_pass, at)
        store(gradient, output_row, at, load(gradient, output_row, at) + repeated(scale) * hidden)
        blame = where_positive(hidden, repeated(scale) * load(weights, output_row, at))
        store(gradient, bias_row, at, load(gradient, bias_row, at) + blame)
        for row in range(circuit.inputs):
            level = repeated(senses[circuit.wires[own_pass, row]])
            store(gradient, row, at, load(gradient, row, at) + level * blame)


@jitable
def _route(circuit: Circuit, move: int) -> tuple[int, int]:
    """The pass and the output that rate a move."""
    return (move, 0) if circuit.passes > 1 else (0, move)


@jitable
def _output_row(circuit: Circuit, output: int) -> int:
    return circuit.inputs + circuit.passes + output


@jitable
def _excite(circuit: Circuit, weights: Array, senses: Array, move: int) -> None:
    """Work out the hidden layer of this move's pass."""
    own_pass, _ = _route(circuit, move)
    bias_row = circuit.inputs + own_pass
    for at in range(0, weights.shape[1], BLOCK):
        sums = load(weights, bias_row, at)
        for row in range(circuit.inputs):
            sums = sums + repeated(senses[circuit.wires[own_pass, row]]) * load(weights, row, at)
        store(circuit.hidden, own_pass, at, where_positive(sums, sums))


@jitable
def _output(circuit: Circuit, weights: Array, move: int) -> float:
    own_pass, output = _route(circuit, move)
    sums = repeated(0.0)
    for at in range(0, weights.shape[1], BLOCK):
        hidden = load(circuit.hidden, own_pass, at)
        sums = sums + hidden * load(weights, _output_row(circuit, output), at)
    value: float = total(sums) + weights[-1, output]
    return value
