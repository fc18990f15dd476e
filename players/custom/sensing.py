"""A built-in sense set, applied to a view."""

import threading
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from players.custom.seeding import kept_chance
from players.custom.view import View
from players.game.grid import DIRECTION_NAMES, UP, Point, point_of
from players.game.record import Array, wide
from players.game.rules import lay_snake, new_game
from players.game.setup import Setup
from players.game.tile_sets import tiles_in
from players.jit.kernels import kernel, specialised
from players.senses.sense_set import SenseSet, copy_values, sense
from players.system.errors import InputError

_BOARDS_KEPT = 8
_one_thread = threading.Lock()  # the games and eyes below are shared


class _Scratch(NamedTuple):
    """A game in which any position on one board can be laid."""

    games: Array
    floor: dict[Point, int]  # each point's tile
    stall_limit: int  # for a view that has none


_scratches: dict[tuple[object, ...], _Scratch] = {}


def sensed(view: View, senses: SenseSet) -> list[float]:
    """All zeros once no move can follow, as in Gymnasium."""
    values = np.zeros(len(senses.inputs))
    if view.outcome in ("unfinished", "stalled"):
        scratch = _scratch_for(view)
        tiles = [scratch.floor.get(point, 0) for point in (view.fruit, *view.body)]
        if (
            0 in tiles
            or not 1 < len(tiles) == len(set(tiles))
            or view.heading not in DIRECTION_NAMES
        ):
            raise InputError("No game can look like this view: check its body, fruit and heading.")
        heading, limit = (
            DIRECTION_NAMES.index(view.heading),
            view.stall_limit or scratch.stall_limit,
        )
        run, eyes = _kernel_and_eyes(senses)
        with _one_thread:
            run(scratch.games, eyes, np.array(tiles), heading, view.hunger, limit, values)
    return values.tolist()


def _scratch_for(view: View) -> _Scratch:
    board = view.width, view.height, view.wrap, frozenset(view.walls)
    scratch = _scratches.get(board)
    # A maze's floor is what the head can reach, so a head elsewhere needs another.
    if scratch is None or view.body[0] not in scratch.floor:
        walls = tuple(sorted(view.walls))
        game = new_game(Setup("classic", *board[:3], walls, view.body[0] if walls else None), 0)
        floor = {point_of(tile): tile for tile in tiles_in(game.floor).tolist()}
        if len(_scratches) >= _BOARDS_KEPT:
            _scratches.clear()
        scratch = _scratches[board] = _Scratch(game.as_table(), floor, int(game.stall_moves))
    return scratch


def _sense_position(
    games: Array, eyes: Array, tiles: Array, heading: int, hunger: int, limit: int, values: Array
) -> None:
    """`tiles` are the fruit's, and then the body's."""
    game = games[0]
    lay_snake(game, tiles[1:], heading, wide(tiles[0]))
    game.hunger, game.stall_moves = hunger, limit
    sense(game, eyes[0])
    copy_values(eyes[0], values)


@cache
def _kernel_and_eyes(senses: SenseSet) -> tuple[Callable[..., None], Array]:
    run = kernel(specialised(_sense_position, sense=senses.sense))
    game, eyes = new_game(Setup(), 0), senses.new_senses().as_table()
    tiles, values = np.array([game.fruit, game.head]), np.zeros(len(senses.inputs))
    with kept_chance():  # compiling makes draws, which must not shift the user's own
        run(game.as_table(), eyes, tiles, UP, 0, 1, values)
    return run, eyes
