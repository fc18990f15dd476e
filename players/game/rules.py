"""The rules of snake, written once.

These functions run as plain Python for a person's game, and Numba compiles the same ones for
everyone else. Arithmetic stays in int64 so that both give the same game.
"""

from typing import Annotated

import numpy as np

from players.game.chance import derive, draw_below
from players.game.grid import (
    GRID,
    MAX_TILES,
    NO_TILE,
    RIGHT,
    STRIDE,
    neighbour,
    opposite,
    tile_at,
    x_of,
    y_of,
)
from players.game.record import Array, Record, wide
from players.game.setup import MAX_SIDE, RULES, Setup
from players.jit.kernels import jitable

RUNNING, WON, WALL, BODY, STALLED = range(5)
OUTCOME_NAMES = ("unfinished", "won", "wall", "body", "stalled")

WALL_STAMP = 2**31 - 1
COLUMN_BITS = np.uint64(1) << np.arange(MAX_SIDE, dtype=np.uint64)
_RING = MAX_TILES - 1


class Game(Record):
    """All that a player may know. The seed is not here, so the next fruit cannot be foreseen."""

    width: int
    height: int
    tiles: int
    start_tile: int
    start_length: int
    stall_moves: int
    stall_moves_per_length: int
    may_stall: bool  # false while a person steers

    head: int
    heading: int
    length: int
    fruit: int
    score: int
    moves: int  # a fatal move counts
    hunger: int  # moves since the last fruit
    outcome: int

    # Each tile is stamped with the clock when the head enters, and is part of the body for
    # `length` ticks from then: the tail needs no erasing, and searches can see when it will leave.
    clock: int
    entered: Annotated[Array, np.int32, GRID]
    trail: Annotated[Array, np.int16, MAX_TILES]  # the head's tile by clock, as a ring
    free_rows: Annotated[Array, np.uint64, MAX_SIDE]  # bit x of row y: the tile is free
    fruits: Annotated[Array, np.int16, MAX_TILES]  # where each fruit so far has lain
    fruit_moves: Annotated[Array, np.int32, MAX_TILES]  # how many moves each eaten one took


