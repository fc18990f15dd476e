"""Shows on the board what the senses see."""

import numpy as np

from players.explanation import Overlay, Shape
from players.game.grid import neighbour, turned
from players.game.rules import Game, is_wall
from players.senses.outlook import NO_REGION
from players.senses.regions import tiles_in
from players.senses.sensing import Senses


def sense_overlays(game: Game, senses: Senses, move: int) -> list[Overlay]:
    """For `senses` as `sense` left them, and the move that was chosen."""
    tile = neighbour(game.head, turned(game.heading, move))
    overlays = []
    owner = senses.outlook.region_of[move]
    if owner != NO_REGION:
        region = senses.outlook.regions[owner][: game.height]
        cut_off = game.free_rows[: game.height] & ~region
        overlays.append(Overlay(Shape.AREA, "in reach", tiles_in(region)))
        overlays.append(Overlay(Shape.WARNING, "cut off", tiles_in(cut_off)))
    if not is_wall(game, tile):
        overlays.append(Overlay(Shape.ROUTE, "next move", np.array([tile])))
    return overlays
