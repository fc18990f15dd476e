"""Never lets its tail out of reach.

Invariant: free tiles join the head to the tail. Walking that way is always possible and keeps it
so, even over the fruit. A route to the fruit is taken only if the invariant holds after eating;
otherwise the snake buys time with the move farthest from its tail. It cannot die, but it can stall,
as it does in a maze whose fruit lies in a dead end.
"""

import numpy as np

from players.explanation import Explanation
from players.game.board import is_wall, neighbour, open_distance
from players.game.chance import draw_below
from players.game.grid import AHEAD, MOVES, NO_TILE, direction_to, turned
from players.game.overlay import Overlay, Shape
from players.game.record import Record, wide
from players.game.rules import Game, body_tile, can_go, moves_until_free, next_tile, tail_of
from players.jit.kernels import jitable, specialised
from players.scripted.base import Scripted
from players.scripted.search import (
    NO_ROUTE,
    Search,
    a_star,
    breadth_first,
    is_marked,
    route_overlay,
    route_to_fruit,
    shut,
    start_search,
    trace_route,
    walk,
)

NO_DIRECTION = -1
EATING, WAITING, TRAPPED = range(3)
_LAST_STEPS = 4  # of a route in a maze, that may brush walls on either side
_LUCK = 256  # breaks ties: a step farther from the tail is worth more than any draw


class Caution(Record):
    search: Search
    taken: int  # moves made of `search.route`
    mode: int
    chosen: int  # the tile that a time-buying move goes to
    stream: int


@jitable
def begin(game: Game, memory: Caution, stream: int) -> None:
    memory.mode = WAITING
    memory.stream = stream


@jitable
def choose(game: Game, memory: Caution) -> int:
    search = memory.search
    if memory.mode != EATING or memory.taken == search.route_length:
        if not (_find_route(game, search) and tail_in_reach_after_route(game, search)):
            return buy_time(game, memory, NO_DIRECTION)
        memory.mode, memory.taken = EATING, 0
    memory.taken += 1
    return direction_to(game.head, wide(search.route[memory.taken - 1]))


@jitable
def _is_open_in_time(game: Game, search: Search, tile: int, direction: int, attempt: int) -> bool:
    """Whether the body will have left the next tile by then, and the step suits this attempt.

    A route that brushes walls on both of its sides shuts the way back. So attempts take turns to
    keep their left, neither or their right side clear of walls, up to more or less near the fruit.
    """
    onward = neighbour(game, tile, direction)
    if tile == game.head:
        return can_go(game, direction)
    if moves_until_free(game, onward) > search.steps[tile] + 1:
        return False
    side = (attempt + AHEAD) % MOVES
    if side == AHEAD or open_distance(game, onward, game.fruit) < attempt // MOVES % _LAST_STEPS:
        return True
    beside = neighbour(game, tile, turned(direction, side))
    for _ in range(2 if onward == game.fruit else 3):  # to pass a corner is to brush it
        if is_wall(game, beside):
            return False
        beside = neighbour(game, beside, direction)
    return True


_search_in_time = specialised(breadth_first, is_open=_is_open_in_time)


@jitable
def _find_route(game: Game, search: Search) -> bool:
    """In a maze the way may lead through a gap behind the tail, and differs from move to move."""
    if not game.has_walls:
        return route_to_fruit(game, search)
    search.route_length = NO_ROUTE
    start_search(search)
    if not _search_in_time(game, search, game.head, game.fruit, game.hunger):
        return False
    trace_route(search, game.fruit)
    return True


@jitable
def tail_in_reach_after_route(game: Game, search: Search) -> bool:
    """Whether the invariant holds once the kept route has been followed to the fruit."""
    moves = search.route_length
    if game.length + 1 == game.floor_count:
        return True
    start_search(search)
    for index in range(max(0, moves - game.length), moves):
        shut(search, wide(search.route[index]))
    if moves > game.length:
        tail = wide(search.route[moves - game.length - 1])
    else:
        tail = body_tile(game, game.length - moves)
    if game.length == 1 and game.has_walls:
        return _has_loop(game, search, game.fruit, tail)
    return a_star(game, search, game.fruit, tail, moves - 1)


@jitable
def _has_loop(game: Game, search: Search, head: int, tail: int) -> bool:
    """A snake of length 2 may not turn back to its tail, so it needs a way round to it."""
    for direction in range(4):
        tile = neighbour(game, head, direction)
        if tile != tail and not is_wall(game, tile):
            start_search(search)
            shut(search, head)
            if a_star(game, search, tile, tail, 1):
                return True
    return False


@jitable
def buy_time(game: Game, memory: Caution, preferred: int) -> int:
    """A move that keeps the tail in reach without eating: `preferred`, or the farthest from it."""
    search = memory.search
    start_search(search)
    next_tail = body_tile(game, max(0, game.length - 2))
    if game.length == 2 and game.has_walls:  # as in `_has_loop`
        next_tail = tail_of(game)
        shut(search, game.head)
    breadth_first(game, search, next_tail, NO_TILE, 1)
    # Going farthest can repeat for ever. After a lap without fruit, chance reshapes the body.
    restless = game.hunger > game.length
    best, best_rank = NO_DIRECTION, 0
    for direction in range(4):
        tile = next_tile(game, direction)
        if can_go(game, direction) and is_marked(search, tile) and tile != game.fruit:
            luck = draw_below(memory.stream, 4 * game.moves + direction, _LUCK)
            rank = 1 + luck + (0 if restless else _LUCK * search.steps[tile])
            if direction == preferred:
                best = direction
                break
            if rank > best_rank:
                best, best_rank = direction, rank
    memory.mode = TRAPPED if best == NO_DIRECTION else WAITING
    if best == NO_DIRECTION:
        best = _roomiest_move(game, search)
    memory.chosen = next_tile(game, best)
    return best


@jitable
def _roomiest_move(game: Game, search: Search) -> int:
    """For a game that was handed over with the tail already out of reach."""
    best, most_room = game.heading, 0
    for direction in range(4):
        if can_go(game, direction):
            start_search(search)
            tile = next_tile(game, direction)
            breadth_first(game, search, tile, NO_TILE, 1)
            if search.searched_count > most_room:
                best, most_room = direction, search.searched_count
    return best


def describe(game: Game, memory: Caution) -> Explanation:
    search = memory.search
    if memory.mode == EATING:
        route = route_overlay(search, memory.taken - 1)
        facts = {"moves on the route": str(len(route.tiles))}
        return Explanation("The tail stays in reach after eating.", facts, [route])
    if memory.mode == TRAPPED:
        return Explanation("The tail is out of reach: going where there is most room.")
    way = np.append(memory.chosen, walk(search.came_from, memory.chosen, search.searched[0]))
    overlays = [Overlay(Shape.ROUTE, "way to the tail", way)]
    if search.route_length == NO_ROUTE:
        reason = "No route to the fruit: buying time."
    else:
        reason = "Eating now would cut off the tail: buying time."
        overlays.insert(0, Overlay(Shape.WARNING, "refused", route_overlay(search).tiles))
    return Explanation(reason, {"moves to the tail": str(len(way))}, overlays)


PLAYER = Scripted(Caution, begin, choose, describe)
