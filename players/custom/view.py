"""What a user's code is shown of a game."""

from functools import lru_cache
from typing import Any, NamedTuple, Self

import numpy as np

from players.game.grid import DIRECTION_NAMES, Point, point_of
from players.game.rules import OUTCOME_NAMES, Game, body_of
from players.game.tile_sets import tiles_in


class _Position(NamedTuple):
    width: int
    height: int
    body: tuple[Point, ...]  # head first
    fruit: Point
    heading: str  # "up", "right", "down" or "left"


class View(_Position):
    """A read-only picture of a game. A tile is `(x, y)` from the top left.

    It unpacks, compares and hashes as the position alone, so it can be the key of a table. The
    fields below are reached by name only, as some of `os.stat_result`'s are.
    """

    walls: frozenset[Point] = frozenset()  # inside the edges
    wrap: bool = False  # a move off one edge comes in at the opposite one
    score: int = 0
    moves: int = 0
    hunger: int = 0  # moves since the last fruit
    outcome: str = "unfinished"  # or "won", "wall", "body" or "stalled"

    def __new__(cls, *position: Any, **fields: Any) -> Self:
        others = {name: fields.pop(name) for name in View.__annotations__ if name in fields}
        view = super().__new__(cls, *position, **fields)
        vars(view).update(others)
        return view

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"a view is read-only, so its {name} cannot be set")

    def __repr__(self) -> str:
        fields = self._asdict() | vars(self)
        return f"View({', '.join(f'{name}={value!r}' for name, value in fields.items())})"

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**self._asdict() | vars(self) | changes)

    __replace__ = _replace


def view_of(game: Game) -> View:
    width, height = int(game.width), int(game.height)
    body = tuple(map(point_of, body_of(game).tolist()))
    position = width, height, body, point_of(game.fruit), DIRECTION_NAMES[game.heading]
    view = tuple.__new__(View, position)  # faster than `View(...)`
    vars(view).update(
        walls=_wall_points(game.walls.tobytes(), width, height) if game.has_walls else frozenset(),
        wrap=bool(game.wraps),
        score=int(game.score),
        moves=int(game.moves),
        hunger=int(game.hunger),
        outcome=OUTCOME_NAMES[game.outcome],
    )
    return view


@lru_cache(maxsize=16)
def _wall_points(walls: bytes, width: int, height: int) -> frozenset[Point]:
    points = map(point_of, tiles_in(np.frombuffer(walls, np.uint64)).tolist())
    return frozenset((x, y) for x, y in points if 0 <= x < width and 0 <= y < height)
