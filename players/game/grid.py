"""Tiles and directions.

A tile is one number. Every board lies in the same large grid, with rows of wall above and below it
and columns of wall to its right, so the next tile is one addition away and never out of bounds.
"""

from typing import TypeAlias

from players.jit.kernels import jitable

Point: TypeAlias = tuple[int, int]

MIN_SIDE = 4
MAX_SIDE = 100
MAX_TILES = MAX_SIDE * MAX_SIDE
_COLUMN_BITS = 7  # shifts and masks are quicker than Numba's division
STRIDE = 1 << _COLUMN_BITS  # from a tile to the one below it: two 64-bit words of a tile set
MARGIN = 2  # rows of wall above the board, and below the largest one
GRID = STRIDE * (MAX_SIDE + 2 * MARGIN)
NO_TILE = 0  # a corner of the wall

UP, RIGHT, DOWN, LEFT = range(4)
DIRECTION_NAMES = ("up", "right", "down", "left")
DIRECTION_LETTERS = "URDL"  # as files hold them
OFFSETS = (-STRIDE, 1, STRIDE, -1)

# A learner's three moves, in the order of its outputs.
TURN_LEFT, AHEAD, TURN_RIGHT = range(3)
MOVE_NAMES = ("left", "ahead", "right")
MOVES = len(MOVE_NAMES)


@jitable
def tile_at(x: int, y: int) -> int:
    return (y + MARGIN) * STRIDE + x


@jitable
def x_of(tile: int) -> int:
    return tile & (STRIDE - 1)


@jitable
def y_of(tile: int) -> int:
    return (tile >> _COLUMN_BITS) - MARGIN


def point_of(tile: int) -> Point:
    return x_of(int(tile)), y_of(int(tile))


@jitable
def direction_to(tile: int, adjacent: int) -> int:
    """A step of more than one tile has wrapped round, and so went the other way."""
    offset = adjacent - tile
    if abs(offset) < STRIDE:
        return RIGHT if offset == 1 or offset < -1 else LEFT
    return DOWN if offset == STRIDE or offset < -STRIDE else UP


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
