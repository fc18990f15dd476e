"""Takes routes as short as `bfs`, but searches towards the fruit first."""

from dataclasses import replace

from players.explanation import Explanation
from players.game.grid import direction_to
from players.game.rules import GameState
from players.jit.kernels import jitable
from players.scripted import bfs
from players.scripted.base import Scripted
from players.scripted.greedy import greedy_move
from players.scripted.search import Search, route_to_fruit


@jitable
def choose(game: GameState, search: Search) -> int:
    if route_to_fruit(game, search):
        return direction_to(game.head, search.route[0])
    return greedy_move(game)


def describe(game: GameState, search: Search) -> Explanation:
    own, rival = bfs.describe_search(search), bfs.searched_from_head(game)
    return replace(own, facts={**own.facts, "bfs would search": str(rival.searched_count)})


PLAYER = Scripted(Search, bfs.begin, choose, describe)
