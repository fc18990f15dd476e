"""Picks the streets, or their mirror image, for a game that is handed over.

Every cycle of the streets runs anticlockwise. A long snake that goes clockwise has no room to turn
about, so it would never come to lie on one. The invariant holds just as well in a mirror, but
a maze does not match its mirror image.
"""

from players.game.grid import DOWN, LEFT, NO_TILE, RIGHT, UP, direction_to, tile_at, x_of, y_of
from players.game.record import wide
from players.game.rules import GameState, body_tile
from players.jit.kernels import jitable
from players.scripted.planner.streets import Streets

_LONGEST_TURNING = 0.5  # of the board: up to this, a snake has room to turn about


@jitable
def suit_streets(streets: Streets, game: GameState) -> None:
    is_long = game.length > _LONGEST_TURNING * game.floor_count
    wanted = is_long and not game.has_walls and _goes_clockwise(game)
    if streets.is_mirrored != wanted:
        _mirror(streets, game)


@jitable
def _goes_clockwise(game: GameState) -> bool:
    """By its moves along the walls. With the tail in reach, they all go round the same way."""
    lead = 0
    for index in range(1, game.length):
        tile, onward = body_tile(game, index), body_tile(game, index - 1)
        lead += _is_clockwise(game, tile, onward) - _is_clockwise(game, onward, tile)
    return lead > 0


@jitable
def _is_clockwise(game: GameState, tile: int, onward: int) -> int:
    """1 for a move with the wall on its left."""
    direction, x, y = direction_to(tile, onward), x_of(tile), y_of(tile)
    return wide(
        (direction == RIGHT and y == 0)
        or (direction == DOWN and x == game.width - 1)
        or (direction == LEFT and y == game.height - 1)
        or (direction == UP and x == 0)
    )


@jitable
def _mirror(streets: Streets, game: GameState) -> None:
    """Swap left and right. Only the tiles that the nodes stand for change."""
    streets.is_mirrored = not streets.is_mirrored
    twin = streets.nodes[streets.spare_tile]
    for node in range(1, streets.count + 1):
        tile = streets.tiles[node] = _reflection(game, wide(streets.tiles[node]))
        streets.nodes[tile] = node
    if streets.spare_tile != NO_TILE:
        streets.spare_tile = _reflection(game, streets.spare_tile)
        streets.nodes[streets.spare_tile] = twin


@jitable
def _reflection(game: GameState, tile: int) -> int:
    return tile_at(game.width - 1 - x_of(tile), y_of(tile))
