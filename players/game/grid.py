"""Tiles and directions.

A tile is one number. Every board lies in the top left of the same 66x66 grid, inside a ring of
wall, so a neighbour is one addition away and never out of bounds.
"""

from typing import TypeAlias

from players.game.setup import MAX_SIDE
from players.jit.kernels import jitable

Point: TypeAlias = tuple[int, int]

STRIDE = MAX_SIDE + 2
GRID = STRIDE * STRIDE
MAX_TILES = MAX_SIDE * MAX_SIDE
NO_TILE = 0  # a corner of the wall

UP, RIGHT, DOWN, LEFT = range(4)
DIRECTION_NAMES = ("up", "right", "down", "left")
DIRECTION_LETTERS = "URDL"  # as files hold them
_OFFSETS = (-STRIDE, 1, STRIDE, -1)

# A learner's three moves, in the order of its outputs.
TURN_LEFT, AHEAD, TURN_RIGHT = range(3)
MOVE_NAMES = ("left", "ahead", "right")
MOVES = len(MOVE_NAMES)


@jitable
def tile_at(x: int, y: int) -> int:
    return (y + 1) * STRIDE + x + 1


@jitable
def x_of(tile: int) -> int:
    return tile % STRIDE - 1


@jitable
def y_of(tile: int) -> int:
    return tile // STRIDE - 1


def point_of(tile: int) -> Point:
    return x_of(int(tile)), y_of(int(tile))


@jitable
def neighbour(tile: int, direction: int) -> int:
    return tile + _OFFSETS[direction]


@jitable
def direction_to(tile: int, adjacent: int) -> int:
    offset = adjacent - tile
    if offset > 0:
        return RIGHT if offset == 1 else DOWN
    return LEFT if offset == -1 else UP


@jitable
def distance(tile: int, other: int) -> int:
    """Moves between two tiles on an empty board."""
    return abs(x_of(tile) - x_of(other)) + abs(y_of(tile) - y_of(other))


@jitable
def opposite(direction: int) -> int:
    return direction ^ 2


@jitable
def turned(heading: int, move: int) -> int:
    """The direction of `TURN_LEFT`, `AHEAD` or `TURN_RIGHT` for a snake with this heading."""
    return (heading + move - AHEAD) & 3


@jitable
def follows_lane(tile: int, direction: int) -> bool:
    """Whether leaving `tile` this way obeys the one-way streets.

    Even columns run down and odd ones up; even rows run left and odd ones right.
    """
    if direction & 1:
        return direction == (RIGHT if y_of(tile) & 1 else LEFT)
    return direction == (UP if x_of(tile) & 1 else DOWN)
