"""Training games between rounds, each as one row of numbers. A whole `GameState` is far larger."""

import numpy as np

from players.game.record import Array, wide
from players.game.rules import GameState, body_tile, lay_snake
from players.game.setup import RULES, Setup
from players.game.tile_sets import tiles_in
from players.jit.kernels import jitable

LENGTH, _HEADING, _FRUIT, _HUNGER, _MOVES, _BODY = range(6)  # the body follows, head first


def no_positions(setup: Setup, games: int) -> Array:
    """A length of 0 stands for a game that has not begun."""
    return np.zeros((games, _BODY + setup.floor_count), "<i4")


@jitable
def put_away(game: GameState, position: Array) -> None:
    position[LENGTH], position[_HEADING], position[_FRUIT] = game.length, game.heading, game.fruit
    position[_HUNGER], position[_MOVES] = game.hunger, game.moves
    for index in range(len(position) - _BODY):
        position[_BODY + index] = body_tile(game, index) if index < game.length else 0


@jitable
def take_up(game: GameState, position: Array) -> None:
    body = position[_BODY : _BODY + position[LENGTH]]
    lay_snake(game, body, wide(position[_HEADING]), wide(position[_FRUIT]))
    game.hunger, game.moves = position[_HUNGER], position[_MOVES]


def check_positions(setup: Setup, positions: Array) -> None:
    floor, shortest = set(tiles_in(setup.board.floor).tolist()), RULES[setup.rules].start_length
    for position in positions[positions[:, LENGTH] != 0]:
        length, heading, fruit, hunger, moves = position[:_BODY].tolist()
        tiles = {fruit, *position[_BODY:][:length].tolist()}
        fits = length >= shortest and len(tiles) == length + 1 and tiles <= floor
        if not (fits and 0 <= heading < 4 and min(hunger, moves) >= 0):
            raise ValueError("the checkpoint holds a game in progress that cannot be")
