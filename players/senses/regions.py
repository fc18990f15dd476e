"""Regions of the board as bit rows (bit x of row y), and flood fills over them."""

import numpy as np

from players.compiled import jitable
from players.game.grid import STRIDE, x_of, y_of
from players.game.record import Array
from players.game.rules import COLUMN_BITS, Game

_NONE = np.uint64(0)
_ONE = np.uint64(1)
_RING = (-STRIDE, 1 - STRIDE, 1, 1 + STRIDE, STRIDE, STRIDE - 1, -1, -1 - STRIDE)  # from north


def _splitting_rings() -> Array:
    """For each pattern of open tiles around a tile: whether its sides fall into several arcs."""
    splits = np.zeros(256, np.bool_)
    for ring in range(256):
        is_open = [bool(ring >> (place % 8) & 1) for place in range(10)]
        arc_ends = sum(
            is_open[side] and not (is_open[side + 1] and is_open[side + 2]) for side in (0, 2, 4, 6)
        )
        splits[ring] = arc_ends > 1
    return splits


_SPLITS = _splitting_rings()


@jitable
def may_split(game: Game, tile: int, open_through: int) -> bool:
    """False if taking `tile` cannot cut a region. Stamps up to `open_through` are open."""
    ring = 0
    for place in range(8):
        ring |= int(game.entered[tile + _RING[place]] <= open_through) << place
    return bool(_SPLITS[ring])


@jitable
def holds(rows: Array, tile: int) -> bool:
    """Whether a tile of the board is in the region."""
    return bool(rows[y_of(tile)] & COLUMN_BITS[x_of(tile)])


@jitable
def flip(rows: Array, tile: int) -> None:
    rows[y_of(tile)] ^= COLUMN_BITS[x_of(tile)]


@jitable
def touches(rows: Array, height: int, tile: int) -> bool:
    """Whether the region holds a tile of the board or one of its neighbours."""
    y, bit = y_of(tile), COLUMN_BITS[x_of(tile)]
    near = rows[y] & (bit | bit << _ONE | bit >> _ONE)
    if y > 0:
        near |= rows[y - 1] & bit
    if y + 1 < height:
        near |= rows[y + 1] & bit
    return bool(near)


@jitable
def count_bits(row: np.uint64) -> int:
    # LLVM turns this into one instruction.
    row -= (row >> _ONE) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    row = (row & pairs) + ((row >> np.uint64(2)) & pairs)
    row = (row + (row >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return int(np.int64((row * np.uint64(0x0101010101010101)) >> np.uint64(56)))


@jitable
def _spread(seeds: np.uint64, row: np.uint64) -> np.uint64:
    """The runs of `row` that hold a seed."""
    filled = (((row + seeds) ^ row) & row) | seeds  # the carry runs to the top of each run
    for shift in (1, 2, 4, 8, 16, 32):
        filled |= row & (filled >> np.uint64(shift))
        row &= row >> np.uint64(shift)
    return filled


@jitable
def fill(free: Array, height: int, y: int, seeds: np.uint64, region: Array) -> int:
    """Put in `region` all of `free` that is joined to `seeds` in row `y`. Returns its size."""
    for row in range(height):
        region[row] = _NONE
    region[y] = _spread(seeds, free[y])
    size = count_bits(region[y])
    grown = COLUMN_BITS[y]  # a bit for each row whose neighbours may grow in turn
    while grown:
        y = count_bits((grown - _ONE) & ~grown)
        grown &= grown - _ONE
        for beside in (y - 1, y + 1):
            if 0 <= beside < height:
                seeds = region[y] & free[beside] & ~region[beside]
                if seeds:
                    gained = _spread(seeds, free[beside])
                    region[beside] |= gained
                    size += count_bits(gained)
                    grown |= COLUMN_BITS[beside]
    return size


@jitable
def fill_from(free: Array, height: int, tile: int, region: Array) -> int:
    return fill(free, height, y_of(tile), COLUMN_BITS[x_of(tile)], region)


@jitable
def is_one_piece(free: Array, height: int, size: int, scratch: Array) -> bool:
    """Whether the `size` tiles of `free` are all joined."""
    for y in range(height):
        if free[y]:
            lowest = free[y] & ~(free[y] - _ONE)
            return fill(free, height, y, lowest, scratch) == size
    return True


def tiles_in(rows: Array) -> Array:
    ys, xs = np.nonzero(rows[:, None] & COLUMN_BITS)
    return (ys + 1) * STRIDE + xs + 1
