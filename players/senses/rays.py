"""The `rays` senses: what lies along eight lines of sight, which turn with the snake."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

import numpy as np

from players.game.board import tile_from
from players.game.grid import AHEAD, MAX_SIDE, MOVES, STRIDE, tile_at, x_of, y_of
from players.game.overlay import Overlay, Shape
from players.game.record import Array
from players.game.rules import WALL_STAMP, GameState, body_tile, stall_limit
from players.jit.kernels import inlined, jitable
from players.senses.reach import HUNGER, LENGTH
from players.senses.sense_set import Input, Senses, SenseSet, saying

# Both go clockwise: the rays from the heading, and the steps along them from up.
RAY_NAMES = (
    "ahead", "ahead-right", "right", "back-right", "back", "back-left", "left", "ahead-left"
)  # fmt: skip
_SIDES = (
    "in front", "to its front right", "on its right", "to its back right",
    "behind it", "to its back left", "on its left", "to its front left",
)  # fmt: skip
_ACROSS = np.array([0, 1, 1, 1, 0, -1, -1, -1])
_DOWN = np.array([-1, -1, 0, 1, 1, 1, 0, -1])
RAYS = len(RAY_NAMES)
_WAY_OF = np.array([[7, 0, 1], [6, 0, 2], [5, 4, 3]])  # by the signs of a step down and across

PER_RAY = 3
_WALL, _BODY, _FRUIT = range(PER_RAY)
_LENGTH, _HUNGER = RAYS * PER_RAY, RAYS * PER_RAY + 1

_UNSEEN = MAX_SIDE + 1  # the distance of what is not in sight
_NEARNESS = np.array([0, *(1 / distance for distance in range(1, _UNSEEN)), 0])


@jitable
def read(game: GameState, senses: Senses) -> None:
    values = senses.values
    if game.is_plain and game.length <= game.width + game.height:
        _read_by_body(game, values)
    else:
        _read_by_ray(game, values)
    values[_LENGTH] = game.length / game.floor_count
    values[_HUNGER] = min(1.0, game.hunger / stall_limit(game))


@jitable
@inlined
def _read_by_ray(game: GameState, values: Array) -> None:
    for ray in range(RAYS):
        way = (ray + 2 * game.heading) & 7
        wall, body, fruit = _look_along(game, _ACROSS[way], _DOWN[way])
        values[ray * PER_RAY + _WALL] = _NEARNESS[wall]
        values[ray * PER_RAY + _BODY] = _NEARNESS[body]
        values[ray * PER_RAY + _FRUIT] = fruit


@jitable
@inlined
def _read_by_body(game: GameState, values: Array) -> None:
    """The same, quicker for a short snake between four plain walls, as no ray need be walked."""
    x, y = x_of(game.head), y_of(game.head)
    up, right, down, left = y + 1, game.width - x, game.height - y, x + 1
    walls = up, min(up, right), right, min(right, down), down, min(down, left), left, min(left, up)
    for way in range(RAYS):
        first = ((way - 2 * game.heading) & 7) * PER_RAY
        values[first + _WALL] = _NEARNESS[walls[way]]
        values[first + _BODY] = values[first + _FRUIT] = 0
    for index in range(1, game.length - 1):  # the tail is leaving
        first, distance = _ray_to(game, body_tile(game, index))
        values[first + _BODY] = max(values[first + _BODY], _NEARNESS[distance])
    first, distance = _ray_to(game, game.fruit)
    values[first + _FRUIT] = distance > 0


@jitable
@inlined
def _ray_to(game: GameState, tile: int) -> tuple[int, int]:
    """The first input of the ray through a tile, and its distance: 0 if no ray meets it."""
    across, down = x_of(tile) - x_of(game.head), y_of(tile) - y_of(game.head)
    is_on_ray = (across == 0) | (down == 0) | (abs(across) == abs(down))
    way = _WAY_OF[np.sign(down) + 1, np.sign(across) + 1]
    return ((way - 2 * game.heading) & 7) * PER_RAY, is_on_ray * max(abs(across), abs(down))


@jitable
@inlined
def _look_along(game: GameState, across: int, down: int) -> tuple[int, int, bool]:
    """The distances to the wall and to the body, and whether the fruit is in sight."""
    leaving = game.clock - game.length + 1  # the tail's stamp
    tile, body, fruit = game.head, _UNSEEN, False
    for distance in range(1, _range_of(game, across, down)):
        tile = tile_from(game, tile, across, down) if game.wraps else tile + across + STRIDE * down
        stamp = game.entered[np.uint64(tile)]
        if stamp == WALL_STAMP:
            return distance, body, fruit
        body = min(body, distance if stamp > leaving else _UNSEEN)
        fruit |= tile == game.fruit
    return _UNSEEN, body, fruit


@jitable
@inlined
def _range_of(game: GameState, across: int, down: int) -> int:
    """On a board that wraps, a ray ends before it is back in the head's row or column."""
    if not game.wraps:
        return _UNSEEN
    return min(game.width if across else _UNSEEN, game.height if down else _UNSEEN)


