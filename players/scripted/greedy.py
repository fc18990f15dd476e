"""Heads straight for the fruit, looking one move ahead. It dies when it boxes itself in."""

from typing import Any

import numpy as np

from players.explanation import Explanation
from players.game.board import Board, once_a_board
from players.game.grid import DIRECTION_NAMES, GRID, tile_at, x_of, y_of
from players.game.overlay import Overlay, Shape
from players.game.record import Array, Record
from players.game.rules import GameState, can_go, fruit_distance, next_tile
from players.jit.kernels import jitable, kernel
from players.scripted.base import Scripted

_LARGEST_TABLE = 4096  # tiles, which take 32 MB
_fruit_distance = kernel(fruit_distance)


class Greed(Record):
    direction: int


@jitable
def greedy_move(game: GameState, known: Array | None = None) -> int:
    """The non-fatal move that ends nearest the fruit; straight on if all are fatal."""
    best, nearest = game.heading, GRID
    for direction in range(4):
        if can_go(game, direction):
            tile = next_tile(game, direction)
            away = fruit_distance(game, tile) if known is None else known[_index(game, tile)]
            if away < nearest:
                best, nearest = direction, away
    return best


@jitable
def _index(game: GameState, tile: int) -> int:
    return y_of(tile) * game.width + x_of(tile)


@jitable
def begin(game: GameState, mind: tuple[Greed, Array], stream: int) -> None:
    pass


@jitable
def choose(game: GameState, mind: tuple[Greed, Array]) -> int:
    memory, table = mind
    if not len(table):
        memory.direction = greedy_move(game)
        return memory.direction
    known = table[_index(game, game.fruit)]
    if not known[-1]:  # written last, so that another thread never reads half a row
        for y in range(game.height):
            for tile in range(tile_at(0, y), tile_at(game.width, y)):
                known[_index(game, tile)] = fruit_distance(game, tile)
        known[-1] = 1
    memory.direction = greedy_move(game, known)
    return memory.direction


@once_a_board
def _distance_table(board: Board) -> Array:
    """Distances in a maze by the fruit's tile, which all games on it fill in and share.

    Measuring them anew for each fruit would take three times as long as the moves do.
    """
    area = int(board.width * board.height)
    return np.zeros((area if board.has_walls and area <= _LARGEST_TABLE else 0, area + 1), np.int16)


def open_moves(game: GameState) -> Overlay:
    tiles = [next_tile(game, way) for way in range(4) if can_go(game, way)]
    return Overlay(Shape.AREA, "safe moves", np.array(tiles, np.int64))


def describe(game: GameState, memory: Greed) -> Explanation:
    if not can_go(game, memory.direction):
        return Explanation("Every move is fatal.")
    tile = next_tile(game, memory.direction)
    return Explanation(
        f"Going {DIRECTION_NAMES[memory.direction]} ends nearest the fruit.",
        {"moves to the fruit": str(_fruit_distance(game.copy(), game.head))},
        [open_moves(game), Overlay(Shape.ROUTE, "next move", np.array([tile]))],
    )


class Greedy(Scripted[Any]):
    def play(
        self, game: GameState, memory: Greed, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        return super().play(game, (memory, _distance_table(game)), fresh, games, log)


PLAYER = Greedy(Greed, begin, choose, describe)