def new_game(setup: Setup, seed: int) -> Game:
    rules = RULES[setup.rules]
    game = Game.blank()
    game.width, game.height, game.tiles = setup.width, setup.height, setup.tiles
    game.start_tile = tile_at(setup.width // rules.start_divisor, setup.height // 2)
    game.start_length = rules.start_length
    game.stall_moves = rules.stall_moves + rules.stall_moves_per_tile * setup.tiles
    game.stall_moves_per_length = rules.stall_moves_per_length
    game.may_stall = True
    game.entered[:] = WALL_STAMP
    game.entered.reshape(STRIDE, STRIDE)[1 : setup.height + 1, 1 : setup.width + 1] = 0
    game.free_rows[: setup.height] = 2**setup.width - 1
    _set_out(game, seed)
    return game


@jitable
def restart(game: Game, seed: int) -> None:
    """Turn a game into a new one on the same board."""
    for index in range(game.length):
        _flip_free(game, body_tile(game, index))
    for y in range(game.height):
        for x in range(game.width):
            game.entered[tile_at(x, y)] = 0
    _set_out(game, seed)


@jitable
def _set_out(game: Game, seed: int) -> None:
    """Put the snake and the first fruit on an empty board."""
    game.clock = game.score = game.moves = game.hunger = 0
    game.length = game.start_length
    game.heading = RIGHT
    game.outcome = RUNNING
    for behind in range(game.length - 1, -1, -1):
        _enter(game, game.start_tile - behind)
    place_fruit(game, random_free_tile(game, seed))


@jitable
def body_tile(game: Game, index: int) -> int:
    """The tile `index` places behind the head."""
    return wide(game.trail[(game.clock - index) & _RING])


@jitable
def tail_of(game: Game) -> int:
    return body_tile(game, game.length - 1)


@jitable
def moves_until_free(game: Game, tile: int) -> int:
    """At most 0 for a free tile, 1 for the tail, the length for the head, and huge for a wall."""
    return wide(game.entered[tile]) - game.clock + game.length


@jitable
def is_free(game: Game, tile: int) -> bool:
    return moves_until_free(game, tile) <= 0


@jitable
def is_wall(game: Game, tile: int) -> bool:
    return bool(game.entered[tile] == WALL_STAMP)


@jitable
def reverses(game: Game, direction: int) -> bool:
    return game.length > 1 and direction == opposite(game.heading)


@jitable
def can_go(game: Game, direction: int) -> bool:
    """Whether the snake may go this way and live. The leaving tail's tile is open."""
    tile = neighbour(game.head, direction)
    return moves_until_free(game, tile) <= 1 and not reverses(game, direction)


@jitable
def stall_limit(game: Game) -> int:
    return game.stall_moves + game.stall_moves_per_length * game.length


@jitable
def step(game: Game, direction: int, seed: int) -> None:
    """Make one move in the game with this seed."""
    if move(game, direction):
        place_fruit(game, random_free_tile(game, seed))


@jitable
def move(game: Game, direction: int) -> bool:
    """Make one move. True if the fruit was eaten and the game needs another."""
    if not reverses(game, direction):
        game.heading = direction
    game.moves += 1
    tile = neighbour(game.head, game.heading)
    if moves_until_free(game, tile) > 1:
        game.outcome = WALL if is_wall(game, tile) else BODY
        return False
    if tile != game.fruit:
        _flip_free(game, tail_of(game))
        _enter(game, tile)
        game.hunger += 1
        if game.may_stall and game.hunger > stall_limit(game):
            game.outcome = STALLED
        return False
    _enter(game, tile)
    game.fruit_moves[game.score] = game.hunger + 1
    game.length += 1
    game.score += 1
    game.hunger = 0
    game.fruit = NO_TILE
    if game.length == game.tiles:
        game.outcome = WON
    return game.outcome == RUNNING


@jitable
def random_free_tile(game: Game, seed: int) -> int:
    """Where the next fruit falls.

    Each fruit tries its own sequence of tiles until one is free, so two players on one seed get
    the same fruit wherever their bodies allow it.
    """
    stream = derive(seed, game.score)
    attempt = 0
    while True:
        index = draw_below(stream, attempt, game.tiles)
        tile = tile_at(index % game.width, index // game.width)
        if is_free(game, tile):
            return tile
        attempt += 1


@jitable
def place_fruit(game: Game, tile: int) -> None:
    game.fruit = tile
    game.fruits[game.score] = tile


@jitable
def follow(game: Game, moves: Array, fruits: Array) -> int:
    """Repeat recorded moves with the recorded fruit. Returns how many moves could be made.

    Stops after the game's end, or with no fruit on the board if the recorded one cannot be placed.
    """
    for index in range(len(moves)):
        if game.outcome != RUNNING or game.fruit == NO_TILE:
            return index
        if move(game, wide(moves[index])) and game.score < len(fruits):
            tile = wide(fruits[game.score])
            if is_free(game, tile):
                place_fruit(game, tile)
    return len(moves)


def hand_over(game: Game, to_person: bool) -> None:
    """A person never stalls, and a player that takes the game back starts its count afresh."""
    game.may_stall = not to_person
    if not to_person:
        game.hunger = 0


def body_of(game: Game) -> Array:
    """The body's tiles, head first."""
    return game.trail.take((game.clock - np.arange(game.length)) & _RING)


@jitable
def _enter(game: Game, tile: int) -> None:
    game.clock += 1
    game.head = tile
    game.entered[tile] = game.clock
    game.trail[game.clock & _RING] = tile
    _flip_free(game, tile)


@jitable
def _flip_free(game: Game, tile: int) -> None:
    game.free_rows[y_of(tile)] ^= COLUMN_BITS[x_of(tile)]
