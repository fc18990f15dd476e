"""Shows on the board what the senses see."""

import numpy as np

from players.game.grid import neighbour, point_of, tile_at, turned
from players.game.overlay import Overlay, Shape
from players.game.rules import Game, can_go, is_wall
from players.senses.outlook import NO_REGION
from players.senses.regions import tiles_in
from players.senses.sensing import Senses
from players.senses.sets import BASIC, BASIC_AND_WINDOW, WINDOW_REACH


def sense_overlays(game: Game, senses: Senses, move: int) -> list[Overlay]:
    """For `senses` as `sense` left them, and the move that was chosen."""
    if senses.code == BASIC:
        overlays = _beside_the_head(game)
    elif senses.code == BASIC_AND_WINDOW:
        overlays = [_window(game)]
    else:
        overlays = _reach(game, senses, move)
    tile = neighbour(game.head, turned(game.heading, move))
    if not is_wall(game, tile):
        overlays.append(Overlay(Shape.ROUTE, "next move", np.array([tile])))
    return overlays


def _reach(game: Game, senses: Senses, move: int) -> list[Overlay]:
    owner = senses.outlook.region_of[move]
    if owner == NO_REGION:
        return []
    region = senses.outlook.regions[owner][: game.height]
    cut_off = game.free_rows[: game.height] & ~region
    return [
        Overlay(Shape.AREA, "in reach", tiles_in(region)),
        Overlay(Shape.WARNING, "cut off", tiles_in(cut_off)),
    ]


def _beside_the_head(game: Game) -> list[Overlay]:
    clear: list[int] = []
    fatal: list[int] = []
    for move in range(3):
        direction = turned(game.heading, move)
        if not is_wall(game, tile := neighbour(game.head, direction)):
            (clear if can_go(game, direction) else fatal).append(tile)
    return [
        Overlay(Shape.AREA, "in view", np.array(clear, np.int64)),
        Overlay(Shape.WARNING, "danger", np.array(fatal, np.int64)),
    ]


def _window(game: Game) -> Overlay:
    columns, rows = (
        range(max(0, middle - WINDOW_REACH), min(side, middle + WINDOW_REACH + 1))
        for middle, side in zip(point_of(game.head), (game.width, game.height), strict=True)
    )
    return Overlay(Shape.AREA, "in view", np.array([tile_at(x, y) for y in rows for x in columns]))
