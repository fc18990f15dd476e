"""The searches that hand-written players share.

Each takes `open_in`: tiles that the body will have left within that many moves count as open.
"""

from typing import Annotated

import numpy as np

from players.game.board import neighbour, open_distance
from players.game.grid import GRID, MAX_TILES, NO_TILE
from players.game.overlay import Overlay, Shape
from players.game.record import Array, Record, wide
from players.game.rules import GameState, fruit_distance, moves_until_free
from players.jit.kernels import jitable

NO_ROUTE = 0


class Search(Record):
    """Working space for one search at a time, and the last route found."""

    mark: int  # a tile belongs to this search if its `marks` equals this, so nothing is cleared
    marks: Annotated[Array, np.int64, GRID]
    steps: Annotated[Array, np.int16, GRID]  # from the start
    came_from: Annotated[Array, np.int16, GRID]
    searched_count: int
    searched: Annotated[Array, np.int16, MAX_TILES]  # in order; also the breadth-first queue
    pending: Annotated[Array, np.int16, (3, MAX_TILES)]  # the stacks of `a_star`
    route_length: int
    route: Annotated[Array, np.int16, MAX_TILES]  # without the start, with the goal


@jitable
def start_search(search: Search) -> None:
    search.mark += 1
    search.searched_count = 0


@jitable
def is_marked(search: Search, tile: int) -> bool:
    return bool(search.marks[tile] == search.mark)


@jitable
def shut(search: Search, tile: int) -> None:
    """Keep the search that was just started off this tile."""
    search.marks[tile] = search.mark
    search.steps[tile] = 0


@jitable
def is_open(game: GameState, search: Search, tile: int, direction: int, open_in: int) -> bool:
    """Whether a search may step from `tile` this way. `breadth_first` can be given another rule."""
    return moves_until_free(game, neighbour(game, tile, direction)) <= open_in


@jitable
def breadth_first(game: GameState, search: Search, start: int, goal: int, open_in: int) -> bool:
    """Spread out from `start` until `goal` is met; with `NO_TILE`, over all that is in reach."""
    shut(search, start)
    search.searched[0] = start
    taken, queued = 0, 1
    found = False
    while taken < queued and not found:
        tile = wide(search.searched[taken])
        taken += 1
        for direction in range(4):
            beside = neighbour(game, tile, direction)
            if is_open(game, search, tile, direction, open_in) and not is_marked(search, beside):
                search.marks[beside] = search.mark
                search.steps[beside] = search.steps[tile] + 1
                search.came_from[beside] = tile
                search.searched[queued] = beside
                queued += 1
                found |= beside == goal
    search.searched_count = taken
    return found


@jitable
def a_star(game: GameState, search: Search, start: int, goal: int, open_in: int) -> bool:
    """Find a shortest route, trying first the tiles that promise the shortest.

    A step adds from 0 to 2 to a tile's promised length, so three stacks do the work of a heap. The
    goal may be a body tile.
    """
    shut(search, start)
    now, soon, later = 0, 1, 2
    search.pending[now, 0] = start
    now_count, soon_count, later_count = 1, 0, 0
    promise = _estimate(game, start, goal)
    while now_count + soon_count + later_count:
        if not now_count:
            now, soon, later = soon, later, now
            now_count, soon_count, later_count = soon_count, later_count, 0
            promise += 1
            continue
        now_count -= 1
        tile = wide(search.pending[now, now_count])
        away, steps = _estimate(game, tile, goal), search.steps[tile] + 1
        if steps - 1 + away < promise:  # a shorter way here was found and searched since
            continue
        search.searched[search.searched_count] = tile
        search.searched_count += 1
        for direction in range(4):
            beside = neighbour(game, tile, direction)
            if beside != goal and moves_until_free(game, beside) > open_in:
                continue
            if is_marked(search, beside) and search.steps[beside] <= steps:
                continue
            search.marks[beside] = search.mark
            search.steps[beside] = steps
            search.came_from[beside] = tile
            if beside == goal:
                return True
            beside_away = _estimate(game, beside, goal)
            if beside_away < away:
                search.pending[now, now_count] = beside
                now_count += 1
            elif beside_away == away:  # only round a board that wraps and has an odd side
                search.pending[soon, soon_count] = beside
                soon_count += 1
            else:
                search.pending[later, later_count] = beside
                later_count += 1
    return False


@jitable
def _estimate(game: GameState, tile: int, goal: int) -> int:
    """Never more than the moves from `tile` to the goal."""
    return fruit_distance(game, tile) if goal == game.fruit else open_distance(game, tile, goal)


@jitable
def trace_route(search: Search, goal: int) -> None:
    """Keep the route to a goal that the last search found."""
    search.route_length = search.steps[goal]
    tile = goal
    for index in range(search.route_length - 1, -1, -1):
        search.route[index] = tile
        tile = search.came_from[tile]


@jitable
def route_to_fruit(game: GameState, search: Search) -> bool:
    """Keep a shortest route through the board as it is, if there is one."""
    search.route_length = NO_ROUTE
    start_search(search)
    if not a_star(game, search, game.head, game.fruit, 0):
        return False
    trace_route(search, game.fruit)
    return True


@jitable
def stretch(game: GameState, search: Search, onward: Array, start: int, end: int) -> int:
    """Add sideways detours over free tiles to a route until none fits. Returns the tiles added.

    `onward` leads from each tile of the route to the next.
    """
    start_search(search)
    tile = start
    while tile != end:
        shut(search, tile)
        tile = onward[tile]
    shut(search, end)
    added, tile = 0, start
    while True:
        following = onward[tile]
        aside, rejoin = _room_beside(game, search, tile, following)
        if aside != NO_TILE:
            onward[tile], onward[aside], onward[rejoin] = aside, rejoin, following
            shut(search, aside)
            shut(search, rejoin)
            added += 2
        elif following == end:
            return added
        else:
            tile = following


@jitable
def _room_beside(game: GameState, search: Search, tile: int, following: int) -> tuple[int, int]:
    """A free tile beside `tile`, and its free twin on the same side of `following`."""
    for direction in range(4):
        aside, rejoin = neighbour(game, tile, direction), neighbour(game, following, direction)
        if is_marked(search, aside) or is_marked(search, rejoin):
            continue
        if moves_until_free(game, aside) <= 0 and moves_until_free(game, rejoin) <= 0:
            return aside, rejoin
    return NO_TILE, NO_TILE


@jitable
def link_route(search: Search, onward: Array, start: int) -> None:
    """Write the kept route into `onward`, ready to be stretched."""
    tile = start
    for index in range(search.route_length):
        onward[tile] = search.route[index]
        tile = search.route[index]


def walk(onward: Array, start: int, end: int) -> Array:
    """The tiles after `start`, up to and with `end`."""
    links = onward.tolist()
    tiles = [links[start]]
    while tiles[-1] != end:
        tiles.append(links[tiles[-1]])
    return np.array(tiles)


def searched_overlay(search: Search) -> Overlay:
    return Overlay(Shape.AREA, "searched", search.searched[: search.searched_count])


def route_overlay(search: Search, taken: int = 0) -> Overlay:
    return Overlay(Shape.ROUTE, "route", search.route[taken : search.route_length])
