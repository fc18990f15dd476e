"""A finished or unfinished game as data. It holds the fruit, so it needs no random generator."""

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct, field

from players.game.grid import DIRECTION_LETTERS, MAX_TILES, Point, point_of, tile_at
from players.game.record import Array
from players.game.rules import OUTCOME_NAMES, GameState, new_game, place_fruit
from players.game.setup import MAX_SEED, Setup, Walls
from players.game.tile_sets import holds
from players.system.errors import InputError

PERSON = "human"
MAX_HANDS = 10_000
_LETTERS = DIRECTION_LETTERS.encode()
_TO_LETTERS = bytes.maketrans(bytes(range(4)), _LETTERS)
_TO_DIRECTIONS = bytes.maketrans(_LETTERS, bytes(range(4)))


class Hand(Struct, frozen=True):
    """From `move` (counted from 0) to the next hand, `player` made the moves."""

    move: Annotated[int, Meta(ge=0)]
    player: str


class Replay(Struct, kw_only=True, omit_defaults=True):
    kind: Literal["replay"]
    version: int
    rules: str
    width: int
    height: int
    wrap: bool | None = None  # this and the walls are left out for a plain board
    walls: Walls | None = None
    maze: str = ""
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    player: str
    start: Annotated[list[Point], Meta(min_length=1)]
    fruits: Annotated[list[Point], Meta(min_length=1, max_length=MAX_TILES)]
    moves: str
    score: int
    outcome: Literal["unfinished", "won", "wall", "body", "stalled"]
    hands: Annotated[list[Hand], Meta(max_length=MAX_HANDS)] = field(default_factory=list)

    def __post_init__(self) -> None:
        setup = self.setup
        start = _start_of(setup)
        if self.start != start:
            raise InputError(f"a {setup} game starts at {[list(point) for point in start]}")
        for x, y in self.fruits:
            if not (0 <= x < self.width and 0 <= y < self.height):
                raise InputError(f"the fruit at [{x}, {y}] is off the {setup.size} board")
            if self.walls and not holds(setup.board.floor, tile_at(x, y)):
                raise InputError(f"the fruit at [{x}, {y}] is in a wall or out of reach")
        if self.fruits[0] in start:
            raise InputError("the first fruit lies on the snake")
        self.moves = "".join(self.moves.upper().split())
        if stray := self.moves.encode().translate(None, _LETTERS):
            raise InputError(f"moves are U, R, D and L, not {stray.decode()[0]!r}")
        changes = [hand.move for hand in self.hands] or [0]
        if changes[0] or changes != sorted(set(changes)) or changes[-1] > len(self.moves):
            raise InputError("hands must start at move 0, rise, and stay within the moves")

    @property
    def setup(self) -> Setup:
        walls = self.walls or ()
        start = self.start[0] if walls or self.maze else None
        return Setup(self.rules, self.width, self.height, bool(self.wrap), walls, start, self.maze)

    def directions(self) -> Array:
        return np.frombuffer(self.moves.encode().translate(_TO_DIRECTIONS), np.uint8).copy()

    def fruit_tiles(self) -> Array:
        return np.array([tile_at(x, y) for x, y in self.fruits], np.int16)

    def first_position(self) -> GameState:
        game = new_game(self.setup, self.seed)
        place_fruit(game, tile_at(*self.fruits[0]))
        return game


def record_replay(
    setup: Setup, seed: int, hands: Sequence[Hand], game: GameState, directions: Array
) -> Replay:
    """The replay of `game`, which `directions` led to."""
    fruit_count = min(game.score + 1, setup.top_score)
    return Replay(
        kind="replay",
        version=setup.file_version,
        rules=setup.rules,
        width=setup.width,
        height=setup.height,
        wrap=None if setup.is_plain else setup.wrap,
        walls=None if setup.is_plain else setup.walls,
        maze=setup.maze,
        seed=seed,
        player=" + ".join(dict.fromkeys(hand.player for hand in hands)),
        start=_start_of(setup),
        fruits=[point_of(tile) for tile in game.fruits[:fruit_count]],
        moves=directions.tobytes().translate(_TO_LETTERS).decode(),
        score=int(game.score),
        outcome=OUTCOME_NAMES[game.outcome],  # type: ignore[arg-type]
        hands=list(hands) if len(hands) > 1 else [],
    )


def _start_of(setup: Setup) -> list[Point]:
    return [point_of(tile) for tile in setup.first_snake()[1]]
