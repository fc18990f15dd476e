"""The rules of snake, written once.

These functions run as plain Python for a person's game, and Numba compiles the same ones for
everyone else. Arithmetic stays in int64 so that both give the same game.
"""

from functools import lru_cache
from typing import Annotated

import numpy as np

from players.game.board import Board, is_wall, neighbour, tile_rows
from players.game.chance import derive, draw_below
from players.game.distances import Wave, true_distance
from players.game.grid import GRID, MAX_TILES, NO_TILE, opposite, tile_at
from players.game.record import Array, wide
from players.game.setup import LONGEST_START, RULES, Setup
from players.game.tile_sets import FIRST_WORD, TileSet, flip, holds, tiles_in
from players.jit.kernels import inlined, jitable

RUNNING, WON, WALL, BODY, STALLED = range(5)
OUTCOME_NAMES = ("unfinished", "won", "wall", "body", "stalled")

WALL_STAMP = 2**31 - 1


class GameState(Board):
    """A board with a snake on it: all that a player may know.

    The seed is not here, so the next fruit cannot be foreseen.
    """

    start_heading: int
    start_length: int
    start_body: Annotated[Array, np.int16, LONGEST_START]  # head first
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
    trail_mask: int  # the ring is no longer than the board needs, so that it stays in the cache
    free: TileSet  # the floor less the body
    entered: Annotated[Array, np.int32, GRID]
    trail: Annotated[Array, np.int16, 2 ** MAX_TILES.bit_length()]  # the head's tile by clock
    fruits: Annotated[Array, np.int16, MAX_TILES]  # where each fruit so far has lain
    fruit_moves: Annotated[Array, np.int32, MAX_TILES]  # how many moves each eaten one took
    wave: Wave  # what `fruit_distance` has measured so far


def new_game(setup: Setup, seed: int) -> GameState:
    game = empty_game(setup).copy()
    _set_out(game, seed)
    return game


@lru_cache(maxsize=32)
def empty_game(setup: Setup) -> GameState:
    """A board with no snake or fruit yet. It is shared, so `restart` only a copy."""
    rules, board, game = RULES[setup.rules], setup.board, GameState.blank()
    for name in Board.__annotations__:
        setattr(game, name, getattr(board, name))
    game.start_heading, body = setup.first_snake()
    game.start_length, game.start_body[: len(body)] = len(body), body
    game.stall_moves = rules.stall_moves + rules.stall_moves_per_tile * board.floor_count
    game.stall_moves_per_length = rules.stall_moves_per_length
    game.may_stall = True
    game.trail_mask = 2 ** setup.floor_count.bit_length() - 1
    game.entered[:] = WALL_STAMP
    game.entered[tile_rows(board)] = 0
    game.entered[tiles_in(board.walls)] = WALL_STAMP
    game.free = board.floor
    return game


@jitable
def restart(game: GameState, seed: int) -> None:
    """Turn a game into a new one on the same board."""
    _clear(game)
    _set_out(game, seed)


@jitable
def _clear(game: GameState) -> None:
    for word in range(FIRST_WORD, game.end_word):
        game.free[word] = game.floor[word]
    for y in range(game.height):
        row = game.entered[tile_at(0, y) :]
        for x in range(game.width):
            row[x] = WALL_STAMP if row[x] == WALL_STAMP else 0


@jitable
def _set_out(game: GameState, seed: int) -> None:
    """Put the snake and the first fruit on an empty board."""
    game.clock = game.score = game.moves = game.hunger = 0
    game.length, game.heading, game.outcome = game.start_length, game.start_heading, RUNNING
    for index in range(game.length - 1, -1, -1):
        _enter(game, wide(game.start_body[index]))
    place_fruit(game, random_free_tile(game, seed))


@jitable
def lay_snake(game: GameState, body: Array, heading: int, fruit: int) -> None:
    """Turn a game into one in which the snake has these tiles, head first. Nothing is checked."""
    _clear(game)
    game.clock = game.moves = game.hunger = 0
    game.length, game.heading, game.outcome = len(body), heading, RUNNING
    game.score = game.length - game.start_length
    for index in range(game.length - 1, -1, -1):
        _enter(game, wide(body[index]))
    place_fruit(game, fruit)


@jitable
def body_tile(game: GameState, index: int) -> int:
    """The tile `index` places behind the head."""
    return wide(game.trail[(game.clock - index) & game.trail_mask])


