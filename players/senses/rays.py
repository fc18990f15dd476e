"""The `rays` senses: what lies along eight lines of sight, which turn with the snake."""

import numpy as np

from players.game.board import tile_from
from players.game.grid import AHEAD, MAX_SIDE, MOVES, STRIDE
from players.game.overlay import Overlay, Shape
from players.game.rules import WALL_STAMP, Game, is_fatal, stall_limit
from players.jit.kernels import inlined, jitable
from players.senses.sense_set import Input, Senses, SenseSet

# Both go clockwise: the rays from the heading, and the steps along them from up.
RAY_NAMES = (
    "ahead", "ahead-right", "right", "back-right", "back", "back-left", "left", "ahead-left"
)  # fmt: skip
_ACROSS = np.array([0, 1, 1, 1, 0, -1, -1, -1])
_DOWN = np.array([-1, -1, 0, 1, 1, 1, 0, -1])
RAYS = len(RAY_NAMES)

_SIGHTS = (
    ("wall", "one over the distance to the wall"),
    ("body", "one over the distance to the body; 0 if none is in sight"),
    ("fruit", "1 if the fruit lies on this line"),
)
PER_RAY = len(_SIGHTS)
_WALL, _BODY, _FRUIT = range(PER_RAY)
_LENGTH, _HUNGER = RAYS * PER_RAY, RAYS * PER_RAY + 1

INPUTS = (
    *(Input(label, meaning, ray) for ray in RAY_NAMES for label, meaning in _SIGHTS),
    Input("length", "the snake's length over the board's tiles"),
    Input("hunger", "moves since the last fruit over the stall limit"),
)

_UNSEEN = MAX_SIDE + 1  # the distance of what is not in sight
_NEARNESS = np.array([0, *(1 / distance for distance in range(1, _UNSEEN)), 0])


@jitable
def read(game: Game, senses: Senses) -> None:
    values = senses.values
    for ray in range(RAYS):
        way = (ray + 2 * game.heading) & 7
        wall, body, fruit = _look_along(game, _ACROSS[way], _DOWN[way])
        values[ray * PER_RAY + _WALL] = _NEARNESS[wall]
        values[ray * PER_RAY + _BODY] = _NEARNESS[body]
        values[ray * PER_RAY + _FRUIT] = fruit
    values[_LENGTH] = game.length / game.floor_count
    values[_HUNGER] = min(1.0, game.hunger / stall_limit(game))


@jitable
@inlined
def _look_along(game: Game, across: int, down: int) -> tuple[int, int, bool]:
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
def _range_of(game: Game, across: int, down: int) -> int:
    """On a board that wraps, a ray ends before it is back in the head's row or column."""
    if not game.wraps:
        return _UNSEEN
    return min(game.width if across else _UNSEEN, game.height if down else _UNSEEN)


def draw(game: Game, senses: Senses, move: int) -> list[Overlay]:
    clear: set[int] = set()
    nearest_body: set[int] = set()
    for across, down in zip(_ACROSS, _DOWN, strict=True):
        wall, body, _ = _look_along(game, across, down)
        for distance in range(1, min(wall, _range_of(game, across, down))):
            tile = tile_from(game, game.head, distance * across, distance * down)
            if distance == body:
                nearest_body.add(tile)
            elif not is_fatal(game, tile):
                clear.add(tile)
    return [
        Overlay(Shape.AREA, "in sight", np.array(sorted(clear), np.int64)),
        Overlay(Shape.WARNING, "body seen", np.array(sorted(nearest_body), np.int64)),
    ]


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
