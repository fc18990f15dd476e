"""The `basic` senses: the tiles beside the head, the heading, and which way the fruit lies."""

import numpy as np

from players.game.board import is_wall, offset_to
from players.game.grid import (
    AHEAD,
    DIRECTION_NAMES,
    DOWN,
    LEFT,
    MOVES,
    RIGHT,
    TURN_LEFT,
    TURN_RIGHT,
    UP,
    turned,
)
from players.game.overlay import Overlay, Shape
from players.game.rules import Game, is_fatal, next_tile
from players.jit.kernels import jitable
from players.senses.sense_set import Input, Senses, SenseSet

INPUTS = (
    *(Input("danger", "1 if the move is fatal", move) for move in ("ahead", "right", "left")),
    *(Input(f"facing-{way}", f"1 if the snake is heading {way}") for way in DIRECTION_NAMES),
    *(Input(f"fruit-{way}", f"1 if the fruit is further {way}") for way in DIRECTION_NAMES),
)
_DANGER, _FACING, _FRUIT = 0, 3, 7  # where each kind of input starts


@jitable
def read(game: Game, senses: Senses) -> None:
    values, at = senses.values, _DANGER
    for move in (AHEAD, TURN_RIGHT, TURN_LEFT):
        values[at] = is_fatal(game, next_tile(game, turned(game.heading, move)))
        at += 1
    for direction in range(4):
        values[_FACING + direction] = game.heading == direction
    across, down = offset_to(game, game.head, game.fruit)
    values[_FRUIT + UP], values[_FRUIT + DOWN] = down < 0, down > 0
    values[_FRUIT + LEFT], values[_FRUIT + RIGHT] = across < 0, across > 0


def draw(game: Game, senses: Senses, move: int) -> list[Overlay]:
    beside = (next_tile(game, turned(game.heading, each)) for each in range(MOVES))
    tiles = np.array([tile for tile in beside if not is_wall(game, tile)], np.int64)
    fatal = np.array([is_fatal(game, tile) for tile in tiles], bool)
    return [
        Overlay(Shape.AREA, "in view", tiles[~fatal]),
        Overlay(Shape.WARNING, "danger", tiles[fatal]),
    ]


SENSES = SenseSet(
    "basic",
    "danger, heading and the way to the fruit, as yes or no",
    INPUTS,
    read,
    draw,
    yes_or_no=True,
)
