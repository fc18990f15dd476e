"""One-way streets that suit odd sides too, and the shortest way along them to the fruit.

They are the planner's streets. A snake that keeps to them always has a way on: a tile's two exits
are shared with just one other tile, so the body can have taken only one of them.

An odd last column or row hangs on the 2x2 blocks beside it as forced detours. With two odd sides
the far corner and the tile diagonally inside it are twins: a lap passes through one or the other.
"""

from typing import Annotated

import numpy as np

from players.game.board import Board, neighbour
from players.game.grid import (
    DOWN,
    GRID,
    LEFT,
    MAX_TILES,
    MOVES,
    NO_TILE,
    RIGHT,
    UP,
    follows_lane,
    opposite,
    tile_at,
    turned,
    x_of,
    y_of,
)
from players.game.record import Array, Record, wide
from players.game.rules import WALL_STAMP, GameState, is_fatal, is_free, next_tile, tail_of
from players.jit.kernels import jitable


class StreetMap(Record):
    """What `survey` found, by move. It serves one board, and keeps a search for the next move."""

    is_surveyed: bool
    in_lane: Annotated[Array, np.uint8, MOVES]
    on_route: Annotated[Array, np.uint8, MOVES]

    # A breadth-first search back from the fruit, which has gone only as far as was needed.
    found: int
    expanded: int
    queue: Annotated[Array, np.int16, MAX_TILES]
    route_tiles: Annotated[Array, np.int16, GRID]  # from each tile, both ends counted; 0 if unknown


@jitable
def follows_street(board: Board, tile: int, direction: int) -> bool:
    """Whether leaving `tile` this way obeys the streets. With walls, they are the plain lanes."""
    if (board.width | board.height) & 1 and not board.has_walls:
        x, y = x_of(tile), y_of(tile)
        odd_column = board.width - 1 if board.width & 1 else -1
        odd_row = board.height - 1 if board.height & 1 else -1
        if x == odd_column:
            return direction == (UP if y & 1 or y == odd_row else LEFT)
        if y == odd_row:
            to_corner = x + 1 == odd_column and direction == RIGHT
            return to_corner or direction == (UP if x & 1 else RIGHT)
        if x + 1 == odd_column and y & 1:
            return direction == RIGHT
        if y + 1 == odd_row and not x & 1:
            return direction == DOWN
        if (x == 0 < odd_column and direction == LEFT) or (y == 0 < odd_row and direction == UP):
            return False  # where the board wraps, this would cut into a detour
    return follows_lane(tile, direction)


@jitable
def survey(game: GameState, streets: StreetMap) -> None:
    streets.is_surveyed = True
    from_head, must_wait = _search_to_head(game, streets), _fruit_must_wait(game)
    for move in range(MOVES):
        direction = turned(game.heading, move)
        tile = next_tile(game, direction)
        in_lane = follows_street(game, game.head, direction) and not is_fatal(game, tile)
        if must_wait:  # on the heels of its tail, it would find the twin taken on every lap
            in_lane &= tile != game.fruit
            on_route = tile != tail_of(game)
        else:
            on_route = 0 < streets.route_tiles[tile] < from_head
        streets.in_lane[move], streets.on_route[move] = in_lane, in_lane and on_route


def route_from_head(game: GameState, streets: StreetMap) -> Array:
    """The tiles of one shortest route, once `survey` has seen this position."""
    route, tile = [], int(game.head)
    for left in range(streets.route_tiles[tile] - 1, 0, -1):
        exits = (neighbour(game, tile, way) for way in range(4) if follows_street(game, tile, way))
        tile = next(int(each) for each in exits if streets.route_tiles[each] == left)
        route.append(tile)
    return np.array(route, np.int64)


@jitable
def _fruit_must_wait(game: GameState) -> bool:
    """Whether the body lies on the twin of the fruit's tile, and so blocks the way out of it."""
    if game.has_walls or not game.width & game.height & 1 or game.length + 1 >= game.floor_count:
        return False
    corner = tile_at(game.width - 1, game.height - 1)
    inside = tile_at(game.width - 2, game.height - 2)
    return game.fruit in (corner, inside) and not is_free(game, corner + inside - game.fruit)


@jitable
def _search_to_head(game: GameState, streets: StreetMap) -> int:
    """The tiles on the shortest route from the head, through the body; 0 if there is no route."""
    queue, route_tiles = streets.queue, streets.route_tiles
    if game.fruit == NO_TILE:
        return 0
    if queue[0] != game.fruit:
        for place in range(streets.found):
            route_tiles[queue[place]] = 0
        queue[0], route_tiles[game.fruit] = game.fruit, 1
        streets.found, streets.expanded = 1, 0
    while not route_tiles[game.head] and streets.expanded < streets.found:
        tile = wide(queue[streets.expanded])
        streets.expanded += 1
        for direction in range(4):
            before = neighbour(game, tile, opposite(direction))
            is_new = not route_tiles[before] and game.entered[before] != WALL_STAMP
            if is_new and follows_street(game, before, direction):
                queue[streets.found], route_tiles[before] = before, route_tiles[tile] + 1
                streets.found += 1
    return wide(route_tiles[game.head])
