"""Shows on the board what a move leaves in reach."""

import numpy as np

from players.game.board import neighbour
from players.game.grid import MOVE_NAMES, MOVES, turned
from players.game.overlay import Overlay, Shape
from players.game.record import Array
from players.game.regions import fill_from
from players.game.rules import GameState, tail_of
from players.game.tile_sets import flip, holds, tiles_in
from players.jit.kernels import kernel
from players.senses.outlook import NO_REGION
from players.senses.sense_set import Senses
from players.senses.showing import SIDES, lit, tile_after

_fill_from = kernel(fill_from)


def _fatal(game: GameState, move: int) -> list[Overlay]:
    return lit(game, f"fatal {SIDES[move]}", [tile_after(game, move)])


def _free_after(game: GameState, move: int) -> Array:
    free, tile = game.free.copy(), tile_after(game, move)
    if tile != game.fruit:
        flip(free, tail_of(game))
    flip(free, tile)
    return free


def show_room(game: GameState, senses: Senses, move: int) -> list[Overlay]:
    owner, name = senses.outlook.region_of[move], MOVE_NAMES[move]
    if owner == NO_REGION:
        return _fatal(game, move)
    region = senses.outlook.regions[owner]
    return [
        Overlay(Shape.AREA, f"in reach after {name}", tiles_in(region & game.floor)),
        Overlay(
            Shape.WARNING, f"cut off after {name}", tiles_in(_free_after(game, move) & ~region)
        ),
    ]


def show_tail(game: GameState, senses: Senses, move: int) -> list[Overlay]:
    return show_room(game, senses, move)[:1] + lit(game, "its tail", [tail_of(game)])


def show_pieces(game: GameState, senses: Senses, move: int) -> list[Overlay]:
    """The largest piece of the free tiles, and all the others."""
    if not senses.outlook.safe[move]:
        return _fatal(game, move)
    free = _free_after(game, move)
    rest, largest, most = free.copy(), np.zeros_like(free), 0
    while len(tiles := tiles_in(rest)) > most:
        piece = np.zeros_like(free)
        size = _fill_from(game, rest, int(tiles[0]), piece, senses.outlook.pending)
        largest, most = (piece, size) if size > most else (largest, most)
        rest &= ~piece
    return [
        Overlay(Shape.AREA, "in one piece", tiles_in(largest)),
        Overlay(Shape.WARNING, f"cut off after {MOVE_NAMES[move]}", tiles_in(free & ~largest)),
    ]


def show_beyond(game: GameState, senses: Senses, move: int) -> list[Overlay]:
    """The three tiles that the head could go on to."""
    if not senses.outlook.safe[move]:
        return _fatal(game, move)
    direction, tile = turned(game.heading, move), tile_after(game, move)
    beyond = [neighbour(game, tile, turned(direction, onward)) for onward in range(MOVES)]
    free = _free_after(game, move)
    clear = [each for each in beyond if holds(free, each)]
    return [
        Overlay(Shape.AREA, "open beyond", np.array(clear, np.int64)),
        *lit(game, "blocked beyond", (each for each in beyond if each not in clear)),
    ]
