"""What each of the three moves would leave in reach: the costly part of every sense set."""

from typing import Annotated

import numpy as np

from players.compiled import jitable
from players.game.grid import neighbour, turned
from players.game.record import Array, Record
from players.game.rules import Game, body_tile, moves_until_free, tail_of
from players.game.setup import MAX_SIDE
from players.senses.regions import fill_from, flip, holds, is_one_piece, may_split, touches

NO_REGION = -1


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
    scratch: Annotated[Array, np.uint64, MAX_SIDE]


@jitable
def look(game: Game, outlook: Outlook) -> None:
    for y in range(game.height):
        outlook.free[y] = game.free_rows[y]
    tail = tail_of(game)
    flip(outlook.free, tail)
    for move in range(3):
        tile = neighbour(game.head, turned(game.heading, move))
        outlook.safe[move] = moves_until_free(game, tile) <= 1
        if not outlook.safe[move]:
            outlook.room[move] = 0
            outlook.tail[move] = outlook.whole[move] = False
            outlook.region_of[move] = NO_REGION
            continue
        eats = tile == game.fruit
        if eats:  # the tail stays
            flip(outlook.free, tail)
        _look_at(game, outlook, move, tile, eats)
        if eats:
            flip(outlook.free, tail)


@jitable
def _look_at(game: Game, outlook: Outlook, move: int, tile: int, eats: bool) -> None:
    owner = move if eats else _earlier_move_with(game, outlook, move, tile)
    region = outlook.regions[owner]
    if owner == move:
        outlook.region_sizes[move] = fill_from(outlook.free, game.height, tile, region)
    outlook.region_of[move] = owner
    length = game.length + eats
    left_free = game.tiles - length
    in_reach = outlook.region_sizes[owner] - 1
    outlook.room[move] = in_reach / left_free if left_free else 1.0
    outlook.tail[move] = length == 1 or touches(region, game.height, body_tile(game, length - 2))

    if 0 < in_reach < left_free:
        outlook.whole[move] = False
    elif in_reach and not may_split(game, tile, game.clock + 1 - length):
        outlook.whole[move] = True
    else:
        flip(outlook.free, tile)
        outlook.whole[move] = is_one_piece(outlook.free, game.height, left_free, outlook.scratch)
        flip(outlook.free, tile)


@jitable
def _earlier_move_with(game: Game, outlook: Outlook, move: int, tile: int) -> int:
    """An earlier move whose fill already covers `tile`; else `move` itself."""
    for earlier in range(move):
        ate = neighbour(game.head, turned(game.heading, earlier)) == game.fruit
        if (
            outlook.region_of[earlier] == earlier
            and not ate
            and holds(outlook.regions[earlier], tile)
        ):
            return earlier
    return move
