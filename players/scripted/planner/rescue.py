"""Moves for a snake that was handed over lying on no cycle, and with no way back in sight.

It keeps its tail in reach and follows the streets where it can, so that the body comes to lie along
them. After a lap of its own length without success it makes for the fruit as it is, then lets
chance reshape it for a lap, and so on in turn.
"""

from players.game.chance import draw_below
from players.game.grid import MAX_TILES, NO_TILE
from players.game.record import wide
from players.game.rules import GameState, body_tile, can_go, next_tile
from players.jit.kernels import jitable
from players.scripted.planner.trail import Trail, clash_ahead
from players.scripted.search import Search, breadth_first, is_marked, start_search

_AIMS = 3
_STRAIGHTEN, _CHASE, _SHUFFLE = range(_AIMS)
_LUCK = 256


@jitable
def rescue_move(game: GameState, trail: Trail, search: Search, stream: int) -> int:
    """The direction to go, with the body laid in `trail`."""
    aim = game.hunger // game.length % _AIMS
    best, best_rank = game.heading, (-1, 0, 0)
    for direction in range(4):
        if not can_go(game, direction):
            continue
        tile = next_tile(game, direction)
        if tile == game.fruit and game.length + 1 == game.floor_count:
            return direction
        tail_from_end = 1 if tile == game.fruit else 2
        tail = body_tile(game, game.length - tail_from_end)
        start_search(search)
        breadth_first(game, search, tile, NO_TILE, tail_from_end)
        room = MAX_TILES if is_marked(search, tail) else search.searched_count
        luck = draw_below(stream, direction, _LUCK)
        merit = 0
        if aim == _STRAIGHTEN:
            merit = -clash_ahead(trail, wide(trail.streets.nodes[tile]))
        elif aim == _CHASE and is_marked(search, game.fruit):
            merit = MAX_TILES - search.steps[game.fruit]
        elif aim == _SHUFFLE:
            merit = wide(tile == game.fruit)
        if (room, merit, luck) > best_rank:
            best, best_rank = direction, (room, merit, luck)
    return best
