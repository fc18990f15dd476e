"""The `tutorial` senses: the eleven inputs of the well-known PyTorch snake tutorial."""

import numpy as np

from players.game.board import is_wall, offset_to
from players.game.grid import AHEAD, DOWN, LEFT, MOVES, RIGHT, TURN_LEFT, TURN_RIGHT, UP, turned
from players.game.overlay import Overlay, Shape
from players.game.rules import Game, is_free, next_tile
from players.jit.kernels import jitable
from players.senses.sense_set import Input, Senses, SenseSet

_WAYS = ("left", "right", "up", "down")
INPUTS = (
    *(
        Input("danger", "1 if a wall or the body is there, even the tail", move)
        for move in ("ahead", "right", "left")
    ),
    *(Input(f"facing-{way}", f"1 if the snake is heading {way}") for way in _WAYS),
    *(Input(f"fruit-{way}", f"1 if the fruit is further {way}") for way in _WAYS),
)


@jitable
def read(game: Game, senses: Senses) -> None:
    values, at = senses.values, 0
    for move in (AHEAD, TURN_RIGHT, TURN_LEFT):
        values[at] = not is_free(game, next_tile(game, turned(game.heading, move)))
        at += 1
    for direction in (LEFT, RIGHT, UP, DOWN):
        values[at] = game.heading == direction
        at += 1
    across, down = offset_to(game, game.head, game.fruit)
    for lies_that_way in (across < 0, across > 0, down < 0, down > 0):
        values[at] = lies_that_way
        at += 1


def draw(game: Game, senses: Senses, move: int) -> list[Overlay]:
    beside = (next_tile(game, turned(game.heading, each)) for each in range(MOVES))
    tiles = np.array([tile for tile in beside if not is_wall(game, tile)], np.int64)
    free = np.array([is_free(game, tile) for tile in tiles], bool)
    return [
        Overlay(Shape.AREA, "in view", tiles[free]),
        Overlay(Shape.WARNING, "danger", tiles[~free]),
    ]


SENSES = SenseSet(
    "tutorial",
    "like basic, as the PyTorch snake tutorial has them",
    INPUTS,
    read,
    draw,
    yes_or_no=True,
)
