"""True distances in a maze, from a wave that spreads from the goal as far as anyone has asked.

The wave takes a step on all tiles at once, as a tile set. Each tile's distance is a binary counter
with a tile set for each digit: at every step, the tiles that are not yet reached count up by one.
"""

from typing import Annotated, TypeAlias

import numpy as np

from players.game.board import Board, open_distance
from players.game.grid import MAX_TILES
from players.game.record import Array, Record
from players.game.tile_sets import (
    FIRST_WORD,
    LAST_PLACE,
    NO_BITS,
    ONE,
    ROW_WORDS,
    WORD_TILES,
    WORDS,
    flip,
    holds,
    word_of,
)
from players.jit.kernels import inlined, jitable

Waves: TypeAlias = Annotated[Array, np.uint64, (2, WORDS)]  # after the last even and odd step

NO_WAY = MAX_TILES  # farther than any tile


class Wave(Record):
    goal: int
    steps: int
    reached: Waves
    digits: Annotated[Array, np.uint64, (MAX_TILES.bit_length(), WORDS)]


@jitable
@inlined
def true_distance(board: Board, wave: Wave, tile: int, goal: int) -> int:
    """Moves between two floor tiles, round the walls. The body is not in the way."""
    if not board.has_walls:
        return open_distance(board, tile, goal)
    return _distance_in_maze(board, wave, tile, goal)


@jitable
def _distance_in_maze(board: Board, wave: Wave, tile: int, goal: int) -> int:
    if wave.goal != goal or not holds(wave.reached[wave.steps & 1], tile):
        if not (holds(board.floor, tile) and holds(board.floor, goal)):
            return NO_WAY
        _spread_to(board, wave, tile, goal)
    distance = digit = 0
    while wave.steps >> digit:
        distance |= holds(wave.digits[digit], tile) << digit
        digit += 1
    return distance


@jitable
def _spread_to(board: Board, wave: Wave, tile: int, goal: int) -> None:
    if wave.goal != goal:
        wave.goal, wave.steps = goal, 0
        start_wave(board, wave.reached[0], goal)
    while not holds(wave.reached[wave.steps & 1], tile):
        before = wave.reached[wave.steps & 1]
        _count_up(board, wave, before[FIRST_WORD:])
        spread(board, board.floor, before, wave.reached[wave.steps & 1])


@jitable
def _count_up(board: Board, wave: Wave, reached: Array) -> None:
    changing, digit = wave.steps ^ (wave.steps + 1), 0
    while changing >> digit:
        digits = wave.digits[digit, FIRST_WORD:]
        in_use = ~NO_BITS if wave.steps >> digit else NO_BITS  # else left from an earlier goal
        for word in range(board.end_word - FIRST_WORD):
            digits[word] = (digits[word] & in_use) ^ ~reached[word]
        digit += 1
    wave.steps += 1


@jitable
def start_wave(board: Board, reached: Array, tile: int) -> None:
    for word in range(FIRST_WORD, board.end_word):
        reached[word] = NO_BITS
    flip(reached, tile)


@jitable
def spread(board: Board, floor: Array, before: Array, reached: Array) -> bool:
    """Put in `reached` the tiles of `before` and all of `floor` beside them. True if it grew."""
    # With slices, every index counts from 0, and the compiler then works on many words at once.
    here, left, right = before[FIRST_WORD:], before[FIRST_WORD - 1 :], before[FIRST_WORD + 1 :]
    above, below = before[FIRST_WORD - ROW_WORDS :], before[FIRST_WORD + ROW_WORDS :]
    allowed, after, gained = floor[FIRST_WORD:], reached[FIRST_WORD:], NO_BITS
    for word in range(board.end_word - FIRST_WORD):
        rightwards = here[word] << ONE | left[word] >> LAST_PLACE
        leftwards = here[word] >> ONE | right[word] << LAST_PLACE
        new = (rightwards | leftwards | above[word] | below[word]) & allowed[word] & ~here[word]
        after[word] = here[word] | new
        gained |= new
    if board.wraps:
        _spread_across_edges(board, floor, before, reached)
        for word in range(board.end_word - FIRST_WORD):
            gained |= after[word] ^ here[word]
    return bool(gained)


@jitable
def _spread_across_edges(board: Board, floor: Array, before: Array, reached: Array) -> None:
    end = board.end_word
    for half in range(ROW_WORDS):
        top, bottom = FIRST_WORD + half, end - ROW_WORDS + half
        reached[top] |= before[bottom] & floor[top]
        reached[bottom] |= before[top] & floor[bottom]
    last_column = np.uint64((board.width - 1) % WORD_TILES)
    for left in range(FIRST_WORD, end, ROW_WORDS):
        right = left + word_of(board.width - 1)
        reached[left] |= before[right] >> last_column & ONE & floor[left]
        reached[right] |= (before[left] & ONE) << last_column & floor[right]
