"""Regions of the board as bit rows (bit x of row y), and flood fills over them."""

import numpy as np

from players.game.grid import STRIDE, x_of, y_of
from players.game.record import Array
from players.game.rules import COLUMN_BITS, Game
from players.jit.kernels import jitable

_NONE = np.uint64(0)
_ONE = np.uint64(1)
_RING = (-STRIDE, 1 - STRIDE, 1, 1 + STRIDE, STRIDE, STRIDE - 1, -1, -1 - STRIDE)  # from north


def _arcs_by_ring() -> Array:
    """For each pattern of open tiles around a tile: the separate arcs that its sides fall into."""
    arcs = np.zeros(256, np.int8)
    for ring in range(256):
        is_open = [bool(ring >> (place % 8) & 1) for place in range(10)]
        arcs[ring] = sum(
            is_open[side] and not (is_open[side + 1] and is_open[side + 2]) for side in (0, 2, 4, 6)
        )
    return arcs


_ARCS = _arcs_by_ring()


@jitable
def arcs_around(game: Game, tile: int, open_through: int) -> int:
    """Taking `tile` adds this, less 1, to `pieces_less_holes`.

    A tile is open if the head last entered it when the clock was at most `open_through`.
    """
    ring = 0
    for place in range(8):
        ring |= int(game.entered[tile + _RING[place]] <= open_through) << place
    return int(_ARCS[ring])


@jitable
def pieces_less_holes(rows: Array, height: int) -> int:
    """The Euler number, which needs no fill: the rows' runs, less the joins between runs."""
    total, above = 0, _NONE
    for y in range(height):
        row = rows[y]
        joins = row & above
        total += count_bits(row & ~(row << _ONE)) - count_bits(joins & ~(joins << _ONE))
        above = row
    return total


@jitable
def holds_rim(rows: Array, width: int, height: int) -> bool:
    """Whether the region holds every tile beside the wall."""
    sides = _ONE | COLUMN_BITS[width - 1]
    if count_bits(rows[0] & rows[height - 1]) < width:
        return False
    for y in range(height):
        if rows[y] & sides != sides:
            return False
    return True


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
def _lowest_bit(bits: np.uint64) -> int:
    return count_bits((bits - _ONE) & ~bits)


@jitable
def _spread(seeds: np.uint64, row: np.uint64) -> np.uint64:
    """The runs of `row` that hold a seed."""
    filled = (((row + seeds) ^ row) & row) | seeds  # the carry runs to the top of each run
    for shift in (1, 2, 4, 8, 16, 32):
        filled |= row & (filled >> np.uint64(shift))
        row &= row >> np.uint64(shift)
    return filled


@jitable
def fill_from(free: Array, height: int, tile: int, region: Array) -> int:
    """Put in `region` all of `free` that is joined to `tile`. Returns its size."""
    for row in range(height):
        region[row] = _NONE
    y = y_of(tile)
    region[y] = _spread(COLUMN_BITS[x_of(tile)], free[y])
    size = count_bits(region[y])
    grown = COLUMN_BITS[y]  # a bit for each row whose neighbours may grow in turn
    while grown:
        y = _lowest_bit(grown)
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


def tiles_in(rows: Array) -> Array:
    ys, xs = np.nonzero(rows[:, None] & COLUMN_BITS)
    return (ys + 1) * STRIDE + xs + 1
