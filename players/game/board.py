"""A board: its walls, its floor, and which tiles lie beside each other."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np

from players.game.grid import NO_TILE, OFFSETS, STRIDE, Point, tile_at, x_of, y_of
from players.game.record import Array, Record
from players.game.tile_sets import (
    FIRST_WORD,
    ROW_WORDS,
    WORD_TILES,
    TileSet,
    holds,
    tile_set,
    tiles_in,
    word_of,
)
from players.jit.kernels import inlined, jitable

Made = TypeVar("Made")


class Board(Record):
    width: int
    height: int
    wraps: bool  # a move off one edge comes in at the opposite one
    has_walls: bool  # inside its edges
    is_plain: bool  # neither of those
    floor_count: int  # a snake of this length has won
    end_word: int  # of a tile set: the first after the board's last row
    word_step: int  # 2 if the second word of every row is empty, and else 1
    walls: TileSet
    floor: TileSet  # the tiles that can be reached from the start, so no sealed pockets
    rim: TileSet  # the tiles along the edges


@lru_cache(maxsize=64)
def board_of(width: int, height: int, wraps: bool, walls: Sequence[Point], start: Point) -> Board:
    """Callers share the result, and must not change it."""
    board = Board.blank()
    board.width, board.height, board.wraps, board.has_walls = width, height, wraps, bool(walls)
    board.is_plain = not (wraps or walls)
    board.end_word = word_of(tile_at(0, height))
    board.word_step = ROW_WORDS if width <= WORD_TILES else 1
    board.walls = tile_set([tile_at(x, y) for x, y in walls])
    tiles = tile_rows(board)
    floor = _reached_from(board, tile_at(*start)) if walls else tiles.ravel()
    board.floor, board.floor_count = tile_set(floor), len(floor)
    board.rim = tile_set(tiles) ^ tile_set(tiles[1:-1, 1:-1])
    return board


def once_a_board(work: Callable[[Board], Made]) -> Callable[[Board], Made]:
    """Remembers what `work` made for the last few boards. A game counts as its board."""
    layout = Board.table(0).dtype

    @lru_cache(maxsize=4)
    def of_bytes(packed: bytes) -> Made:
        return work(np.frombuffer(packed, layout)[0])

    return lambda board: of_bytes(board.as_table().view(np.uint8)[: layout.itemsize].tobytes())


def tile_rows(board: Board) -> Array:
    """Every tile within the edges, by row and column. It picks the board out of any grid array."""
    return tile_at(0, 0) + STRIDE * np.arange(board.height)[:, None] + np.arange(board.width)


def block_corner(board: Board) -> Point | None:
    """If the floor is made of whole 2x2 blocks in rows and columns: the parity of their corners."""
    floor = np.isin(tile_rows(board), tiles_in(board.floor))
    for left, top in ((0, 0), (1, 1), (1, 0), (0, 1)):
        shifted = floor
        for axis, shift in ((0, top), (1, left)):
            side = floor.shape[axis]
            if board.wraps and side % 2 == 0:  # a block may lie across the edge
                shifted = np.roll(shifted, shift, axis)
            else:
                padding = [(0, 0), (0, 0)]
                padding[axis] = shift, (side + shift) % 2
                shifted = np.pad(shifted, padding)
        blocks = shifted.reshape(len(shifted) // 2, 2, -1, 2).sum(axis=(1, 3))
        if not (blocks % 4).any():
            return left, top
    return None


def _reached_from(board: Board, start: int) -> Array:
    reached, seen = [start], {start}
    for tile in reached:
        for direction in range(4):
            beside = int(neighbour(board, tile, direction))
            if beside not in seen and not is_wall(board, beside):
                seen.add(beside)
                reached.append(beside)
    return np.array(reached)


@jitable
def words_of(board: Board) -> range:
    """The words of a tile set that the board's tiles are in."""
    return range(FIRST_WORD, board.end_word, board.word_step)


@jitable
def is_inside(board: Board, tile: int) -> bool:
    return x_of(tile) < board.width and 0 <= y_of(tile) < board.height


@jitable
def is_wall(board: Board, tile: int) -> bool:
    """Whether the tile is a maze's wall, or beyond the edge."""
    return not is_inside(board, tile) or holds(board.walls, tile)


@jitable
@inlined
def neighbour(board: Board, tile: int, direction: int) -> int:
    """The tile that a step leads to, which may be a wall."""
    beside = tile + OFFSETS[direction]
    if board.wraps and not is_inside(board, beside):
        return beside - OFFSETS[direction] * (board.width if direction & 1 else board.height)
    return beside


@jitable
def tile_from(board: Board, tile: int, across: int, down: int) -> int:
    """The tile this far right of and below another. Beyond a closed edge it is `NO_TILE`."""
    x, y = x_of(tile) + across, y_of(tile) + down
    if 0 <= x < board.width and 0 <= y < board.height:
        return tile_at(x, y)
    return tile_at(x % board.width, y % board.height) if board.wraps else NO_TILE


@jitable
@inlined
def offset_to(board: Board, tile: int, other: int) -> tuple[int, int]:
    """Columns to the right and rows down, by the shorter way if the board wraps."""
    across, down = x_of(other) - x_of(tile), y_of(other) - y_of(tile)
    if board.wraps:
        return _shorter_way(across, board.width), _shorter_way(down, board.height)
    return across, down


@jitable
def _shorter_way(offset: int, side: int) -> int:
    return offset - side * (2 * offset > side) + side * (2 * offset < -side)


@jitable
@inlined
def open_distance(board: Board, tile: int, other: int) -> int:
    """Moves between two tiles if no wall or body were in the way."""
    across, down = offset_to(board, tile, other)
    return abs(across) + abs(down)
