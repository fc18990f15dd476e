"""What each of the three moves would leave in reach: the costly part of sensing.

On a plain board the pieces of the free tiles are counted without a flood fill. Their Euler number
is pieces less holes, and the holes are known: the body makes one, or none if it meets the rim.
"""

from typing import Annotated

import numpy as np

from players.game.board import words_of
from players.game.grid import MOVES, turned
from players.game.record import Array, Record
from players.game.regions import (
    Pending,
    arcs_around,
    euler_number,
    fill_from,
    holds_rim,
    touches,
)
from players.game.rules import GameState, body_tile, is_fatal, next_tile, tail_of
from players.game.tile_sets import WORDS, TileSet, first_tile, flip, holds
from players.jit.kernels import inlined, jitable

NO_REGION = -1
_NO_MOVE = -1
_ALL_FREE = MOVES  # the region of all free tiles, once the tail has moved on and the head has not


class Outlook(Record):
    """The board after each move, by move. All zero for a fatal one."""

    is_current: bool  # `look` has seen this position, and need not look again
    safe: Annotated[Array, np.uint8, MOVES]
    room: Annotated[Array, np.float64, MOVES]
    tail: Annotated[Array, np.uint8, MOVES]
    whole: Annotated[Array, np.uint8, MOVES]

    euler: int  # of the free tiles
    rim_free: bool

    # Moves that open on the same region share one fill: `region_of` says whose.
    region_of: Annotated[Array, np.int64, MOVES]
    region_sizes: Annotated[Array, np.int64, MOVES + 1]
    regions: Annotated[Array, np.uint64, (MOVES + 1, WORDS)]
    spare_region: TileSet
    pending: Pending


@jitable
def look(game: GameState, outlook: Outlook) -> None:
    if outlook.is_current:
        return
    outlook.is_current = True
    free = outlook.regions[_ALL_FREE]
    for word in words_of(game):
        free[word] = game.free[word]
    tail = tail_of(game)
    flip(free, tail)
    _survey(game, outlook, game.length - 1)
    eating_move = _NO_MOVE
    for move in range(MOVES):
        tile = next_tile(game, turned(game.heading, move))
        outlook.safe[move] = not is_fatal(game, tile)
        outlook.room[move] = 0
        outlook.tail[move] = outlook.whole[move] = False
        outlook.region_of[move] = NO_REGION
        if tile == game.fruit:
            eating_move = move
        elif outlook.safe[move]:
            _look_at(game, outlook, move, tile)
    if eating_move != _NO_MOVE:  # the tail stays
        flip(free, tail)
        _survey(game, outlook, game.length)
        _look_at(game, outlook, eating_move, game.fruit)


@jitable
@inlined
def _survey(game: GameState, outlook: Outlook, body_length: int) -> None:
    outlook.region_sizes[_ALL_FREE] = game.floor_count - body_length
    if game.is_plain:
        outlook.euler = euler_number(game, outlook.regions[_ALL_FREE])
        outlook.rim_free = holds_rim(game, outlook.regions[_ALL_FREE])


@jitable
def _look_at(game: GameState, outlook: Outlook, move: int, tile: int) -> None:
    eats = tile == game.fruit
    length = game.length + eats
    if game.is_plain and outlook.euler + (outlook.rim_free and length > 1) == 1:
        owner = _ALL_FREE
    else:
        owner = move if eats else _earlier_move_with(outlook, move, tile)
    region = outlook.regions[owner]
    if owner == move:
        outlook.region_sizes[move] = fill_from(
            game, outlook.regions[_ALL_FREE], tile, region, outlook.pending
        )
    outlook.region_of[move] = owner
    size, left_free = outlook.region_sizes[owner], outlook.region_sizes[_ALL_FREE] - 1
    outlook.room[move] = (size - 1) / left_free if left_free else 1.0
    outlook.tail[move] = length == 1 or touches(game, region, body_tile(game, length - 2))

    arcs = arcs_around(game, tile, game.clock + 1 - length)
    if game.is_plain:  # taking a tile adds one less than its arcs to the Euler number
        holes = outlook.rim_free and not holds(game.rim, tile)
        outlook.whole[move] = outlook.euler + arcs - 1 + holes <= 1
    else:
        outlook.whole[move] = _stays_whole(game, outlook, tile, size, arcs)


@jitable
def _stays_whole(game: GameState, outlook: Outlook, tile: int, region_size: int, arcs: int) -> bool:
    """Whether the free tiles are in one piece once the head has taken `tile`."""
    free, free_count = outlook.regions[_ALL_FREE], outlook.region_sizes[_ALL_FREE]
    if 1 < region_size < free_count:
        return False
    if region_size == free_count and arcs <= 1:
        return True
    flip(free, tile)
    piece = fill_from(game, free, first_tile(free), outlook.spare_region, outlook.pending)
    flip(free, tile)
    return bool(piece == free_count - 1)


@jitable
def _earlier_move_with(outlook: Outlook, move: int, tile: int) -> int:
    """An earlier move whose fill already covers `tile`; else `move` itself."""
    for earlier in range(move):
        if outlook.region_of[earlier] == earlier and holds(outlook.regions[earlier], tile):
            return earlier
    return move
