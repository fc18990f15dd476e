"""The `open` senses: what each move leaves in reach."""

from players.game.board import neighbour
from players.game.grid import MOVES, turned
from players.game.overlay import Overlay
from players.game.rules import GameState, fruit_distance, next_tile, stall_limit
from players.jit.kernels import jitable
from players.senses.outlook import look
from players.senses.reach_marks import show_beyond, show_pieces, show_room, show_tail
from players.senses.sense_set import Input, Senses, SenseSet, for_each_move, saying
from players.senses.showing import lit, show_body, show_fruit, tile_after

ROOM = Input(
    "room",
    "the share of the free tiles that the head can still reach after the move",
    says=saying("it leaves more room", "it leaves less room"),
    show=show_room,
)
LENGTH = Input(
    "length",
    "the share of the board that the snake covers",
    says=lambda share: f"the snake covers {share:.0%} of the board",
    show=show_body,
)
HUNGER = Input(
    "hunger",
    "how long it has gone without fruit; at 1 the game ends as stalled",
    says=lambda share: f"it is {share:.0%} of the way to stalling",
)

# The places of the inputs: within each move's five, then after all of those.
PER_MOVE = 5
_ROOM, _TAIL, _NEARER, FOURTH, _WHOLE = range(PER_MOVE)
_LENGTH, _HUNGER, _DISTANCE = range(MOVES * PER_MOVE, MOVES * PER_MOVE + 3)
MOVE_INPUTS = tuple(
    (*range(move * PER_MOVE, (move + 1) * PER_MOVE), _LENGTH, _HUNGER, _DISTANCE)
    for move in range(MOVES)
)


def _show_nearer(game: GameState, senses: Senses, move: int) -> list[Overlay]:
    moves = [each for each in range(MOVES) if senses.values[each * PER_MOVE + _NEARER]]
    return lit(game, "nearer the fruit", (tile_after(game, each) for each in moves))


def inputs_with(fourth: Input) -> tuple[Input, ...]:
    """Other sets are this one with another input in place of `blocked`."""
    tail = Input(
        "tail",
        "1 if the head can still reach its tail after the move, and so follow it out",
        says=saying("it keeps its tail in reach", "it puts its tail out of reach"),
        show=show_tail,
    )
    nearer = Input(
        "nearer",
        "1 if the move ends nearer the fruit",
        says=saying("it gets nearer the fruit", "it leads away from the fruit"),
        show=_show_nearer,
    )
    whole = Input(
        "whole",
        "1 if the free tiles are all in one piece after the move",
        says=saying("it leaves no tiles cut off", "it leaves some tiles cut off"),
        show=show_pieces,
    )
    distance = Input(
        "distance",
        "how far the fruit is, ignoring the body; 1 is from corner to corner",
        show=show_fruit,
    )
    return (*for_each_move(ROOM, tail, nearer, fourth, whole), LENGTH, HUNGER, distance)


@jitable
def read_all_but_fourth(game: GameState, senses: Senses) -> None:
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
def read(game: GameState, senses: Senses) -> None:
    read_all_but_fourth(game, senses)
    for move in range(MOVES):
        is_safe = senses.outlook.safe[move]
        blocked = _blocked_beyond(game, turned(game.heading, move)) if is_safe else 0
        senses.values[move * PER_MOVE + FOURTH] = blocked / MOVES


@jitable
def _blocked_beyond(game: GameState, direction: int) -> int:
    """How many of the three onward tiles are wall or body, after a move this way."""
    tile = next_tile(game, direction)
    open_through = game.clock - game.length + (tile != game.fruit)
    blocked = 0
    for move in range(MOVES):
        blocked += game.entered[neighbour(game, tile, turned(direction, move))] > open_through
    return blocked


_BLOCKED = Input(
    "blocked",
    "the share of the three tiles beyond the move that are wall or body",
    says=saying("it keeps closer to a wall or its body", "it has more open tiles beyond"),
    show=show_beyond,
)
SENSES = SenseSet(
    "open",
    "what each move leaves in reach",
    inputs_with(_BLOCKED),
    read,
    move_inputs=MOVE_INPUTS,
)
