"""Deep Q-learning: store each step, and fit the network to batches of stored ones."""

import math
from typing import Annotated, NamedTuple

import numpy as np

from players.game.chance import draw_below
from players.game.grid import AHEAD, MOVES, follows_lane, turned
from players.game.record import Array, Record
from players.game.rules import Game, fruit_gain
from players.jit.kernels import jitable
from players.learned.choice import highest
from players.learned.dqn.network import Circuit, add_gradient, rate_move, rate_moves
from players.learned.dqn.state import State
from players.learned.stepwise.loop import Run
from players.senses.outlook import look
from players.senses.sense_set import Senses

_MOMENTUM_DECAY, _VARIANCE_DECAY, _ADAM_EPSILON = 0.9, 0.999, 1e-8
ZERO = np.float32(0)
_NEGLIGIBLE = np.float32(1e-30)  # smaller numbers soon turn subnormal, and those are slow


class Method(Record):
    """The settings of the same names, and what is worked out from them."""

    learn_after: int
    batch: int
    update_every: int
    target_every: int
    double: bool
    error_clip: float
    averaging: int
    nearer_reward: float
    trap_cost: float
    turn_cost: float
    lane_cost: float

    batch_stream: int
    absurd_error: float  # one this large means that learning has diverged


class Hints(Record):
    """The extra reward for each move, in the last two positions."""

    before: Annotated[Array, np.float64, MOVES]
    now: Annotated[Array, np.float64, MOVES]


class Mind(NamedTuple):
    method: Method
    hints: Hints
    circuit: Circuit
    state: State
    gradient: Array


@jitable
def notice(game: Game, senses: Senses, run: Run, mind: Mind) -> None:
    inputs = mind.state.inputs[run.steps % len(mind.state.inputs)]
    for index in range(len(inputs)):
        inputs[index] = senses.values[index]
    if mind.method.trap_cost:
        look(game, senses.outlook)
    for move in range(MOVES):
        mind.hints.before[move] = mind.hints.now[move]
        mind.hints.now[move] = _hint(game, senses, mind.method, move)


@jitable
def _hint(game: Game, senses: Senses, method: Method, move: int) -> float:
    direction = turned(game.heading, move)
    reward = method.nearer_reward * fruit_gain(game, direction)
    if not senses.outlook.tail[move]:
        reward -= method.trap_cost
    if move != AHEAD:
        reward -= method.turn_cost
    if not follows_lane(game.head, direction):
        reward -= method.lane_cost
    return reward


@jitable
def best_move(run: Run, mind: Mind) -> int:
    state = mind.state
    rate_moves(mind.circuit, state.weights, state.inputs[run.steps % len(state.inputs)])
    return highest(mind.circuit.values)


@jitable
def learn(run: Run, mind: Mind, move: int, reward: float, ended: bool) -> None:
    method, state = mind.method, mind.state
    row = (run.steps - 1) % len(state.inputs)
    state.moves[row], state.ended[row] = move, ended
    state.rewards[row] = reward + mind.hints.before[move]
    if run.steps >= method.learn_after and run.steps % method.update_every == 0:
        updates = run.steps // method.update_every - (method.learn_after - 1) // method.update_every
        batch_gradient(run, mind)
        if run.diverged:
            return
        adam_step(state, mind.gradient, run.learning_rate, updates)
        _blend(state.average, state.weights, 1 / min(updates, method.averaging))
    if run.steps % method.target_every == 0:
        _blend(state.target, state.weights, 1.0)


@jitable
def batch_gradient(run: Run, mind: Mind) -> None:
    """Leave in `mind.gradient` that of half the mean squared error over a random batch."""
    method, circuit, state, gradient = mind.method, mind.circuit, mind.state, mind.gradient
    for row in range(gradient.shape[0]):
        for unit in range(gradient.shape[1]):
            gradient[row, unit] = ZERO
    rows = len(state.inputs)
    stored = min(run.steps, rows - 1)
    for draw in range(run.steps * method.batch, (run.steps + 1) * method.batch):
        row = (run.steps - 1 - draw_below(method.batch_stream, draw, stored)) % rows
        wanted = float(state.rewards[row])
        if not state.ended[row]:
            after = state.inputs[(row + 1) % rows]
            wanted += run.gamma * _worth(circuit, state.weights, state.target, after, method.double)
        move = int(np.int64(state.moves[row]))
        error = float(rate_move(circuit, state.weights, state.inputs[row], move)) - wanted
        if not abs(error) < method.absurd_error:
            run.diverged = True
            return
        run.errors += 1
        run.loss += error * error
        if method.error_clip:
            error = max(-method.error_clip, min(method.error_clip, error))
        add_gradient(
            circuit, state.weights, state.inputs[row], move, error / method.batch, gradient
        )


@jitable
def _worth(circuit: Circuit, weights: Array, target: Array, inputs: Array, double: bool) -> float:
    """The target network's value of a position's best move."""
    rate_moves(circuit, weights if double else target, inputs)
    best = highest(circuit.values)
    return float(rate_move(circuit, target, inputs, best) if double else circuit.values[best])


@jitable
def adam_step(state: State, gradient: Array, learning_rate: float, updates: int) -> None:
    size = np.float32(learning_rate / (1 - _MOMENTUM_DECAY**updates))
    unbias = np.float32(1 / math.sqrt(1 - _VARIANCE_DECAY**updates))
    for row in range(len(gradient)):
        weights, momentum, variance = state.weights[row], state.momentum[row], state.variance[row]
        slopes = gradient[row]
        for unit in range(len(slopes)):
            mean = _decayed(momentum[unit], slopes[unit], _MOMENTUM_DECAY)
            square = _decayed(variance[unit], slopes[unit] * slopes[unit], _VARIANCE_DECAY)
            momentum[unit], variance[unit] = mean, square
            weights[unit] -= size * mean / (np.sqrt(square) * unbias + np.float32(_ADAM_EPSILON))


@jitable
def _decayed(mean: np.float32, newest: np.float32, decay: float) -> np.float32:
    mean = np.float32(decay) * mean + np.float32(1 - decay) * newest
    return mean if abs(mean) > _NEGLIGIBLE else ZERO


@jitable
def _blend(slow: Array, weights: Array, share: float) -> None:
    """Move `slow` this share of the way to `weights`."""
    kept, taken = np.float32(1 - share), np.float32(share)
    for row in range(slow.shape[0]):
        for unit in range(slow.shape[1]):
            slow[row, unit] = kept * slow[row, unit] + taken * weights[row, unit]
