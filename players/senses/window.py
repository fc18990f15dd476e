"""The `window` senses: the basic ones, each move's room, and the square of tiles round the head."""

import numpy as np

from players.game.board import is_wall, offset_to, tile_from
from players.game.grid import MOVES
from players.game.overlay import Overlay, Shape
from players.game.rules import Game, is_fatal
from players.jit.kernels import jitable
from players.senses import basic
from players.senses.outlook import look
from players.senses.reach import ROOM
from players.senses.sense_set import Input, Senses, SenseSet, for_each_move

WINDOW = "window"  # the group of inputs that form the square, row by row
WINDOW_REACH = 2  # tiles from the head to the square's edge

_SPAN = range(-WINDOW_REACH, WINDOW_REACH + 1)
_SQUARE = [(across, down) for down in _SPAN for across in _SPAN]
_FIRST_ROOM = len(basic.INPUTS)


def _window_tile(across: int, down: int) -> Input:
    """Named by compass: "n2e1" is two tiles north of the head and one east."""
    legs = (("s" if down > 0 else "n", abs(down)), ("e" if across > 0 else "w", abs(across)))
    label = "".join(f"{way}{tiles}" for way, tiles in legs if tiles) or "head"
    return Input(label, "1 if the tile is wall or body, and not the leaving tail", WINDOW)


INPUTS = (
    *basic.INPUTS,
    *for_each_move(ROOM),
    *(_window_tile(across, down) for across, down in _SQUARE),
    Input("fruit-x", "columns from the head to the fruit, over the width", low=-1),
    Input("fruit-y", "rows from the head to the fruit, over the height", low=-1),
)


@jitable
def read(game: Game, senses: Senses) -> None:
    basic.read(game, senses)
    look(game, senses.outlook)
    values, at = senses.values, _FIRST_ROOM + MOVES
    for move in range(MOVES):
        values[_FIRST_ROOM + move] = senses.outlook.room[move]
    for down in range(-WINDOW_REACH, WINDOW_REACH + 1):
        for across in range(-WINDOW_REACH, WINDOW_REACH + 1):
            values[at] = is_fatal(game, tile_from(game, game.head, across, down))
            at += 1
    across, down = offset_to(game, game.head, game.fruit)
    values[at], values[at + 1] = across / game.width, down / game.height


def draw(game: Game, senses: Senses, move: int) -> list[Overlay]:
    square = (tile_from(game, game.head, across, down) for across, down in _SQUARE)
    in_view = [tile for tile in square if not is_wall(game, tile)]
    return [Overlay(Shape.AREA, "in view", np.array(in_view))]


SENSES = SenseSet(
    "window",
    "the basic senses, each move's room, and the 5x5 tiles around the head",
    INPUTS,
    read,
    draw,
)
