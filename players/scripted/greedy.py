"""Heads straight for the fruit, looking one move ahead. It dies when it boxes itself in."""

import numpy as np

from players.explanation import Explanation
from players.game.grid import DIRECTION_NAMES, GRID
from players.game.overlay import Overlay, Shape
from players.game.record import Record
from players.game.rules import Game, can_go, fruit_distance, next_tile
from players.jit.kernels import jitable
from players.scripted.base import Scripted


class Greed(Record):
    direction: int
    away: int  # moves from the head to the fruit, before that move


@jitable
def greedy_move(game: Game) -> int:
    """The non-fatal move that ends nearest the fruit; straight on if all are fatal."""
    best, nearest = game.heading, GRID
    for direction in range(4):
        if can_go(game, direction):
            away = fruit_distance(game, next_tile(game, direction))
            if away < nearest:
                best, nearest = direction, away
    return best


@jitable
def begin(game: Game, memory: Greed, stream: int) -> None:
    pass


@jitable
def choose(game: Game, memory: Greed) -> int:
    memory.direction = greedy_move(game)
    memory.away = fruit_distance(game, game.head)
    return memory.direction


def open_moves(game: Game) -> Overlay:
    tiles = [next_tile(game, way) for way in range(4) if can_go(game, way)]
    return Overlay(Shape.AREA, "open moves", np.array(tiles, np.int64))


def describe(game: Game, memory: Greed) -> Explanation:
    if not can_go(game, memory.direction):
        return Explanation("Every move is fatal.")
    tile = next_tile(game, memory.direction)
    return Explanation(
        f"Going {DIRECTION_NAMES[memory.direction]} ends nearest the fruit.",
        {"moves to the fruit": str(memory.away)},
        [open_moves(game), Overlay(Shape.ROUTE, "next move", np.array([tile]))],
    )


PLAYER = Scripted(Greed, begin, choose, describe)
