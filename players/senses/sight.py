"""The `sight` senses: what a person sees, turned so that the snake faces up from the middle.

Every input is yes or no, and none is worked out: there is no flood fill, reach or lane here.
"""

from collections.abc import Sequence

import numpy as np

from players.game.board import offset_to, tile_from, tile_rows
from players.game.grid import NO_TILE, Point, direction_to, x_of, y_of
from players.game.overlay import Overlay, Shape
from players.game.record import Array
from players.game.rules import Game, body_tile
from players.game.tile_sets import holds
from players.jit.kernels import inlined, jitable
from players.senses.sense_set import Input, Senses, SenseSet

REACH = 9  # tiles from the head to the edge of the view, which so covers a 10x10 board
NEAR = 4
SIDE = 2 * REACH + 1
_SPAN = range(-REACH, REACH + 1)
_WAYS = ("ahead", "right", "behind", "left")
_TEN = 10

# Each tile in view has these inputs.
_KINDS = {
    **{f"runs-{way}": f"1 if the body here runs {way}, towards the head" for way in _WAYS},
    **{
        f"quarter-{n}": f"1 if this is in quarter {n} of the body, from the head"
        for n in range(1, 5)
    },
    "tail": "1 if the tail is here",
    "wall": "1 if a maze's wall is here",
    "fruit": "1 if the fruit is here",
}
_RUNS, _QUARTER, _TAIL, _WALL, _FRUIT, _PER_TILE = 0, 4, 8, 9, 10, len(_KINDS)


def _place_name(right: int, behind: int) -> str:
    """Such as "a2r1": two tiles ahead of the head and one to its right."""
    legs = (("b" if behind > 0 else "a", abs(behind)), ("r" if right > 0 else "l", abs(right)))
    return "".join(f"{way}{tiles}" for way, tiles in legs if tiles) or "head"


def _zone(kind: str, right: int, behind: int) -> str:
    return (
        "far-body" if max(abs(right), abs(behind)) > NEAR and kind not in ("wall", "fruit") else ""
    )


def _fruit_lines(group: str, names: Sequence[str]) -> list[Input]:
    return [Input(name, f"1 if this is the fruit's {group}", f"fruit-{group}") for name in names]


_PARTS = (
    [
        Input(name, meaning, kind, place=(right, behind), zone=_zone(kind, right, behind))
        for behind in _SPAN
        for right in _SPAN
        for name in [_place_name(right, behind)]
        for kind, meaning in _KINDS.items()
    ],
    _fruit_lines("row", ["far-ahead", *(_place_name(0, at) for at in _SPAN), "far-behind"]),
    _fruit_lines("column", ["far-left", *(_place_name(at, 0) for at in _SPAN), "far-right"]),
    [
        Input(f"{way}-{gap}", f"1 if the board ends {gap} tiles {way}", "edge")
        for way in _WAYS
        for gap in range(REACH + 1)
    ],
    [
        Input(f"{row}-{column}", "1 if the head's row and column end in these digits", "head-tile")
        for row in range(_TEN)
        for column in range(_TEN)
    ],
    [
        Input(str(n), f"1 if the snake covers {n} tenths of the floor", "length")
        for n in range(_TEN)
    ],
)
_FRUIT_ROW, _FRUIT_COLUMN, _EDGE, _HEAD, _LENGTH, _ = np.cumsum([*map(len, _PARTS)]).tolist()


@jitable
@inlined
def _as_seen(heading: int, offset: Point) -> Point:
    """An offset on the board, as tiles to the snake's right and behind it."""
    across, down = offset
    if heading & 1:
        across, down = down, -across
    return (-across, -down) if heading & 2 else (across, down)


@jitable
@inlined
def _first_input(place: Point) -> int:
    """Of a tile in view, or -1 for one beyond it."""
    right, behind = place
    in_view = abs(right) <= REACH and abs(behind) <= REACH
    return ((behind + REACH) * SIDE + right + REACH) * _PER_TILE if in_view else -1


@jitable
@inlined
def _add(senses: Senses, count: int, index: int) -> int:
    senses.ones[np.uint64(count)] = index
    return count + 1


