from typing import NamedTuple

from players.game.grid import DIRECTION_NAMES, Point, point_of
from players.game.rules import Game, body_of


class View(NamedTuple):
    """What `choose` is shown. A tile is `(x, y)` from the top left."""

    width: int
    height: int
    body: tuple[Point, ...]  # head first
    fruit: Point
    heading: str  # "up", "right", "down" or "left"


def view_of(game: Game) -> View:
    body = tuple(map(point_of, body_of(game).tolist()))
    heading = DIRECTION_NAMES[game.heading]
    return View(int(game.width), int(game.height), body, point_of(game.fruit), heading)
