"""Computes the inputs of each sense set, in the order that `sets` names them."""

from collections.abc import Iterable
from typing import Annotated

import numpy as np

from players.game.grid import distance, follows_lane, neighbour, turned
from players.game.record import Array, Record
from players.game.rules import Game, stall_limit
from players.jit.kernels import jitable
from players.senses.nearby import sense_basic, sense_window
from players.senses.outlook import Outlook, look
from players.senses.sets import BASIC, BASIC_AND_WINDOW, LANES, MAX_INPUTS, SenseSet

# The places of the `open` and `lanes` inputs: within each move's five, then after all of those.
_PER_MOVE = 5
_ROOM, _TAIL, _NEARER, _BLOCKED_OR_LANE, _WHOLE = range(_PER_MOVE)
_LENGTH, _HUNGER, _DISTANCE = range(3 * _PER_MOVE, 3 * _PER_MOVE + 3)


class Senses(Record):
    """One learner's eyes: `sense` leaves the inputs in `values[:count]`."""

    code: int
    count: int
    values: Annotated[Array, np.float64, MAX_INPUTS]
    off_count: int
    off: Annotated[Array, np.int64, MAX_INPUTS]  # positions of inputs that are held at 0
    outlook: Outlook


def new_senses(sense_set: SenseSet, off: Iterable[str] = ()) -> Senses:
    senses = Senses.blank()
    senses.code, senses.count = sense_set.code, len(sense_set.inputs)
    switched_off = sense_set.matching(off)
    senses.off_count = len(switched_off)
    senses.off[: len(switched_off)] = switched_off
    return senses


@jitable
def sense(game: Game, senses: Senses) -> None:
    if senses.code != BASIC:
        look(game, senses.outlook)
    if senses.code in (BASIC, BASIC_AND_WINDOW):
        sense_basic(game, senses.values)
        if senses.code == BASIC_AND_WINDOW:
            sense_window(game, senses.outlook, senses.values)
    else:
        _sense_reach(game, senses)
    _switch_off(senses)


@jitable
def sense_basic_set(game: Game, senses: Senses) -> None:
    """`sense` for a learner that has no other set. With no flood fill, it compiles far sooner."""
    sense_basic(game, senses.values)
    _switch_off(senses)


@jitable
def _switch_off(senses: Senses) -> None:
    for index in range(senses.off_count):
        senses.values[senses.off[index]] = 0


@jitable
def _sense_reach(game: Game, senses: Senses) -> None:
    """The `open` and `lanes` sets."""
    outlook, values = senses.outlook, senses.values
    away = distance(game.head, game.fruit)
    for move in range(3):
        direction = turned(game.heading, move)
        tile = neighbour(game.head, direction)
        nearer = blocked_or_lane = 0.0
        if outlook.safe[move]:
            nearer = 1.0 if distance(tile, game.fruit) < away else 0.0
            if senses.code == LANES:
                blocked_or_lane = 1.0 if follows_lane(game.head, direction) else 0.0
            else:
                blocked_or_lane = _blocked_beyond(game, tile, direction) / 3
        first = move * _PER_MOVE
        values[first + _ROOM] = outlook.room[move]
        values[first + _TAIL] = outlook.tail[move]
        values[first + _NEARER] = nearer
        values[first + _BLOCKED_OR_LANE] = blocked_or_lane
        values[first + _WHOLE] = outlook.whole[move]
    values[_LENGTH] = game.length / game.tiles
    values[_HUNGER] = min(1.0, game.hunger / stall_limit(game))
    values[_DISTANCE] = away / (game.width + game.height - 2)


@jitable
def _blocked_beyond(game: Game, tile: int, direction: int) -> int:
    """How many of the three onward tiles are wall or body, once the head is on `tile`."""
    open_through = game.clock - game.length + (tile != game.fruit)
    blocked = 0
    for move in range(3):
        blocked += game.entered[neighbour(tile, turned(direction, move))] > open_through
    return blocked
