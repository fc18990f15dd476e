"""Stretches the shortest route with sideways detours until it cannot grow, then follows it.

The route keeps to tiles that are open when it is planned, so it is safe as far as the fruit.
"""

from typing import Annotated

import numpy as np

from players.explanation import Explanation
from players.game.grid import GRID, NO_TILE, direction_to
from players.game.overlay import Overlay, Shape
from players.game.record import Array, Record
from players.game.rules import GameState
from players.jit.kernels import jitable
from players.scripted.base import Scripted
from players.scripted.greedy import greedy_move
from players.scripted.search import Search, link_route, route_to_fruit, stretch, walk


class Detour(Record):
    search: Search
    goal: int  # the fruit that `onward` leads to
    onward: Annotated[Array, np.int16, GRID]


@jitable
def begin(game: GameState, memory: Detour, stream: int) -> None:
    memory.goal = NO_TILE


@jitable
def choose(game: GameState, memory: Detour) -> int:
    if memory.goal != game.fruit:
        memory.goal = NO_TILE
        if not route_to_fruit(game, memory.search):
            return greedy_move(game)
        link_route(memory.search, memory.onward, game.head)
        stretch(game, memory.search, memory.onward, game.head, game.fruit)
        memory.goal = game.fruit
    return direction_to(game.head, memory.onward[game.head])


def describe(game: GameState, memory: Detour) -> Explanation:
    if memory.goal == NO_TILE:
        return Explanation("No route to the fruit, so it just moves towards it.")
    route = walk(memory.onward, game.head, game.fruit)
    return Explanation(
        "On the shortest route, stretched with detours.",
        {"moves to go": str(len(route)), "without detours": str(memory.search.route_length)},
        [Overlay(Shape.ROUTE, "route", route)],
    )


PLAYER = Scripted(Detour, begin, choose, describe)
