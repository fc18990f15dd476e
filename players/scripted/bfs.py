"""Takes the shortest route through the board as it is, searched afresh at every move.

It never asks what comes after the fruit, and dies in the pockets that it eats its way into.
"""

from players.explanation import Explanation
from players.game.distances import Waves, spread, start_wave
from players.game.record import Record
from players.game.rules import GameState, next_tile
from players.game.tile_sets import holds
from players.jit.kernels import jitable, kernel
from players.scripted.base import Scripted
from players.scripted.greedy import greedy_move
from players.scripted.search import (
    NO_ROUTE,
    Search,
    breadth_first,
    route_overlay,
    searched_overlay,
    start_search,
    trace_route,
)


class Frontier(Record):
    reached: Waves


@jitable
def begin(game: GameState, memory: Record, stream: int) -> None:
    pass


@jitable
def choose(game: GameState, memory: Frontier) -> int:
    """Searches from the fruit, a whole layer at a time, until it comes beside the head.

    Of equally short routes it takes the one that a search from the head, tile by tile, finds first.
    """
    before, reached = memory.reached[0], memory.reached[1]
    start_wave(game, reached, game.fruit)
    grown = True
    while grown:
        for direction in range(4):
            if holds(reached, next_tile(game, direction)):
                return direction
        before, reached = reached, before
        grown = spread(game, game.free, before, reached)
    return greedy_move(game)


@kernel
def _search_from_head(game: GameState, search: Search) -> None:
    start_search(search)
    if breadth_first(game, search, game.head, game.fruit, 0):
        trace_route(search, game.fruit)


def searched_from_head(game: GameState) -> Search:
    search = Search.blank()
    _search_from_head(game, search)
    return search


def describe_search(search: Search) -> Explanation:
    found = search.route_length != NO_ROUTE
    return Explanation(
        "On the shortest route."
        if found
        else "No route to the fruit, so it just moves towards it.",
        {
            "moves on the route": str(search.route_length) if found else "no route",
            "tiles searched": str(search.searched_count),
        },
        [searched_overlay(search), route_overlay(search)],
    )


def describe(game: GameState, memory: Frontier) -> Explanation:
    return describe_search(searched_from_head(game))


PLAYER = Scripted(Frontier, begin, choose, describe)
