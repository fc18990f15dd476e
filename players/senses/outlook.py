"""What each of the three moves would leave in reach: the costly part of sensing.

Counting the pieces of the free tiles needs no flood fill. Pieces less holes can be summed row by
row, and the holes are known: the body is in one piece, so it makes one, or none if it meets a wall.
"""

from typing import Annotated

import numpy as np

from players.game.grid import neighbour, turned, x_of, y_of
from players.game.record import Array, Record
from players.game.rules import Game, body_tile, moves_until_free, tail_of
from players.game.setup import MAX_SIDE
from players.jit.kernels import jitable
from players.senses.regions import (
    arcs_around,
    fill_from,
    flip,
    holds,
    holds_rim,
    pieces_less_holes,
    touches,
)

NO_REGION = -1
_NO_MOVE = -1


class Outlook(Record):
    """The board after each move, by move. All zero for a fatal one."""

    safe: Annotated[Array, np.uint8, 3]
    room: Annotated[Array, np.float64, 3]
    tail: Annotated[Array, np.uint8, 3]
    whole: Annotated[Array, np.uint8, 3]

    # Moves that open on the same region share one fill: `region_of` says whose.
    region_of: Annotated[Array, np.int64, 3]
    regions: Annotated[Array, np.uint64, (3, MAX_SIDE)]
    region_sizes: Annotated[Array, np.int64, 3]
    free: Annotated[Array, np.uint64, MAX_SIDE]

    # The free tiles once the tail has moved on, before the head has.
    free_count: int
    euler: int  # pieces less holes
    rim_free: bool


@jitable
def look(game: Game, outlook: Outlook) -> None:
    for y in range(game.height):
        outlook.free[y] = game.free_rows[y]
    tail = tail_of(game)
    flip(outlook.free, tail)
    _survey(game, outlook, game.length - 1)
    eating_move = _NO_MOVE
    for move in range(3):
        tile = neighbour(game.head, turned(game.heading, move))
        outlook.safe[move] = moves_until_free(game, tile) <= 1
        outlook.room[move] = 0
        outlook.tail[move] = outlook.whole[move] = False
        outlook.region_of[move] = NO_REGION
        if tile == game.fruit:
            eating_move = move
        elif outlook.safe[move]:
            _look_at(game, outlook, move, tile, False)
    if eating_move != _NO_MOVE:  # the tail stays
        flip(outlook.free, tail)
        _survey(game, outlook, game.length)
        _look_at(game, outlook, eating_move, game.fruit, True)
        flip(outlook.free, tail)


@jitable
def _survey(game: Game, outlook: Outlook, body_length: int) -> None:
    outlook.free_count = game.tiles - body_length
    outlook.euler = pieces_less_holes(outlook.free, game.height)
    outlook.rim_free = holds_rim(outlook.free, game.width, game.height)


@jitable
def _look_at(game: Game, outlook: Outlook, move: int, tile: int, eats: bool) -> None:
    length = game.length + eats
    pieces = outlook.euler + (outlook.rim_free and length > 1)  # before the head has moved
    stays_inland = outlook.rim_free and not _on_rim(game, tile)
    arcs = arcs_around(game, tile, game.clock + 1 - length)
    outlook.whole[move] = outlook.euler + arcs - 1 + stays_inland <= 1

    owner = move if eats else _earlier_move_with(outlook, move, tile)
    region = outlook.regions[owner]
    if owner == move and pieces == 1:
        outlook.region_sizes[move] = outlook.free_count
        for y in range(game.height):
            region[y] = outlook.free[y]
    elif owner == move:
        outlook.region_sizes[move] = fill_from(outlook.free, game.height, tile, region)
    outlook.region_of[move] = owner
    left_free = game.tiles - length
    outlook.room[move] = (outlook.region_sizes[owner] - 1) / left_free if left_free else 1.0
    outlook.tail[move] = length == 1 or touches(region, game.height, body_tile(game, length - 2))


@jitable
def _on_rim(game: Game, tile: int) -> bool:
    return not (0 < x_of(tile) < game.width - 1 and 0 < y_of(tile) < game.height - 1)


@jitable
def _earlier_move_with(outlook: Outlook, move: int, tile: int) -> int:
    """An earlier move whose fill already covers `tile`; else `move` itself."""
    for earlier in range(move):
        if outlook.region_of[earlier] == earlier and holds(outlook.regions[earlier], tile):
            return earlier
    return move
