"""What a user's code is shown of a game."""

import ctypes
import struct
from functools import cache, lru_cache
from typing import Any, NamedTuple, Self

import numpy as np

from players.game.grid import DIRECTION_NAMES, GRID, Point, point_of
from players.game.rules import OUTCOME_NAMES, GameState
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
    stall_limit: int = 0  # the game is stalled once the hunger is above this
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


_OFFSETS = {name: field[1] for name, field in (GameState.table(0).dtype.fields or {}).items()}
_TRAIL = _OFFSETS["trail"]
_WALLS = slice(_OFFSETS["walls"], _OFFSETS["walls"] + GameState.table(0).dtype["walls"].itemsize)
_GameBytes = ctypes.c_char * GameState.table(0).itemsize


def _reader(names: str) -> struct.Struct:
    """Reads these fields, which must be in the record's own order, in one call."""
    layout, end = "=", 0
    for name in names.split():
        size = GameState.table(0).dtype[name].itemsize
        layout += f"{_OFFSETS[name] - end}x{'?' if size == 1 else 'q'}"
        end = _OFFSETS[name] + size
    return struct.Struct(layout)


_read_fields = _reader(
    "width height wraps has_walls stall_moves stall_moves_per_length "
    "heading length fruit score moves hunger outcome clock trail_mask"
).unpack_from


class Viewer:
    """Makes a view for every move of a run, in about two microseconds each.

    It reads the game's bytes, as the record's attributes are many times slower, and it reuses what
    it can of the last view.
    """

    def __init__(self) -> None:
        self._points = tile_points()
        self._fields: tuple[Any, ...] = ()
        self._tiles = self._wall_bytes = b""
        self._view = View(0, 0, (), (0, 0), "")

    def at(self, trail: int) -> View:
        """The view of a live game, given the address of its `trail`."""
        game: Any = _GameBytes.from_address(trail - _TRAIL)
        (
            width, height, wraps, has_walls, stall_moves, stall_moves_per_length,
            heading, length, fruit, score, moves, hunger, outcome, clock, mask,
        ) = fields = _read_fields(game)  # fmt: skip
        # The body, from tail to head at two bytes a tile, may go round the end of its ring.
        end = _TRAIL + 2 * (clock & mask) + 2
        if (start := end - 2 * length) >= _TRAIL:
            tiles = game[start:end]
        else:
            tiles = game[start + 2 * mask + 2 : _TRAIL + 2 * mask + 2] + game[_TRAIL:end]
        last, points, wall_bytes = self._view, self._points, game[_WALLS] if has_walls else b""
        same_walls = wall_bytes == self._wall_bytes and fields[:2] == self._fields[:2]
        if fields == self._fields and tiles == self._tiles and same_walls:
            return last
        if self._tiles.endswith(tiles[:-2]):
            body = (points[tiles[-2] | tiles[-1] << 8], *last[2][: length - 1])
        else:
            body = tuple(map(points.__getitem__, memoryview(tiles).cast("h")[::-1]))
        view = tuple.__new__(View, (width, height, body, points[fruit], DIRECTION_NAMES[heading]))
        view.__dict__.update(
            walls=last.walls if same_walls else _wall_points(wall_bytes, width, height),
            wrap=wraps,
            score=score,
            moves=moves,
            hunger=hunger,
            stall_limit=stall_moves + stall_moves_per_length * length,
            outcome=OUTCOME_NAMES[outcome],
        )
        self._fields, self._tiles, self._wall_bytes, self._view = fields, tiles, wall_bytes, view
        return view


def view_of(game: GameState) -> View:
    return Viewer().at(game.trail.ctypes.data)


@cache
def tile_points() -> list[Point]:
    return [point_of(tile) for tile in range(GRID)]


@lru_cache(maxsize=16)
def _wall_points(walls: bytes, width: int, height: int) -> frozenset[Point]:
    points = map(point_of, tiles_in(np.frombuffer(walls, np.uint64)).tolist() if walls else ())
    return frozenset((x, y) for x, y in points if 0 <= x < width and 0 <= y < height)
