"""Pieces of a tile set: flood fills, and a way to count the pieces without one."""

from typing import Annotated, TypeAlias

import numpy as np

from players.game.board import Board, neighbour, words_of
from players.game.grid import LEFT, MAX_TILES, RIGHT, x_of
from players.game.record import Array, wide
from players.game.rules import GameState
from players.game.tile_sets import (
    FIRST_WORD,
    LAST_PLACE,
    NO_BITS,
    ONE,
    ROW_WORDS,
    WORD_TILES,
    bit_of,
    count_bits,
    holds,
    word_of,
)
from players.jit.kernels import inlined, jitable

# Words that have grown, and whose neighbours may grow in turn. Each has gained a run of tiles.
Pending: TypeAlias = Annotated[Array, np.int16, MAX_TILES // 2 + 1]


def _arcs_by_ring() -> Array:
    """For each pattern of open tiles around a tile, clockwise from north: `arcs_around`."""
    arcs = np.zeros(256, np.int8)
    for ring in range(256):
        is_open = [bool(ring >> (place % 8) & 1) for place in range(10)]
        arcs[ring] = sum(
            is_open[side] and not (is_open[side + 1] and is_open[side + 2]) for side in (0, 2, 4, 6)
        )
    return arcs


_ARCS = _arcs_by_ring()


@jitable
@inlined
def arcs_around(game: GameState, tile: int, open_through: int) -> int:
    """Into how many separate arcs the open tiles beside `tile` fall; 0 if they encircle it.

    With two or more, the head may cut the free tiles in two by moving there. A tile is open if the
    head last entered it when the clock was at most `open_through`.
    """
    ring = 0
    for direction in range(4):
        side = neighbour(game, tile, direction)
        corner = neighbour(game, side, (direction + 1) & 3)
        ring |= (game.entered[side] <= open_through) << 2 * direction
        ring |= (game.entered[corner] <= open_through) << 2 * direction + 1
    return wide(_ARCS[ring])


@jitable
@inlined
def euler_number(board: Board, tiles: Array) -> int:
    """The pieces of a set less the holes in them, on a board that does not wrap.

    It needs no fill: it is the runs of tiles in the rows, less the joins between runs.
    """
    total = 0
    for word in words_of(board):
        row, left = tiles[word], tiles[word - 1]
        joins, joins_left = row & tiles[word - ROW_WORDS], left & tiles[word - ROW_WORDS - 1]
        total += _count_runs(row, left) - _count_runs(joins, joins_left)
    return total


@jitable
def _count_runs(bits: np.uint64, word_before: np.uint64) -> int:
    return count_bits(bits & ~(bits << ONE | word_before >> LAST_PLACE))


@jitable
@inlined
def holds_rim(board: Board, tiles: Array) -> bool:
    for word in words_of(board):
        if board.rim[word] & ~tiles[word]:
            return False
    return True


@jitable
@inlined
def touches(board: Board, region: Array, tile: int) -> bool:
    """Whether the region holds a tile or one of its neighbours."""
    for direction in range(4):
        if holds(region, neighbour(board, tile, direction)):
            return True
    return holds(region, tile)


@jitable
def fill_from(board: Board, free: Array, tile: int, region: Array, pending: Array) -> int:
    """Put in `region` all of `free` that is joined to `tile`. Returns its size."""
    end = board.end_word
    for word in words_of(board):
        region[word] = NO_BITS
    count = _grow(free, region, word_of(tile), bit_of(tile), pending, 0)
    round_the_board = (end - FIRST_WORD) * board.wraps
    has_seams = board.wraps or board.width > WORD_TILES
    while count:
        count -= 1
        word = wide(pending[count])
        above, below = word - ROW_WORDS, word + ROW_WORDS
        above += round_the_board * (above < FIRST_WORD)
        below -= round_the_board * (below >= end)
        count = _grow(free, region, above, region[word], pending, count)
        count = _grow(free, region, below, region[word], pending, count)
        if has_seams:  # the two ends of a word lead on to other tiles of its row
            first = word * WORD_TILES
            last = first + min(WORD_TILES, board.width - x_of(first)) - 1
            for tip, direction in ((first, LEFT), (last, RIGHT)):
                if holds(region, tip):
                    beyond = neighbour(board, tip, direction)
                    count = _grow(free, region, word_of(beyond), bit_of(beyond), pending, count)
    size = 0
    for word in words_of(board):
        size += count_bits(region[word])
    return size


@jitable
def _grow(
    free: Array, region: Array, word: int, seeds: np.uint64, pending: Array, count: int
) -> int:
    """Add to a word of the region the runs of free tiles that hold a seed. Returns the count."""
    row = free[word]
    seeds &= row & ~region[word]
    if not seeds:
        return count
    filled = (((row + seeds) ^ row) & row) | seeds  # the carry runs to the top of each run
    if filled >> ONE & row & ~filled:
        for shift in (1, 2, 4, 8, 16, 32):
            filled |= row & (filled >> np.uint64(shift))
            row &= row >> np.uint64(shift)
    region[word] |= filled
    pending[count] = word
    return count + 1
