"""Takes the shortest route through the board as it is, searched afresh at every move.

It never asks what comes after the fruit, and dies in the pockets that it eats its way into.
"""

from players.explanation import Explanation
from players.game.grid import direction_to
from players.game.rules import Game
from players.jit.kernels import jitable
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


@jitable
def begin(game: Game, search: Search, stream: int) -> None:
    pass


@jitable
def choose(game: Game, search: Search) -> int:
    search.route_length = NO_ROUTE
    start_search(search)
    if not breadth_first(game, search, game.head, game.fruit, 0):
        return greedy_move(game)
    trace_route(search, game.fruit)
    return direction_to(game.head, search.route[0])


def describe(game: Game, search: Search) -> Explanation:
    found = search.route_length != NO_ROUTE
    return Explanation(
        "On the shortest route." if found else "No route to the fruit: a greedy move.",
        {
            "moves on the route": str(search.route_length) if found else "no route",
            "tiles searched": str(search.searched_count),
        },
        [searched_overlay(search), route_overlay(search)],
    )


PLAYER = Scripted(Search, begin, choose, describe)
