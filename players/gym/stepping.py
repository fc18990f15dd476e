"""The compiled step of one game, and of many."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from players.game.record import Array
from players.game.rules import RUNNING, STALLED, GameState, restart
from players.gym.planes import PLANES, draw_planes
from players.jit.kernels import inlined, kernel, specialised
from players.learned.rewards import Rewards, rewarded_step
from players.senses.sense_set import Senses, copy_values, sense
from players.senses.sets import senses_named

NEW_GAME, NO_MOVE = -1, -2  # in place of a move


@inlined
def _observe(game: GameState, senses: Senses, seen: Array) -> None:
    sense(game, senses)
    copy_values(senses, seen)


@inlined
def _advance(
    game: GameState, senses: Senses, rewards: Rewards, move: int, seed: int, seen: Array
) -> float:
    """It sees all zeros once no move can follow. A stalled snake could go on, so it still sees."""
    reward = 0.0
    if move == NEW_GAME:
        restart(game, seed)
    elif move != NO_MOVE:
        reward = rewarded_step(game, senses, rewards, move, seed)
    if game.outcome == RUNNING or game.outcome == STALLED:
        _observe(game, senses, seen)
    else:
        for at in range(len(seen)):
            seen[at] = 0
    return reward


def _advance_one(
    games: Array, eyes: Array, rewards: Array, move: int, seed: int, seen: Array
) -> tuple[int, int, float]:
    """Returns the score, the outcome and the reward."""
    game = games[0]
    reward = _advance(game, eyes[0], rewards[0], move, seed, seen)
    return game.score, game.outcome, reward


def _advance_all(
    games: Array,
    eyes: Array,
    rewards: Array,
    moves: Array,
    seeds: Array,
    seen: Array,
    paid: Array,
    scores: Array,
    outcomes: Array,
) -> None:
    for at in range(len(games)):
        game = games[at]
        paid[at] = _advance(game, eyes[0], rewards[0], moves[at], seeds[at], seen[at])
        scores[at], outcomes[at] = game.score, game.outcome


class Steppers(NamedTuple):
    one: Callable[..., tuple[int, int, float]]
    all: Callable[..., None]


@cache
def steppers(senses: str) -> Steppers:
    if senses == PLANES:
        observe = draw_planes
    else:
        observe = specialised(_observe, sense=senses_named(senses).sense)
    advance = specialised(_advance, _observe=observe)
    return Steppers(
        kernel(specialised(_advance_one, _advance=advance)),
        kernel(specialised(_advance_all, _advance=advance)),
    )
