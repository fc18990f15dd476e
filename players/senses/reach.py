"""The `open` senses: what each move leaves in reach."""

from players.game.board import neighbour
from players.game.grid import MOVES, turned
from players.game.overlay import Overlay, Shape
from players.game.rules import Game, fruit_distance, next_tile, stall_limit
from players.game.tile_sets import tiles_in
from players.jit.kernels import jitable
from players.senses.outlook import NO_REGION, look
from players.senses.sense_set import Input, Senses, SenseSet, for_each_move

ROOM = ("room", "the share of the free tiles that the head can still reach")

# The places of the inputs: within each move's five, then after all of those.
PER_MOVE = 5
_ROOM, _TAIL, _NEARER, FOURTH, _WHOLE = range(PER_MOVE)
_LENGTH, _HUNGER, _DISTANCE = range(MOVES * PER_MOVE, MOVES * PER_MOVE + 3)
MOVE_INPUTS = tuple(
    (*range(move * PER_MOVE, (move + 1) * PER_MOVE), _LENGTH, _HUNGER, _DISTANCE)
    for move in range(MOVES)
)


def inputs_with(fourth: tuple[str, str]) -> tuple[Input, ...]:
    """Other sets are this one with another input in place of `blocked`."""
    return (
        *for_each_move(
            ROOM,
            ("tail", "1 if the head can still reach its tail"),
            ("nearer", "1 if the move ends nearer the fruit"),
            fourth,
            ("whole", "1 if the free tiles stay in one piece"),
        ),
        Input("length", "the snake's length over the board's tiles"),
        Input("hunger", "moves since the last fruit over the stall limit"),
        Input("distance", "moves to the fruit with no body in the way, over width + height - 2"),
    )


@jitable
def read_all_but_fourth(game: Game, senses: Senses) -> None:
    outlook, values = senses.outlook, senses.values
    look(game, outlook)
    away = fruit_distance(game, game.head)
    for move in range(MOVES):
        first, tile = move * PER_MOVE, next_tile(game, turned(game.heading, move))
        values[first + _ROOM] = outlook.room[move]
        values[first + _TAIL] = outlook.tail[move]
        values[first + _NEARER] = outlook.safe[move] != 0 and fruit_distance(game, tile) < away
        values[first + _WHOLE] = outlook.whole[move]
    values[_LENGTH] = game.length / game.floor_count
    values[_HUNGER] = min(1.0, game.hunger / stall_limit(game))
    values[_DISTANCE] = min(1.0, away / (game.width + game.height - 2))


@jitable
def read(game: Game, senses: Senses) -> None:
    read_all_but_fourth(game, senses)
    for move in range(MOVES):
        is_safe = senses.outlook.safe[move]
        blocked = _blocked_beyond(game, turned(game.heading, move)) if is_safe else 0
        senses.values[move * PER_MOVE + FOURTH] = blocked / MOVES


@jitable
def _blocked_beyond(game: Game, direction: int) -> int:
    """How many of the three onward tiles are wall or body, after a move this way."""
    tile = next_tile(game, direction)
    open_through = game.clock - game.length + (tile != game.fruit)
    blocked = 0
    for move in range(MOVES):
        blocked += game.entered[neighbour(game, tile, turned(direction, move))] > open_through
    return blocked


def draw(game: Game, senses: Senses, move: int) -> list[Overlay]:
    owner = senses.outlook.region_of[move]
    if owner == NO_REGION:
        return []
    region = senses.outlook.regions[owner] & game.floor
    return [
        Overlay(Shape.AREA, "in reach", tiles_in(region)),
        Overlay(Shape.WARNING, "cut off", tiles_in(game.free & ~region)),
    ]


SENSES = SenseSet(
    "open",
    "what each move leaves in reach",
    inputs_with(("blocked", "the share of the three tiles beyond that are wall or body")),
    read,
    draw,
    move_inputs=MOVE_INPUTS,
)
