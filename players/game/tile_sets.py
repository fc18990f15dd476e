"""A set of tiles as bits, so that 64 tiles of a row are handled in one operation."""

from typing import Annotated, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from players.game.grid import GRID, MARGIN, STRIDE
from players.game.record import Array, wide
from players.jit.kernels import jitable

_PLACE_BITS = 6
WORD_TILES = 1 << _PLACE_BITS
WORDS = GRID // WORD_TILES
ROW_WORDS = STRIDE // WORD_TILES
FIRST_WORD = MARGIN * ROW_WORDS  # of the board's top row

TileSet: TypeAlias = Annotated[Array, np.uint64, WORDS]

# Numba makes a float of a uint64 and an int, so every operand is a uint64.
NO_BITS, ONE, LAST_PLACE = np.uint64(0), np.uint64(1), np.uint64(WORD_TILES - 1)


def tile_set(tiles: ArrayLike) -> Array:
    members = np.zeros(GRID, bool)
    members[np.asarray(tiles, np.int64)] = True
    return np.packbits(members, bitorder="little").view("<u8")


def tiles_in(words: Array) -> Array:
    return np.flatnonzero(np.unpackbits(words.view(np.uint8), bitorder="little"))


@jitable
def word_of(tile: int) -> int:
    return tile >> _PLACE_BITS


@jitable
def bit_of(tile: int) -> np.uint64:
    return ONE << np.uint64(tile & (WORD_TILES - 1))


@jitable
def holds(words: Array, tile: int) -> bool:
    return bool(words[word_of(tile)] & bit_of(tile))


@jitable
def flip(words: Array, tile: int) -> None:
    words[word_of(tile)] ^= bit_of(tile)


@jitable
def count_bits(bits: np.uint64) -> int:
    # LLVM turns this into one instruction.
    bits -= (bits >> ONE) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    bits = (bits & pairs) + ((bits >> np.uint64(2)) & pairs)
    bits = (bits + (bits >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return wide((bits * np.uint64(0x0101010101010101)) >> np.uint64(56))


@jitable
def first_tile(words: Array) -> int:
    """The lowest tile of a set that is not empty."""
    word = FIRST_WORD
    while not words[word]:
        word += 1
    return word * WORD_TILES + count_bits((words[word] - ONE) & ~words[word])
