"""Never lets its tail out of reach.

Invariant: free tiles join the head to the tail. Walking that way is always possible and keeps it
so, even over the fruit. A route to the fruit is taken only if the invariant holds after eating;
otherwise the snake buys time with the move farthest from its tail. It cannot die, but it can stall,
as it does in a maze whose fruit lies in a dead end.
"""

import numpy as np

from players.explanation import Explanation
from players.game.board import is_wall, neighbour, open_distance, words_of
from players.game.chance import draw_below
from players.game.distances import Waves, spread, start_wave
from players.game.grid import AHEAD, MOVES, direction_to, turned
from players.game.overlay import Overlay, Shape
from players.game.record import Record, wide
from players.game.regions import Pending, fill_from, touches
from players.game.rules import GameState, body_tile, can_go, moves_until_free, next_tile, tail_of
from players.game.tile_sets import TileSet, flip, holds
from players.jit.kernels import jitable, kernel, specialised
from players.scripted.base import Scripted
from players.scripted.search import (
    NO_ROUTE,
    Search,
    a_star,
    breadth_first,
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
_LUCK = 256  # the range of the draws that break ties


class Caution(Record):
    search: Search
    taken: int  # moves made of `search.route`
    mode: int
    chosen: int  # the tile that a time-buying move goes to
    stream: int
    open: TileSet  # working space for flood fills
    region: TileSet
    pending: Pending
    waves: Waves


@jitable
def begin(game: GameState, memory: Caution, stream: int) -> None:
    memory.mode = WAITING
    memory.stream = stream


@jitable
def choose(game: GameState, memory: Caution) -> int:
    search = memory.search
    if memory.mode != EATING or memory.taken == search.route_length:
        if not (_find_route(game, memory) and tail_in_reach_after_route(game, search)):
            return buy_time(game, memory, NO_DIRECTION)
        memory.mode, memory.taken = EATING, 0
    memory.taken += 1
    return direction_to(game.head, wide(search.route[memory.taken - 1]))


@jitable
def _is_open_in_time(
    game: GameState, search: Search, tile: int, direction: int, attempt: int
) -> bool:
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
def _find_route(game: GameState, memory: Caution) -> bool:
    """In a maze the way may lead through a gap behind the tail, and differs from move to move."""
    search = memory.search
    search.route_length = NO_ROUTE
    if not game.has_walls:
        if memory.mode == WAITING:  # a fill says far sooner than a search that there is no route
            fill_from(game, game.free, game.fruit, memory.region, memory.pending)
            if not touches(game, memory.region, game.head):
                return False
        return route_to_fruit(game, search)
    start_search(search)
    if not _search_in_time(game, search, game.head, game.fruit, game.hunger):
        return False
    trace_route(search, game.fruit)
    return True


@jitable
def tail_in_reach_after_route(game: GameState, search: Search) -> bool:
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
def _has_loop(game: GameState, search: Search, head: int, tail: int) -> bool:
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
def buy_time(game: GameState, memory: Caution, preferred: int) -> int:
    """A move that keeps the tail in reach without eating: `preferred`, or the farthest from it."""
    for word in words_of(game):
        memory.open[word] = game.free[word]
    flip(memory.open, tail_of(game))
    ways, roomiest, most_room, is_filled, room = 0, game.heading, 0, False, 0
    for direction in range(4):
        if can_go(game, direction):
            tile = next_tile(game, direction)
            if not (is_filled and holds(memory.region, tile)):
                is_filled = True
                room = fill_from(game, memory.open, tile, memory.region, memory.pending)
            if tile != game.fruit and touches(game, memory.region, _tail_to_follow(game)):
                ways |= 1 << direction
            if room > most_room:
                roomiest, most_room = direction, room
    memory.mode = WAITING if ways else TRAPPED
    if not ways:  # the game was handed over with the tail already out of reach
        best = roomiest
    elif preferred != NO_DIRECTION and ways >> preferred & 1:
        best = preferred
    elif game.hunger > game.length:  # going farthest can repeat for ever; chance reshapes the body
        best = _luckiest_way(game, memory, ways)
    else:
        best = _luckiest_way(game, memory, _farthest_ways(game, memory, ways))
    memory.chosen = next_tile(game, best)
    return best


@jitable
def _tail_to_follow(game: GameState) -> int:
    """Where the tail will be after this move; or, as in `_has_loop`, where it is."""
    is_short_in_maze = game.length == 2 and game.has_walls
    return tail_of(game) if is_short_in_maze else body_tile(game, max(0, game.length - 2))


@jitable
def _farthest_ways(game: GameState, memory: Caution, ways: int) -> int:
    """Those of `ways`, a bit for each direction, that a wave from the tail reaches last."""
    before, reached = memory.waves[0], memory.waves[1]
    start_wave(game, reached, _tail_to_follow(game))
    while ways & (ways - 1):  # more than one
        before, reached = reached, before
        spread(game, memory.open, before, reached)
        left = ways
        for direction in range(4):
            left &= ~(holds(reached, next_tile(game, direction)) << direction)
        if not left:
            break
        ways = left
    return ways


@jitable
def _luckiest_way(game: GameState, memory: Caution, ways: int) -> int:
    best, most_luck = NO_DIRECTION, -1
    for direction in range(4):
        luck = draw_below(memory.stream, 4 * game.moves + direction, _LUCK)
        if ways >> direction & 1 and luck > most_luck:
            best, most_luck = direction, luck
    return best


@kernel
def _trace_to_tail(game: GameState, search: Search, tile: int) -> None:
    start_search(search)
    a_star(game, search, tile, _tail_to_follow(game), 1)


def describe(game: GameState, memory: Caution) -> Explanation:
    search = memory.search
    if memory.mode == EATING:
        route = route_overlay(search, memory.taken - 1)
        facts = {"moves on the route": str(len(route.tiles))}
        return Explanation("The tail stays in reach after eating.", facts, [route])
    if memory.mode == TRAPPED:
        return Explanation("The tail is out of reach: going where there is most room.")
    to_tail, tail = Search.blank(), _tail_to_follow(game)
    _trace_to_tail(game, to_tail, memory.chosen)
    way = np.append(walk(to_tail.came_from, tail, memory.chosen)[::-1], tail)
    overlays = [Overlay(Shape.ROUTE, "way to the tail", way)]
    if search.route_length == NO_ROUTE:
        reason = "No route to the fruit, so it follows its tail."
    else:
        reason = "Eating now would cut it off from its tail, so it waits."
        overlays.insert(0, Overlay(Shape.WARNING, "unsafe route", route_overlay(search).tiles))
    return Explanation(reason, {"moves to the tail": str(len(way))}, overlays)


PLAYER = Scripted(Caution, begin, choose, describe)
