"""The `lanes` senses: what each move leaves in reach, and whether it obeys one-way streets."""

from collections.abc import Callable
from functools import cache, partial
from typing import TypeAlias

import numpy as np

from players.game.board import Board, block_corner, is_wall, neighbour
from players.game.grid import GRID, MOVES, follows_lane, turned
from players.game.overlay import Overlay, Shape
from players.game.record import Array
from players.game.rules import GameState, is_fatal
from players.game.setup import Setup
from players.game.tile_sets import tiles_in
from players.jit.kernels import jitable, kernel
from players.senses import reach
from players.senses.sense_set import Input, Senses, SenseSet, saying

Follows: TypeAlias = Callable[[Board, int, int], bool]  # `jitable`

_NEAR_TILES = 4


@jitable
def read(game: GameState, senses: Senses) -> None:
    reach.read_all_but_fourth(game, senses)
    for move in range(MOVES):
        in_lane = follows_lane(game.head, turned(game.heading, move))
        senses.values[move * reach.PER_MOVE + reach.FOURTH] = senses.outlook.safe[move] * in_lane


def caveat(setup: Setup) -> str | None:
    if block_corner(setup.board) in ((0, 0), (1, 1)):
        return None
    return "its one-way lanes work only on a board of whole 2x2 blocks, such as one with even sides"


def lane_input(follows: Follows) -> Input:
    """`follows(board, tile, direction)` says whether leaving a tile that way keeps to the lanes."""
    return Input(
        "lane",
        "1 if the move follows the one-way lanes, which always lead round to the tail",
        says=saying("it follows the lanes", "it goes against the lanes"),
        show=partial(_show_lanes, follows),
    )


def _show_lanes(follows: Follows, game: GameState, senses: Senses, move: int) -> list[Overlay]:
    """The first tiles of the lanes that lead straight on from the head, and then every lane."""
    tiles, ways = tiles_in(game.floor), np.zeros(GRID, np.int64)
    _mark_ways(follows)(game, tiles, ways)
    near: dict[int, int] = {}
    for direction in range(4):
        tile = game.head
        for _ in range(_NEAR_TILES):
            onward = neighbour(game, tile, direction)
            if not ways[tile] >> direction & 1 or is_fatal(game, onward):
                break
            near[tile := onward] = 1 << direction
    from_head = np.array([*near], np.int64), np.array([*near.values()], np.int64)
    return [
        Overlay(Shape.ARROWS, "one-way lanes", *from_head),
        Overlay(Shape.ARROWS, "one-way lanes", tiles, ways[tiles]),
    ]


@cache
def _mark_ways(follows: Follows) -> Callable[[Board, Array, Array], None]:
    def mark_ways(board: Board, tiles: Array, ways: Array) -> None:
        for tile in tiles:
            for way in range(4):
                if follows(board, tile, way) and not is_wall(board, neighbour(board, tile, way)):
                    ways[tile] |= 1 << way

    return kernel(mark_ways)


@jitable
def _follows(board: Board, tile: int, direction: int) -> bool:
    return follows_lane(tile, direction)


SENSES = SenseSet(
    "lanes",
    "what each move leaves in reach, and one-way lanes",
    reach.inputs_with(lane_input(_follows)),
    read,
    caveat=caveat,
    move_inputs=reach.MOVE_INPUTS,
)