def _line(game: GameState, ray: int) -> tuple[Array, Array]:
    """A ray's tiles as far as the wall, and the wall's tile if it is a maze's."""
    way = (ray + 2 * game.heading) & 7
    steps = np.arange(1, _range_of(game, _ACROSS[way], _DOWN[way]))
    x, y = x_of(game.head) + steps * _ACROSS[way], y_of(game.head) + steps * _DOWN[way]
    inside = game.wraps | (x >= 0) & (x < game.width) & (y >= 0) & (y < game.height)
    tiles = tile_at(0, 0) + (x % game.width + y % game.height * STRIDE)[inside]
    end = np.append(game.entered[tiles] == WALL_STAMP, True).argmax()
    return tiles[:end], tiles[end : end + 1]


def draw(game: GameState, senses: Senses, move: int) -> list[Overlay]:
    tiles = np.concatenate([_line(game, ray)[0] for ray in range(RAYS)])
    return [Overlay(Shape.AREA, "lines of sight", tiles)]


def _show(ray: int, sight: int, game: GameState, senses: Senses, move: int) -> list[Overlay]:
    """The ray, as far as what it is looking for."""
    tiles, wall = _line(game, ray)
    on_body = game.entered[tiles] > game.clock - game.length + 1
    found = np.flatnonzero(on_body if sight == _BODY else tiles == game.fruit)
    if sight == _WALL:
        tiles = np.append(tiles, wall)
    elif len(found):
        tiles = tiles[: found[0] + 1]
    return [Overlay(Shape.FOCUS, f"looking {RAY_NAMES[ray]}", tiles)]


def _inputs_along(ray: int) -> Iterator[Input]:
    """A reason compares two moves, each as if the snake faced its way."""
    name, side = RAY_NAMES[ray], _SIDES[ray]
    for sight, thing in ((_WALL, "wall"), (_BODY, "body")):
        yield Input(
            thing,
            f"how near the {thing} is along this line: 1 is the next tile, and 0 is none in sight",
            name,
            says=saying(
                f"it keeps the {thing} closer {side}", f"it keeps the {thing} further off {side}"
            ),
            show=partial(_show, ray, sight),
        )
    lined_up = f"it lines the fruit up {side}" if ray else "it heads straight for the fruit"
    yield Input(
        "fruit",
        "1 if the fruit lies on this line",
        name,
        says=saying(lined_up, f"it does not line the fruit up {side}"),
        show=partial(_show, ray, _FRUIT),
    )


INPUTS = (*chain.from_iterable(map(_inputs_along, range(RAYS))), LENGTH, HUNGER)


def _facing(move: int) -> tuple[int, ...]:
    """The inputs in the order that they would have if the snake faced the way of this move."""
    turn = 2 * PER_RAY * (move - AHEAD)
    return (*((at + turn) % _LENGTH for at in range(_LENGTH)), _LENGTH, _HUNGER)


SENSES = SenseSet(
    "rays",
    "wall, body and fruit along eight lines of sight",
    INPUTS,
    read,
    draw,
    move_inputs=tuple(map(_facing, range(MOVES))),
)
