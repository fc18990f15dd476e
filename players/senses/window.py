"""The `window` senses: the basic ones, each move's room, and the square of tiles round the head."""

from collections.abc import Sequence

from players.game.board import offset_to, tile_from
from players.game.grid import MOVES
from players.game.rules import GameState, is_fatal
from players.jit.kernels import jitable
from players.senses import basic
from players.senses.outlook import look
from players.senses.reach import ROOM
from players.senses.sense_set import Input, Senses, SenseSet, for_each_move, saying
from players.senses.showing import lit, offset_in_words, show_fruit

WINDOW = "window"  # the group of inputs that form the square, row by row
WINDOW_REACH = 2  # tiles from the head to the square's edge

_SPAN = range(-WINDOW_REACH, WINDOW_REACH + 1)
_SQUARE = [(across, down) for down in _SPAN for across in _SPAN]
_FIRST_ROOM = len(basic.INPUTS)


def _window_tile(across: int, down: int) -> Input:
    """Named by compass: "n2e1" is two tiles north of the head and one east."""
    legs = (("s" if down > 0 else "n", abs(down)), ("e" if across > 0 else "w", abs(across)))
    label = "".join(f"{way}{tiles}" for way, tiles in legs if tiles) or "head"
    where = offset_in_words(across, down, ("up", "right", "down", "left"))
    return Input(
        label,
        "1 if the tile is wall or body, unless it is the tail, which is about to leave",
        WINDOW,
        place=(across, down),
        says=saying(f"the tile {where} is blocked"),
        steady=not where,
        show=lambda game, senses, move: lit(
            game, "this tile", [tile_from(game, game.head, across, down)]
        ),
    )


def _fruit_offset(axis: str, lines: str, more: str, less: str) -> Input:
    return Input(
        f"fruit-{axis}",
        f"{lines} from the head to the fruit, as a share of the board; below 0 is {less}",
        low=-1,
        says=saying(f"the fruit is further {more}", f"the fruit is further {less}"),
        show=show_fruit,
    )


INPUTS = (
    *basic.INPUTS,
    *for_each_move(ROOM),
    *(_window_tile(across, down) for across, down in _SQUARE),
    _fruit_offset("x", "columns", "right", "left"),
    _fruit_offset("y", "rows", "down", "up"),
)


@jitable
def read(game: GameState, senses: Senses) -> None:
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


def picture(values: Sequence[float]) -> list[str]:
    marks = ["#" if value else "." for value in values[_FIRST_ROOM + MOVES :][: len(_SQUARE)]]
    marks[len(marks) // 2], side = "@", len(_SPAN)
    return ["".join(marks[first : first + side]) for first in range(0, len(marks), side)]


SENSES = SenseSet(
    "window",
    "the basic senses, each move's room, and the 5x5 tiles around the head",
    INPUTS,
    read,
    picture=picture,
)
