"""Ways to show an input on the board, which several sense sets share."""

from collections.abc import Iterable, Sequence

import numpy as np

from players.game.board import is_inside
from players.game.grid import turned
from players.game.overlay import Overlay, Shape
from players.game.rules import GameState, body_of, next_tile

SIDES = ("on its left", "ahead", "on its right")  # by move


def lit(game: GameState, label: str, tiles: Iterable[int]) -> list[Overlay]:
    """Lights those of the tiles that are on the board."""
    inside = [tile for tile in tiles if is_inside(game, tile)]
    return [Overlay(Shape.FOCUS, label, np.array(inside, np.int64))]


def arrows(label: str, tiles: Iterable[int], direction: int) -> list[Overlay]:
    marked = np.fromiter(tiles, np.int64)
    return [Overlay(Shape.ARROWS, label, marked, np.full(len(marked), 1 << direction))]


def offset_in_words(right: int, down: int, ways: Sequence[str]) -> str:
    """Such as "2 ahead and 1 left". `ways` go clockwise from the top."""
    legs = (abs(down), ways[2 if down > 0 else 0]), (abs(right), ways[1 if right > 0 else 3])
    return " and ".join(f"{tiles} {way}" for tiles, way in legs if tiles)


def tile_after(game: GameState, move: int) -> int:
    return next_tile(game, turned(game.heading, move))


def show_fruit(game: GameState, senses: object, move: int) -> list[Overlay]:
    return lit(game, "the fruit", [game.fruit])


def show_head(game: GameState, senses: object, move: int) -> list[Overlay]:
    return lit(game, "the head", [game.head])


def show_body(game: GameState, senses: object, move: int) -> list[Overlay]:
    return [Overlay(Shape.FOCUS, "the snake", body_of(game))]
