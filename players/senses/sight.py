"""The `sight` senses: what a person sees, turned so that the snake faces up from the middle.

Every input is yes or no, and none is worked out: there is no flood fill, reach or lane here.
"""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

import numpy as np

from players.game.board import is_inside, offset_to, tile_from, tile_rows
from players.game.grid import OFFSETS, Point, direction_to, x_of, y_of
from players.game.overlay import Overlay, Shape
from players.game.record import Array
from players.game.rules import GameState, body_tile
from players.game.tile_sets import holds
from players.jit.kernels import inlined, jitable
from players.senses.sense_set import Input, Senses, SenseSet, saying
from players.senses.showing import lit, offset_in_words, show_body, show_fruit, show_head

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
_THINGS = {"quarter": "its body", "tail": "its tail", "wall": "a wall", "fruit": "the fruit"}
_RUNS, _QUARTER, _TAIL, _WALL, _FRUIT, _PER_TILE = 0, 4, 8, 9, 10, len(_KINDS)


def _place_name(right: int, behind: int) -> str:
    """Such as "a2r1": two tiles ahead of the head and one to its right."""
    legs = (("b" if behind > 0 else "a", abs(behind)), ("r" if right > 0 else "l", abs(right)))
    return "".join(f"{way}{tiles}" for way, tiles in legs if tiles) or "head"


def _zone(kind: str, right: int, behind: int) -> str:
    return (
        "far-body" if max(abs(right), abs(behind)) > NEAR and kind not in ("wall", "fruit") else ""
    )


def _show_tile(place: Point, game: GameState, senses: Senses, move: int) -> list[Overlay]:
    tile = tile_from(game, game.head, *_as_seen(-int(game.heading) & 3, place))
    return lit(game, "this tile", [tile])


def _show_edge(way: int, game: GameState, senses: Senses, move: int) -> list[Overlay]:
    """The tiles between the head and that edge."""
    direction = (game.heading + way) & 3
    tiles = game.head + OFFSETS[direction] * np.arange(1, REACH + 1)
    return lit(game, "way to the edge", takewhile(partial(is_inside, game), tiles))


def _on_tile(place: Point) -> list[Input]:
    name, where, show = (
        _place_name(*place),
        offset_in_words(*place, _WAYS),
        partial(_show_tile, place),
    )
    says = {thing: saying(f"{thing} is {where}") for thing in set(_THINGS.values())}
    return [
        Input(
            name,
            meaning,
            kind,
            place=place,
            zone=_zone(kind, *place),
            says=says.get(_THINGS.get(kind.partition("-")[0], "")),
            show=show,
            about="fruit" if kind == "fruit" else name,
        )
        for kind, meaning in _KINDS.items()
    ]


def _fruit_lines(line: str, places: Sequence[Point], first: str, last: str) -> list[Input]:
    """One for each row or column in view, and one for all those beyond each end."""
    words = {_place_name(*place): offset_in_words(*place, _WAYS) for place in places}
    return [
        Input(
            name,
            f"1 if the fruit is in this {line}, counted from the head",
            f"fruit-{line}",
            says=saying(f"the fruit is {where or ('in its row' if line == 'row' else 'in line')}"),
            show=show_fruit,
            about="fruit",
        )
        for name, where in {
            f"far-{first}": f"far {first}",
            **words,
            f"far-{last}": f"far {last}",
        }.items()
    ]


_PARTS = (
    [each for behind in _SPAN for right in _SPAN for each in _on_tile((right, behind))],
    _fruit_lines("row", [(0, at) for at in _SPAN], "ahead", "behind"),
    _fruit_lines("column", [(at, 0) for at in _SPAN], "left", "right"),
    [
        Input(
            f"{way}-{gap}",
            "1 if this many tiles lie between the head and the board's edge, that way",
            "edge",
            says=saying(f"the edge is {gap + 1} {way}"),
            show=partial(_show_edge, _WAYS.index(way)),
        )
        for way in _WAYS
        for gap in range(REACH + 1)
    ],
    [
        Input(
            f"{row}-{column}",
            "1 if the head's row and column, on the turned board, end in these digits",
            "head-tile",
            says=saying(f"it is in row {row}, column {column}"),
            show=show_head,
        )
        for row in range(_TEN)
        for column in range(_TEN)
    ],
    [
        Input(
            str(n),
            "1 if the snake covers this many tenths of the board",
            "length",
            says=saying(f"it is {10 * n}-{10 * n + 10}% grown"),
            show=show_body,
        )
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
def read(game: GameState, senses: Senses) -> None:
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
def _read_body(game: GameState, senses: Senses) -> int:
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
def _read_walls(game: GameState, senses: Senses, count: int) -> int:
    for down in range(-REACH, REACH + 1):
        for across in range(-REACH, REACH + 1):
            tile = tile_from(game, game.head, across, down)
            # A small board that wraps would come into view several times. The nearest counts.
            if holds(game.walls, tile) and offset_to(game, game.head, tile) == (across, down):
                first = _first_input(_as_seen(game.heading, (across, down)))
                count = _add(senses, count, first + _WALL)
    return count


def picture(values: Sequence[float]) -> list[str]:
    inputs = np.asarray(values) > 0
    tiles, marks = inputs[:_FRUIT_ROW].reshape(SIDE, SIDE, _PER_TILE), np.full((SIDE, SIDE), ".")
    for way, gap in np.argwhere(inputs[_EDGE:_HEAD].reshape(4, -1)):
        np.rot90(marks, way)[: REACH - gap] = " "
    for kind, mark in (*enumerate("^>v<", _RUNS), (_TAIL, "o"), (_WALL, "#"), (_FRUIT, "*")):
        marks[tiles[:, :, kind]] = mark
    marks[REACH, REACH] = "@"
    return list(map("".join, marks.tolist()))


def draw(game: GameState, senses: Senses, move: int) -> list[Overlay]:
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
    picture=picture,
    caption="Turned to face up.",
)
