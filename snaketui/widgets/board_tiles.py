"""Boils a position down to one number a tile, so that a frame is compared in one operation."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from players.game.board import tile_rows
from players.game.grid import GRID, OFFSETS, STRIDE, direction_to
from players.game.overlay import Overlay, Shape
from players.game.record import Array
from players.game.rules import RUNNING, WON, GameState, body_of
from players.game.tile_sets import tiles_in

SHADES = 6
_BAND_TILES = 2


class TileKind(IntEnum):
    EMPTY = 0
    BODY = 1
    TAIL = 2
    HEAD = 3
    DEAD = 4
    FRUIT = 5
    WALL = 6
    SEALED = 7  # floor that walls cut off


class Tint(IntEnum):
    USUAL = 0
    RIVAL = 1
    ASH = 2
    GOLD = 3


SNAKE = (TileKind.BODY, TileKind.TAIL, TileKind.HEAD, TileKind.DEAD)

# Where each field of a `Tile` starts in its number.
_KIND, _SHADE, _HEADING, _AREA, _LINE, _TINT = 4, 8, 12, 16, 20, 24
_LIT = Shape.FOCUS.value << _AREA

# The offsets from one tile to the next, in order. A long step has wrapped round an edge.
_OFFSETS = np.array([-GRID, -STRIDE, 1 - STRIDE, -1, 0, 1, 2, STRIDE, STRIDE + 1])
_LINKS = np.array([offset and 1 << direction_to(0, offset) for offset in _OFFSETS], np.int32)
_LINK_BY_OFFSET = _LINKS.repeat(np.diff(_OFFSETS, append=GRID))  # by the offset plus `GRID`


class Tile(NamedTuple):
    links: int  # a bit for each direction in which the body, a wall or an overlay's line goes on
    kind: TileKind
    shade: int  # 0 at the head
    heading: int
    area: Shape | None
    line: Shape | None
    tint: Tint = Tint.USUAL

    @staticmethod
    @lru_cache(maxsize=4096)
    def of(code: int) -> "Tile":
        links, kind, shade, heading, area, line, tint = (code >> at & 15 for at in range(0, 28, 4))
        area_shape, line_shape = (Shape(shape) if shape else None for shape in (area, line))
        return Tile(links, TileKind(kind), shade, heading, area_shape, line_shape, Tint(tint))


def tile_codes(game: GameState, overlays: Sequence[Overlay], banded: bool, tints: Array) -> Array:
    """Rows of tile numbers. A `banded` body has stripes, and any other fades to its tail."""
    codes = np.zeros(GRID, np.int32)
    lines = np.zeros(GRID, np.int32)
    head = int(game.head)
    for overlay in overlays:
        tiles, shape = overlay.tiles, overlay.shape
        if not len(tiles):
            continue
        if overlay.ways is not None:
            lines[tiles] = overlay.ways | shape.value << _LINE
        elif shape not in (Shape.ROUTE, Shape.CYCLE):
            codes[tiles] = shape.value << _AREA
        else:
            before = tiles[-1] if shape is Shape.CYCLE else head
            back, onward = _links(np.concatenate(([before], tiles)))
            links = back | np.append(onward[1:], onward[0] if shape is Shape.CYCLE else 0)
            lines[tiles] = links | shape.value << _LINE
    codes |= lines
    codes[game.fruit] |= TileKind.FRUIT << _KIND

    body = body_of(game)
    behind = np.arange(len(body))
    if banded:
        shades = np.abs((game.clock - behind) // _BAND_TILES % (2 * SHADES - 2) - SHADES + 1)
    else:
        shades = behind * SHADES // max(len(body), 2 * SHADES)
    snake = shades << _SHADE | TileKind.BODY << _KIND
    snake[-1] += (TileKind.TAIL - TileKind.BODY) << _KIND
    kind = TileKind.HEAD if game.outcome in (RUNNING, WON) else TileKind.DEAD
    snake[0] = kind << _KIND | game.heading << _HEADING
    towards_head, towards_tail = _links(body)
    snake[1:] |= towards_head
    snake[:-1] |= towards_tail
    lit = codes[body] & 15 << _AREA == _LIT  # no other mark shows on the snake
    codes[body] = snake | tints << _TINT | lit * _LIT
    if game.has_walls:
        codes |= _maze_codes(game.walls.tobytes(), game.floor.tobytes())
    return codes[tile_rows(game)]


@lru_cache(maxsize=16)
def _maze_codes(wall_bits: bytes, floor_bits: bytes) -> Array:
    walls, floor = (tiles_in(np.frombuffer(bits, np.uint64)) for bits in (wall_bits, floor_bits))
    codes = np.full(GRID, TileKind.SEALED << _KIND, np.int32)
    codes[floor] = 0
    links = sum(np.isin(walls + offset, walls) << way for way, offset in enumerate(OFFSETS))
    codes[walls] = TileKind.WALL << _KIND | links
    return codes


def _links(path: Array) -> tuple[Array, Array]:
    """For each step of a path: the link back from its end, and the link on from its start."""
    offsets = path[1:] - path[:-1]
    return _LINK_BY_OFFSET[GRID - offsets], _LINK_BY_OFFSET[GRID + offsets]
