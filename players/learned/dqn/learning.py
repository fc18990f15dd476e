"""Deep Q-learning: store each step, and fit the network to batches of stored ones."""

from typing import NamedTuple

from players.game.chance import draw_below
from players.game.record import Record, wide
from players.jit.kernels import jitable
from players.learned.dqn.arrays import DqnArrays
from players.learned.dqn.network import best_move_of, output_for, rate_move
from players.learned.stepwise.loop import LoopState
from players.networks.layered.adam import adam_step, blend
from players.networks.layered.passes import (
    Gradient,
    Workspace,
    add_output_slope,
    backward,
    output,
    start_gradient,
)
from players.senses.sense_set import Senses


class UpdateRule(Record):
    """The settings of the same names, and what is worked out from them."""

    learn_after: int
    batch: int
    update_every: int
    target_every: int
    double: bool
    error_clip: float
    averaging: int

    batch_stream: int
    absurd_error: float  # one this large means that learning has diverged


class DqnAgent(NamedTuple):
    rule: UpdateRule
    arrays: DqnArrays
    work: Workspace
    gradient: Gradient


@jitable
def notice(senses: Senses, loop: LoopState, agent: DqnAgent) -> None:
    inputs = agent.arrays.inputs[loop.steps % len(agent.arrays.inputs)]
    for index in range(len(inputs)):
        inputs[index] = senses.values[index]


@jitable
def best_move(loop: LoopState, agent: DqnAgent) -> int:
    inputs = agent.arrays.inputs[loop.steps % len(agent.arrays.inputs)]
    return best_move_of(agent.work, agent.arrays.weights, inputs)


@jitable
def learn(loop: LoopState, agent: DqnAgent, move: int, reward: float, ended: bool) -> None:
    rule, arrays = agent.rule, agent.arrays
    row = (loop.steps - 1) % len(arrays.inputs)
    arrays.moves[row], arrays.rewards[row], arrays.ended[row] = move, reward, ended
    if loop.steps >= rule.learn_after and loop.steps % rule.update_every == 0:
        updates = loop.steps // rule.update_every - (rule.learn_after - 1) // rule.update_every
        batch_gradient(loop, agent)
        if loop.diverged:
            return
        slopes, rate = agent.gradient.total, loop.learning_rate
        adam_step(arrays.weights, arrays.momentum, arrays.variance, slopes, rate, updates)
        blend(arrays.average, arrays.weights, 1 / min(updates, rule.averaging))
    if loop.steps % rule.target_every == 0:
        blend(arrays.target, arrays.weights, 1.0)


@jitable
def batch_gradient(loop: LoopState, agent: DqnAgent) -> None:
    """Leave in `agent.gradient` that of half the mean squared error over a random batch."""
    rule, arrays, work, gradient = agent
    start_gradient(work, arrays.weights, gradient)
    rows = len(arrays.inputs)
    stored = min(loop.steps, rows - 1)
    for draw in range(loop.steps * rule.batch, (loop.steps + 1) * rule.batch):
        row = (loop.steps - 1 - draw_below(rule.batch_stream, draw, stored)) % rows
        wanted = float(arrays.rewards[row])
        if not arrays.ended[row]:
            after = arrays.inputs[(row + 1) % rows]
            best = best_move_of(work, arrays.weights if rule.double else arrays.target, after)
            if rule.double or len(work.feeds) > 1:
                wanted += loop.gamma * rate_move(work, arrays.target, after, best)
            else:  # the target's pass has just been made
                wanted += loop.gamma * float(output(work, arrays.target, best))
        move = wide(arrays.moves[row])
        error = rate_move(work, arrays.weights, arrays.inputs[row], move) - wanted
        if not abs(error) < rule.absurd_error:
            loop.diverged = True
            return
        loop.errors += 1
        loop.loss += error * error
        if rule.error_clip:
            error = max(-rule.error_clip, min(rule.error_clip, error))
        add_output_slope(work, arrays.weights, gradient, output_for(work, move), error / rule.batch)
        backward(work, gradient)
