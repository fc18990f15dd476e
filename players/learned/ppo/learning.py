"""Learns from a round: the gradient of PPO's loss, and the update that follows it."""

import math
from typing import NamedTuple, Self

from players.game.chance import draw_below
from players.game.grid import MOVES
from players.game.record import Array
from players.jit.kernels import jitable, kernel
from players.learned.ppo.network import VALUE, log_chances, move_outputs
from players.learned.ppo.rollout import Rollout, RoundRule, Step
from players.networks.layered.adam import adam_step
from players.networks.layered.architecture import Architecture
from players.networks.layered.passes import (
    Gradient,
    Workspace,
    add_output_slope,
    backward,
    feed_ones,
    feed_values,
    forward,
    output,
    prepare_backward,
)
from players.networks.layered.vectors import ONE, add_scaled, clear


class PpoArrays(NamedTuple):
    weights: Array
    average: Array  # of the recent weights
    momentum: Array  # Adam's running mean of the gradient
    variance: Array  # and of its square

    @classmethod
    def blank(cls, architecture: Architecture) -> Self:
        return cls(*(architecture.zeros() for _ in cls._fields))


@kernel
def shuffle(order: Array, stream: int) -> None:
    """Fill `order` with its own indices, in a random order."""
    for index in range(len(order)):
        other = draw_below(stream, index, index + 1)
        order[index] = order[other]
        order[other] = index


@kernel
def add_gradient(
    work: Workspace,
    weights: Array,
    gradient: Gradient,
    touched: Array,
    rule: RoundRule,
    rollout: Rollout,
    chosen: Array,
    share: float,
) -> None:
    """Add `share` of each chosen step's gradient, and mark the inputs that were 1 as `touched`."""
    prepare_backward(work, weights, gradient)
    for at in chosen:
        step = rollout.steps[at]
        if rollout.ones.shape[1]:
            ones = rollout.ones[at, : step.one_count]
            feed_ones(work, ones)
            for one in ones:
                touched[one] = True
        else:
            feed_values(work, rollout.values[at], 0)
        forward(work, weights)
        _add_slopes(work, weights, gradient, rule, step, share)
        backward(work, gradient)


@jitable
def _add_slopes(
    work: Workspace, weights: Array, gradient: Gradient, rule: RoundRule, step: Step, share: float
) -> None:
    """The loss is less PPO's clipped objective, less the entropy, plus the value's squared error.

    The last is in units of the advantages' variance, so the size of the rewards does not matter.
    """
    logs = log_chances(move_outputs(work, weights))
    chances = math.exp(logs[0]), math.exp(logs[1]), math.exp(logs[2])
    entropy = -(chances[0] * logs[0] + chances[1] * logs[1] + chances[2] * logs[2])
    advantage = (step.advantage - rule.advantage_mean) / rule.advantage_spread
    ratio = math.exp(logs[step.move] - step.log_chance)
    is_clipped = ratio > 1 + rule.clip if advantage > 0 else ratio < 1 - rule.clip
    push = 0.0 if is_clipped else advantage * ratio
    for move in range(MOVES):
        slope = push * (chances[move] - (move == step.move))
        slope += rule.entropy * chances[move] * (logs[move] + entropy)
        add_output_slope(work, weights, gradient, move, share * slope)
    error = float(output(work, weights, VALUE)) - (step.value + step.advantage)
    slope = rule.value_weight * error / rule.advantage_spread**2
    add_output_slope(work, weights, gradient, VALUE, share * slope)


@kernel
def update_rows(
    arrays: PpoArrays,
    totals: Array,
    touched: Array,
    sparse_inputs: int,
    rate: float,
    updates: int,
    first: int,
    last: int,
) -> None:
    """Adam's step for some rows of weights, from the sum of the shards' `totals`, which it clears.

    The row of a sparse input that was 0 throughout the batch is left alone.
    """
    weights, _, momentum, variance = arrays
    for row in range(first, last):
        total, is_used = totals[0, row : row + 1], False
        for shard in range(len(totals)):
            if touched[shard, row] or row >= sparse_inputs:
                is_used, touched[shard, row] = True, False
                if shard:
                    add_scaled(total[0], ONE, totals[shard, row], total.shape[1])
                    clear(totals[shard, row])
        if is_used:
            end = row + 1
            adam_step(weights[row:end], momentum[row:end], variance[row:end], total, rate, updates)
            clear(total[0])
