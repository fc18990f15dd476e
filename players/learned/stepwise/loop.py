"""The compiled loop in which a stepwise learner plays, explores and is rewarded."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeAlias

import numpy as np

from players.game.chance import draw_below, draw_fraction, training_seed
from players.game.grid import turned
from players.game.record import Array, Record
from players.game.rules import RUNNING, WON, Game, restart, step
from players.jit.kernels import jitable, kernel, specialised
from players.senses.sense_set import Senses, SenseSet, sense

NO_MOVE = -1


class Run(Record):
    """A run's settings and counters. Each random draw is a function of a stream and a counter."""

    game_stream: int
    explore_stream: int
    learning_rate: float
    gamma: float
    epsilon_decay: float
    epsilon_floor: float
    fruit_reward: float
    crash_cost: float

    steps: int
    games: int
    epsilon: float
    diverged: bool

    # Tallies since the last point of the history.
    endings: Annotated[Array, np.int64, 4]  # won, wall, body, stalled
    fruit: int  # in the games that ended
    errors: int
    loss: float  # the sum of those errors, squared


StepKernel: TypeAlias = Callable[[Game, Senses, Run, Any, int], int]


def notice(game: Game, senses: Senses, run: Run, mind: Any) -> None:
    """Take in the position after `run.steps` steps. Each learner supplies this and the next two."""
    raise NotImplementedError


def best_move(run: Run, mind: Any) -> int:
    """The move of the highest value in the position last noticed."""
    raise NotImplementedError


def learn(run: Run, mind: Any, move: int, reward: float, ended: bool) -> None:
    """Learn from the step between the last two positions noticed."""
    raise NotImplementedError


def take_steps(game: Game, senses: Senses, run: Run, mind: Any, steps: int) -> int:
    seed = training_seed(run.game_stream, run.games)
    sense(game, senses)
    notice(game, senses, run, mind)
    for taken in range(steps):
        if run.diverged:
            return taken
        move = random_move(run)
        if move == NO_MOVE:
            move = best_move(run, mind)
        score = game.score
        step(game, turned(game.heading, move), seed)
        reward = run.fruit_reward * (game.score - score)
        ended = game.outcome != RUNNING
        if ended:
            if game.outcome != WON:
                reward = -run.crash_cost
            _count_game(game, run)
            seed = training_seed(run.game_stream, run.games)
            restart(game, seed)
        run.steps += 1
        sense(game, senses)
        notice(game, senses, run, mind)
        learn(run, mind, move, reward, ended)
    return steps


@jitable
def random_move(run: Run) -> int:
    """The next step's move if it explores, else `NO_MOVE`."""
    if draw_fraction(run.explore_stream, 2 * run.steps) < run.epsilon:
        return draw_below(run.explore_stream, 2 * run.steps + 1, 3)
    return NO_MOVE


@jitable
def _count_game(game: Game, run: Run) -> None:
    run.games += 1
    run.endings[game.outcome - WON] += 1
    run.fruit += game.score
    run.epsilon = max(run.epsilon_floor, run.epsilon * run.epsilon_decay)


@cache
def step_kernel(
    notice: Callable[[Game, Senses, Run, Any], None],
    best_move: Callable[[Run, Any], int],
    learn: Callable[[Run, Any, int, float, bool], None],
    senses: SenseSet,
) -> StepKernel:
    """`take_steps` for a learner made of these `jitable` functions."""
    return kernel(
        specialised(take_steps, notice=notice, best_move=best_move, learn=learn, sense=senses.sense)
    )
