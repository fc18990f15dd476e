"""The board as a stack of pictures, north up, for convolutional networks."""

from players.game.grid import DIRECTION_NAMES, tile_at, x_of, y_of
from players.game.record import Array
from players.game.rules import WALL_STAMP, GameState, body_tile
from players.jit.kernels import jitable
from players.senses.sense_set import Senses

PLANES = "planes"  # in place of a sense set's name
# Floor is 1 and a wall 0, so that the zeros with which a convolution pads the edges are walls too.
PLANE_NAMES = ("floor", "fruit", "body", *(f"head-{way}" for way in DIRECTION_NAMES))
_FLOOR, _FRUIT, _BODY, _HEAD = range(4)


@jitable
def draw_planes(game: GameState, senses: Senses, seen: Array) -> None:
    """`seen` is flat: [plane, y, x]. The body fades from 1 at the head to 1/length at the tail."""
    area = game.width * game.height
    for at in range(area, len(seen)):
        seen[at] = 0
    for y in range(game.height):
        for x in range(game.width):
            seen[_FLOOR * area + y * game.width + x] = game.entered[tile_at(x, y)] != WALL_STAMP
    for index in range(game.length):
        seen[_BODY * area + _place(game, body_tile(game, index))] = 1 - index / game.length
    seen[_FRUIT * area + _place(game, game.fruit)] = 1
    seen[(_HEAD + game.heading) * area + _place(game, game.head)] = 1


@jitable
def _place(game: GameState, tile: int) -> int:
    return y_of(tile) * game.width + x_of(tile)
