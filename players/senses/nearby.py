"""The `basic` and `window` sets: the tiles beside the head, and which way the fruit lies."""

from players.game.grid import (
    AHEAD,
    DOWN,
    LEFT,
    RIGHT,
    TURN_LEFT,
    TURN_RIGHT,
    UP,
    neighbour,
    tile_at,
    turned,
    x_of,
    y_of,
)
from players.game.record import Array
from players.game.rules import Game, moves_until_free
from players.jit.kernels import jitable
from players.senses.outlook import Outlook
from players.senses.sets import WINDOW_REACH

# Where each kind of input starts.
_DANGER, _FACING, _FRUIT, _ROOM, _WINDOW = 0, 3, 7, 11, 14
_OFFSET = _WINDOW + (2 * WINDOW_REACH + 1) ** 2


@jitable
def sense_basic(game: Game, values: Array) -> None:
    at = _DANGER
    for move in (AHEAD, TURN_RIGHT, TURN_LEFT):
        values[at] = _is_fatal(game, neighbour(game.head, turned(game.heading, move)))
        at += 1
    for direction in range(4):
        values[_FACING + direction] = game.heading == direction
    across, down = _to_fruit(game)
    values[_FRUIT + UP], values[_FRUIT + DOWN] = down < 0, down > 0
    values[_FRUIT + LEFT], values[_FRUIT + RIGHT] = across < 0, across > 0


@jitable
def sense_window(game: Game, outlook: Outlook, values: Array) -> None:
    """What `window` adds to `basic`."""
    for move in range(3):
        values[_ROOM + move] = outlook.room[move]
    at, head_x, head_y = _WINDOW, x_of(game.head), y_of(game.head)
    for y in range(head_y - WINDOW_REACH, head_y + WINDOW_REACH + 1):
        for x in range(head_x - WINDOW_REACH, head_x + WINDOW_REACH + 1):
            on_board = 0 <= x < game.width and 0 <= y < game.height
            values[at] = not on_board or _is_fatal(game, tile_at(x, y))
            at += 1
    across, down = _to_fruit(game)
    values[_OFFSET], values[_OFFSET + 1] = across / game.width, down / game.height


@jitable
def _is_fatal(game: Game, tile: int) -> bool:
    return moves_until_free(game, tile) > 1


@jitable
def _to_fruit(game: Game) -> tuple[int, int]:
    return x_of(game.fruit) - x_of(game.head), y_of(game.fruit) - y_of(game.head)