@jitable
def read(game: Game, senses: Senses) -> None:
    heading, count = game.heading, _read_body(game, senses)
    if game.has_walls:
        count = _read_walls(game, senses, count)

    right, behind = _as_seen(heading, offset_to(game, game.head, game.fruit))
    first = _first_input((right, behind))
    if first >= 0:
        count = _add(senses, count, first + _FRUIT)
    count = _add(senses, count, _FRUIT_ROW + max(0, min(SIDE + 1, behind + REACH + 1)))
    count = _add(senses, count, _FRUIT_COLUMN + max(0, min(SIDE + 1, right + REACH + 1)))

    x, y = x_of(game.head), y_of(game.head)
    gaps = (y, game.width - 1 - x, game.height - 1 - y, x)  # to each edge, by direction
    for way in range(4):
        gap = gaps[(heading + way) & 3]
        if gap <= REACH and not game.wraps:
            count = _add(senses, count, _EDGE + way * (REACH + 1) + gap)
    row, column = gaps[heading], gaps[(heading + 3) & 3]
    count = _add(senses, count, _HEAD + row % _TEN * _TEN + column % _TEN)
    tenths = min(_TEN - 1, _TEN * game.length // game.floor_count)
    senses.one_count = _add(senses, count, _LENGTH + tenths)


@jitable
def _read_body(game: Game, senses: Senses) -> int:
    """Returns how many inputs it has listed."""
    count, heading, length, onward, quarter = 0, game.heading, game.length, game.head, 0
    for index in range(1, length):
        tile = body_tile(game, index)
        while 4 * index >= (quarter + 1) * length:
            quarter += 1
        first = _first_input(_as_seen(heading, offset_to(game, game.head, tile)))
        if first >= 0:
            count = _add(
                senses, count, first + _RUNS + ((direction_to(tile, onward) - heading) & 3)
            )
            count = _add(
                senses, count, first + (_QUARTER + quarter if index < length - 1 else _TAIL)
            )
        onward = tile
    return count


@jitable
def _read_walls(game: Game, senses: Senses, count: int) -> int:
    for down in range(-REACH, REACH + 1):
        for across in range(-REACH, REACH + 1):
            tile = tile_from(game, game.head, across, down)
            # A small board that wraps would come into view several times. The nearest counts.
            if holds(game.walls, tile) and offset_to(game, game.head, tile) == (across, down):
                first = _first_input(_as_seen(game.heading, (across, down)))
                count = _add(senses, count, first + _WALL)
    return count


def locate(game: Game, index: int) -> int:
    """The tile that an input is about, or `NO_TILE`."""
    if place := SENSES.inputs[index].place:
        return int(tile_from(game, game.head, *_as_seen(-int(game.heading) & 3, place)))
    return int(game.fruit) if index < _EDGE else NO_TILE


def picture(values: Sequence[float]) -> list[str]:
    """@ is the head, ^>v< the body, o the tail, * fruit, # a wall, and a space is off the board."""
    inputs = np.asarray(values) > 0
    tiles, marks = inputs[:_FRUIT_ROW].reshape(SIDE, SIDE, _PER_TILE), np.full((SIDE, SIDE), ".")
    for way, gap in np.argwhere(inputs[_EDGE:_HEAD].reshape(4, -1)):
        np.rot90(marks, way)[: REACH - gap] = " "
    for kind, mark in (*enumerate("^>v<", _RUNS), (_TAIL, "o"), (_WALL, "#"), (_FRUIT, "*")):
        marks[tiles[:, :, kind]] = mark
    marks[REACH, REACH] = "@"
    return list(map("".join, marks.tolist()))


def draw(game: Game, senses: Senses, move: int) -> list[Overlay]:
    """The view, unless it covers the whole board."""
    across, down = (
        _in_view(*line, game.wraps)
        for line in ((x_of(game.head), game.width), (y_of(game.head), game.height))
    )
    if across.all() and down.all():
        return []
    return [Overlay(Shape.AREA, "in view", tile_rows(game)[np.ix_(down, across)].ravel())]


def _in_view(head: int, side: int, wraps: bool) -> Array:
    apart = np.abs(np.arange(side) - head)
    in_view: Array = (np.minimum(apart, side - apart) if wraps else apart) <= REACH
    return in_view


SENSES = SenseSet(
    "sight",
    "the board as it looks from the head, and nothing worked out",
    tuple(each for part in _PARTS for each in part),
    read,
    draw,
    yes_or_no=True,
    sparse=True,
    tied_to_board=True,
    locate=locate,
    picture=picture,
)