@jitable
def tail_of(game: GameState) -> int:
    return body_tile(game, game.length - 1)


@jitable
def moves_until_free(game: GameState, tile: int) -> int:
    """At most 0 for a free tile, 1 for the tail, the length for the head, and huge for a wall."""
    return wide(game.entered[tile]) - game.clock + game.length


@jitable
def is_free(game: GameState, tile: int) -> bool:
    return moves_until_free(game, tile) <= 0


@jitable
def is_fatal(game: GameState, tile: int) -> bool:
    """Whether moving there now would be. The leaving tail's tile is open."""
    return moves_until_free(game, tile) > 1


@jitable
def next_tile(game: GameState, direction: int) -> int:
    """Where the head would be after a move this way."""
    return neighbour(game, game.head, direction)


@jitable
@inlined
def fruit_distance(game: GameState, tile: int) -> int:
    """Moves from a floor tile to the fruit, round the walls but through the body."""
    return true_distance(game, game.wave, tile, game.fruit)


@jitable
def fruit_gain(game: GameState, direction: int) -> int:
    """1 if a move this way ends nearer the fruit, -1 if farther or in a wall, and else 0."""
    tile = next_tile(game, direction)
    if game.entered[tile] == WALL_STAMP:
        return -1
    return fruit_distance(game, game.head) - fruit_distance(game, tile)


@jitable
def reverses(game: GameState, direction: int) -> bool:
    return game.length > 1 and direction == opposite(game.heading)


@jitable
def can_go(game: GameState, direction: int) -> bool:
    """Whether the snake may go this way and live."""
    return not is_fatal(game, next_tile(game, direction)) and not reverses(game, direction)


@jitable
def stall_limit(game: GameState) -> int:
    return game.stall_moves + game.stall_moves_per_length * game.length


@jitable
def step(game: GameState, direction: int, seed: int) -> None:
    """Make one move in the game with this seed."""
    if move(game, direction):
        place_fruit(game, random_free_tile(game, seed))


@jitable
def move(game: GameState, direction: int) -> bool:
    """Make one move. True if the fruit was eaten and the game needs another."""
    if not reverses(game, direction):
        game.heading = direction
    game.moves += 1
    tile = next_tile(game, game.heading)
    if is_fatal(game, tile):
        game.outcome = WALL if is_wall(game, tile) else BODY
        return False
    if tile != game.fruit:
        flip(game.free, tail_of(game))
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
    if game.length == game.floor_count:
        game.outcome = WON
    return game.outcome == RUNNING


@jitable
def random_free_tile(game: GameState, seed: int) -> int:
    """Where the next fruit falls.

    Each fruit tries its own sequence of tiles until one is free, so two players on one seed get
    the same fruit wherever their bodies allow it.
    """
    stream = derive(seed, game.score)
    attempt = 0
    while True:
        index = draw_below(stream, attempt, game.width * game.height)
        tile = tile_at(index % game.width, index // game.width)
        if holds(game.free, tile):
            return tile
        attempt += 1


@jitable
def place_fruit(game: GameState, tile: int) -> None:
    game.fruit = tile
    game.fruits[game.score] = tile


@jitable
def follow(game: GameState, moves: Array, fruits: Array) -> int:
    """Repeat recorded moves with the recorded fruit. Returns how many moves could be made.

    Stops after the game's end, or with no fruit on the board if the recorded one cannot be placed.
    """
    for index in range(len(moves)):
        if game.outcome != RUNNING or game.fruit == NO_TILE:
            return index
        if move(game, wide(moves[index])) and game.score < len(fruits):
            tile = wide(fruits[game.score])
            if holds(game.free, tile):
                place_fruit(game, tile)
    return len(moves)


def hand_over(game: GameState, to_person: bool) -> None:
    """A person never stalls, and a player that takes the game back starts its count afresh."""
    game.may_stall = not to_person
    if not to_person:
        game.hunger = 0


def body_of(game: GameState) -> Array:
    """The body's tiles, head first."""
    return game.trail.take((game.clock - np.arange(game.length)) & game.trail_mask)


@jitable
def _enter(game: GameState, tile: int) -> None:
    game.clock += 1
    game.head = tile
    game.entered[tile] = game.clock
    game.trail[game.clock & game.trail_mask] = tile
    flip(game.free, tile)
