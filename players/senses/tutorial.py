"""The `tutorial` senses: the eleven inputs of the well-known PyTorch snake tutorial."""

from players.game.board import offset_to
from players.game.grid import AHEAD, DOWN, LEFT, RIGHT, TURN_LEFT, TURN_RIGHT, UP, turned
from players.game.rules import GameState, is_free, next_tile
from players.jit.kernels import jitable
from players.senses.basic import danger, facing, fruit
from players.senses.sense_set import Senses, SenseSet

_WAYS = ("left", "right", "up", "down")
INPUTS = (
    *(
        danger(move, "1 if a wall or the body is there, even the tail")
        for move in ("ahead", "right", "left")
    ),
    *map(facing, _WAYS),
    *map(fruit, _WAYS),
)


@jitable
def read(game: GameState, senses: Senses) -> None:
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


SENSES = SenseSet(
    "tutorial",
    "like basic, as the PyTorch snake tutorial has them",
    INPUTS,
    read,
    yes_or_no=True,
)
