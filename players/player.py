"""What every player is, to the arena and to the screen."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from copy import deepcopy
from typing import Any

import numpy as np

from players.explanation import Explanation
from players.game.record import Array, Record
from players.game.rules import GameState, new_game
from players.game.setup import Setup


class Result(Record):
    """One game: its seed before it is played, and how it went after."""

    seed: int
    score: int
    moves: int
    outcome: int


def games_for(seeds: Any) -> Array:
    """A table of `Result` rows, to be played."""
    games = Result.table(len(seeds))
    games["seed"] = seeds
    return games


def move_log(moves: int) -> Array:
    """Room for this many directions."""
    return np.empty(moves, np.uint8)


class Player(ABC):
    """A way to pick moves. It holds nothing about any one game, so threads can share it.

    What it knows of a game (a plan, its own random stream) is in a separate memory, which
    `copy.deepcopy` can copy. The same game and memory always lead to the same moves.
    """

    learned = False  # true for a network or a table, which has senses to show
    pure = True  # false for a user's code, which may keep state: one game at a time, never re-run
    printed: Sequence[str] = ()  # the last lines, from a user's file
    most_workers = sys.maxsize  # that can play its games side by side

    @abstractmethod
    def new_memory(self) -> Any: ...

    @abstractmethod
    def play(
        self, game: GameState, memory: Any, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        """Play on until `log` is full of moves or all `games` are over.

        `game` is the first of `games`, at any stage, and is reused for the rest. `fresh` says that
        the player has not seen it before. Fills in the finished `games`, and returns the number of
        moves made and of games finished.
        """

    @abstractmethod
    def describe(self, game: GameState, memory: Any) -> Explanation:
        """The reasons for a move, from the game before it and the memory after it."""

    def explain(self, game: GameState, memory: Any, seed: int) -> tuple[int, Explanation]:
        """The next move's direction and reasons. It is played on copies, so nothing changes."""
        after, log = deepcopy(memory), move_log(1)
        self.play(game.copy(), after, False, games_for([seed]), log)
        return int(log[0]), self.describe(game, after)

    def advise(self, game: GameState, seed: int) -> Explanation:
        """Its reasons, were it handed this game now."""
        memory = self.new_memory()
        self.play(game, memory, True, games_for([seed]), move_log(0))
        return self.explain(game, memory, seed)[1]

    def for_worker(self) -> AbstractContextManager["Player"]:
        """The player that one thread of a contest uses, for as long as it plays."""
        return nullcontext(self)

    def close(self) -> None:  # noqa: B027
        """Let go of anything outside this process. A later game takes it up afresh."""

    def warm_up(self) -> None:
        """Compile or load the player's kernels now, so that no later call waits for them."""
        game = new_game(Setup(), 0)
        thought = self.advise(game, 0).thought
        if thought and thought.seen is not None:
            for position, *_ in thought.senses.for_each_move.values():
                thought.senses.show(game, thought.seen, position)
