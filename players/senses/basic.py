"""The `basic` senses: the tiles beside the head, the heading, and which way the fruit lies."""

from functools import partial

from players.game.board import offset_to, tile_from
from players.game.grid import (
    AHEAD,
    DIRECTION_NAMES,
    DOWN,
    LEFT,
    RIGHT,
    TURN_LEFT,
    TURN_RIGHT,
    UP,
    turned,
)
from players.game.overlay import Overlay
from players.game.rules import GameState, is_fatal, next_tile
from players.jit.kernels import jitable
from players.senses.sense_set import Input, Senses, SenseSet, saying
from players.senses.showing import SIDES, arrows, lit, show_head, tile_after


def _show_danger(game: GameState, senses: Senses, move: int) -> list[Overlay]:
    return lit(game, f"tile {SIDES[move]}", [tile_after(game, move)])


def _show_way_to_fruit(direction: int, game: GameState, senses: Senses, move: int) -> list[Overlay]:
    """Arrows from the head, as far as the fruit's row or column."""
    across, down = (
        (direction == RIGHT) - (direction == LEFT),
        (direction == DOWN) - (direction == UP),
    )
    columns, rows = offset_to(game, game.head, game.fruit)
    steps = range(1, across * columns + down * rows + 1)
    tiles = (tile_from(game, game.head, step * across, step * down) for step in steps)
    return arrows("towards the fruit", tiles, direction)


def danger(move: str, meaning: str) -> Input:
    says = saying("it runs into danger", "it keeps out of danger")
    return Input("danger", meaning, move, says=says, show=_show_danger)


def facing(way: str) -> Input:
    return Input(
        f"facing-{way}",
        f"1 if the snake is heading {way} on the screen",
        says=saying(f"the snake faces {way}"),
        show=show_head,
    )


def fruit(way: str) -> Input:
    return Input(
        f"fruit-{way}",
        f"1 if the fruit is further {way} on the screen than the head",
        says=saying(f"the fruit is further {way}"),
        show=partial(_show_way_to_fruit, DIRECTION_NAMES.index(way)),
    )


INPUTS = (
    *(danger(move, "1 if the move is fatal") for move in ("ahead", "right", "left")),
    *map(facing, DIRECTION_NAMES),
    *map(fruit, DIRECTION_NAMES),
)
_DANGER, _FACING, _FRUIT = 0, 3, 7  # where each kind of input starts


@jitable
def read(game: GameState, senses: Senses) -> None:
    values, at = senses.values, _DANGER
    for move in (AHEAD, TURN_RIGHT, TURN_LEFT):
        values[at] = is_fatal(game, next_tile(game, turned(game.heading, move)))
        at += 1
    for direction in range(4):
        values[_FACING + direction] = game.heading == direction
    across, down = offset_to(game, game.head, game.fruit)
    values[_FRUIT + UP], values[_FRUIT + DOWN] = down < 0, down > 0
    values[_FRUIT + LEFT], values[_FRUIT + RIGHT] = across < 0, across > 0


SENSES = SenseSet(
    "basic",
    "danger, heading and the way to the fruit, as yes or no",
    INPUTS,
    read,
    yes_or_no=True,
)
