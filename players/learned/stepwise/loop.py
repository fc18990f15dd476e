"""The compiled loop in which a stepwise learner plays, explores and is rewarded."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeAlias

import numpy as np

from players.game.chance import draw_below, draw_fraction, training_seed
from players.game.record import Array, Record
from players.game.rules import RUNNING, WON, GameState, restart
from players.jit.kernels import jitable, kernel, specialised
from players.learned.rewards import Rewards, rewarded_step
from players.senses.sense_set import Senses, SenseSet, sense

NO_MOVE = -1


class LoopState(Record):
    """A run's settings and counters. Each random draw is a function of a stream and a counter."""

    game_stream: int
    explore_stream: int
    learning_rate: float
    gamma: float
    epsilon_decay: float
    epsilon_floor: float
    rewards: Rewards

    steps: int
    games: int
    epsilon: float
    diverged: bool

    # Tallies since the last point of the history.
    endings: Annotated[Array, np.int64, 4]  # won, wall, body, stalled
    fruit: int  # in the games that ended
    errors: int
    loss: float  # the sum of those errors, squared


StepKernel: TypeAlias = Callable[[GameState, Senses, LoopState, Any, int], int]


def notice(senses: Senses, loop: LoopState, agent: Any) -> None:
    """Take in the position after `loop.steps` steps. A learner supplies this and the next two."""
    raise NotImplementedError


def best_move(loop: LoopState, agent: Any) -> int:
    """The move of the highest value in the position last noticed."""
    raise NotImplementedError


def learn(loop: LoopState, agent: Any, move: int, reward: float, ended: bool) -> None:
    """Learn from the step between the last two positions noticed."""
    raise NotImplementedError


def take_steps(game: GameState, senses: Senses, loop: LoopState, agent: Any, steps: int) -> int:
    seed = training_seed(loop.game_stream, loop.games)
    sense(game, senses)
    notice(senses, loop, agent)
    for taken in range(steps):
        if loop.diverged:
            return taken
        move = random_move(loop)
        if move == NO_MOVE:
            move = best_move(loop, agent)
        reward = rewarded_step(game, senses, loop.rewards, move, seed)
        ended = game.outcome != RUNNING
        if ended:
            _count_game(game, loop)
            seed = training_seed(loop.game_stream, loop.games)
            restart(game, seed)
        loop.steps += 1
        sense(game, senses)
        notice(senses, loop, agent)
        learn(loop, agent, move, reward, ended)
    return steps


@jitable
def random_move(loop: LoopState) -> int:
    """The next step's move if it explores, else `NO_MOVE`."""
    if draw_fraction(loop.explore_stream, 2 * loop.steps) < loop.epsilon:
        return draw_below(loop.explore_stream, 2 * loop.steps + 1, 3)
    return NO_MOVE


@jitable
def _count_game(game: GameState, loop: LoopState) -> None:
    loop.games += 1
    loop.endings[game.outcome - WON] += 1
    loop.fruit += game.score
    loop.epsilon = max(loop.epsilon_floor, loop.epsilon * loop.epsilon_decay)


@cache
def step_kernel(
    notice: Callable[[Senses, LoopState, Any], None],
    best_move: Callable[[LoopState, Any], int],
    learn: Callable[[LoopState, Any, int, float, bool], None],
    senses: SenseSet,
    rewarded_step: Callable[[GameState, Senses, Rewards, int, int], float] = rewarded_step,
) -> StepKernel:
    """`take_steps` for a learner made of these `jitable` functions."""
    parts = {"notice": notice, "best_move": best_move, "learn": learn}
    return kernel(specialised(take_steps, sense=senses.sense, rewarded_step=rewarded_step, **parts))
