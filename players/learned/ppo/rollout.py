"""Plays a round's training games, drawing each move by its probability, and judges the moves."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from players.game.chance import PLAYER_STREAM, draw_fraction, training_seed
from players.game.record import Array, Record
from players.game.rules import RUNNING, GameState, restart
from players.jit.kernels import jitable, kernel, specialised
from players.learned.ppo.network import VALUE, log_chances, move_outputs, think
from players.learned.ppo.positions import LENGTH, put_away, take_up
from players.learned.rewards import Rewards, own_step, rewarded_step
from players.networks.layered.passes import Workspace, output
from players.senses.sense_set import MAX_ONES, Senses, SenseSet, sense


class RoundRule(Record):
    """What holds for one round: the settings of the same names, and the schedule's values."""

    horizon: int
    gamma: float
    gae_lambda: float
    clip: float
    value_weight: float
    entropy: float
    rewards: Rewards

    game_stream: int
    first_step: int  # of the round, counted from the start of the run
    advantage_mean: float
    advantage_spread: float


class Step(Record):
    move: int
    log_chance: float  # of that move, when it was drawn
    value: float  # what the network expected
    reward: float
    advantage: float  # how much better it went than that
    outcome: int
    score: int
    one_count: int


class Rollout(NamedTuple):
    """A round's steps, game after game."""

    steps: Array
    ones: Array  # [step, place]: what sparse senses saw
    values: Array  # [step, input]: what any others saw

    @classmethod
    def blank(cls, senses: SenseSet, steps: int) -> Self:
        ones, values = (MAX_ONES, 0) if senses.sparse else (0, len(senses.inputs))
        return cls(
            Step.table(steps), np.zeros((steps, ones), np.uint16), np.zeros((steps, values), "f4")
        )


class Actor(NamedTuple):
    """What one thread plays with."""

    game: GameState
    senses: Senses
    work: Workspace


def play_games(
    actor: Actor,
    weights: Array,
    rule: RoundRule,
    rollout: Rollout,
    starts: Array,
    ends: Array,
    first: int,
    last: int,
    moves: int,
) -> None:
    """Play games `first` to `last - 1` from their positions in `starts`, for `moves` moves each.

    A game that ends starts again. After a whole horizon, its position is left in `ends`.
    """
    game, senses, work = actor
    for index in range(first, last):
        start = index * rule.horizon
        if starts[index, LENGTH]:
            take_up(game, starts[index])
        else:
            restart(game, training_seed(rule.game_stream + 1, index))
        for at in range(start, start + moves):
            # Each step has a seed of its own, so a position is all that there is to a game.
            step, seed = rollout.steps[at], training_seed(rule.game_stream, rule.first_step + at)
            sense(game, senses)
            _keep(senses, rollout, at)
            think(senses, work, weights)
            _draw_move(step, work, weights, draw_fraction(seed, PLAYER_STREAM))
            step.reward = rewarded_step(game, senses, rule.rewards, step.move, seed)
            step.outcome, step.score = game.outcome, game.score
            if game.outcome != RUNNING:
                restart(game, seed)
        if moves == rule.horizon:
            put_away(game, ends[index])
            sense(game, senses)
            think(senses, work, weights)
            judge(rollout.steps[start : start + moves], rule, float(output(work, weights, VALUE)))


@cache
def rollout_kernel(senses: SenseSet, own_reward: bool) -> Callable[..., None]:
    step = own_step if own_reward else rewarded_step
    return kernel(specialised(play_games, sense=senses.sense, rewarded_step=step))


@jitable
def _keep(senses: Senses, rollout: Rollout, at: int) -> None:
    rollout.steps[at].one_count, ones, values = (
        senses.one_count,
        rollout.ones[at],
        rollout.values[at],
    )
    for place in range(senses.one_count):
        ones[place] = senses.ones[place]
    for place in range(len(values)):
        values[place] = senses.values[place]


@jitable
def _draw_move(step: Step, work: Workspace, weights: Array, draw: float) -> None:
    logs = log_chances(move_outputs(work, weights))
    left, ahead = math.exp(logs[0]), math.exp(logs[1])
    step.move = int(draw >= left) + int(draw >= left + ahead)
    step.log_chance, step.value = logs[step.move], float(output(work, weights, VALUE))


@jitable
def judge(steps: Array, rule: RoundRule, last_value: float) -> None:
    """Generalised advantage estimation. `last_value` is that of the position after the steps."""
    next_value, advantage = last_value, 0.0
    for at in range(len(steps) - 1, -1, -1):
        step = steps[at]
        discount = rule.gamma if step.outcome == RUNNING else 0.0
        surprise = step.reward + discount * next_value - step.value
        advantage = surprise + discount * rule.gae_lambda * advantage
        step.advantage, next_value = advantage, step.value
