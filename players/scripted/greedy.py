"""Heads straight for the fruit, looking one move ahead. It dies when it boxes itself in."""

import numpy as np

from players.explanation import Explanation
from players.game.grid import DIRECTION_NAMES, GRID, distance, neighbour
from players.game.overlay import Overlay, Shape
from players.game.record import Record
from players.game.rules import Game, can_go
from players.jit.kernels import jitable
from players.scripted.base import Scripted


class Memory(Record):
    direction: int


@jitable
def greedy_move(game: Game) -> int:
    """The non-fatal move that ends nearest the fruit; straight on if all are fatal."""
    best, nearest = game.heading, GRID
    for direction in range(4):
        away = distance(neighbour(game.head, direction), game.fruit)
        if away < nearest and can_go(game, direction):
            best, nearest = direction, away
    return best


@jitable
def begin(game: Game, memory: Memory, stream: int) -> None:
    pass


@jitable
def choose(game: Game, memory: Memory) -> int:
    memory.direction = greedy_move(game)
    return memory.direction


def open_moves(game: Game) -> Overlay:
    tiles = [neighbour(game.head, way) for way in range(4) if can_go(game, way)]
    return Overlay(Shape.AREA, "open moves", np.array(tiles, np.int64))


def describe(game: Game, memory: Memory) -> Explanation:
    if not can_go(game, memory.direction):
        return Explanation("Every move is fatal.")
    tile = neighbour(game.head, memory.direction)
    return Explanation(
        f"Going {DIRECTION_NAMES[memory.direction]} ends nearest the fruit.",
        {"moves to the fruit": str(distance(game.head, game.fruit))},
        [open_moves(game), Overlay(Shape.ROUTE, "next move", np.array([tile]))],
    )


PLAYER = Scripted(Memory, begin, choose, describe)
