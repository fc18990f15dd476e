"""A user's file, which plays in a process of its own, where it cannot freeze or crash ours."""

import queue
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

import numpy as np

from players.custom.errors import PlayerError
from players.custom.host import Chooser, MakeMover, host, load_host_kernels
from players.custom.moves import UserPlayer
from players.custom.thinking import ThinkingLog
from players.engine.play_loop import play_kernel
from players.explanation import Explanation
from players.game.record import Array, Record
from players.game.rules import RUNNING, GameState, new_game
from players.game.setup import Setup
from players.jit.kernels import jitable
from players.player import games_for, move_log
from players.system.child import GONE, Child

_MOST_MOVES = 16384
_MOST_GAMES = 256
_MOST_PRINTS = 200
_EXPLAIN_SECONDS = 0.004  # that the screen may wait for the next move's thinking
_WORKER_WAIT_SECONDS = 0.02
_PATIENCE_SECONDS = 1.0  # with an answer that nobody wants any more
_EXIT_SECONDS = 2.0  # for the user's `atexit` functions, and to write their open files


class ChosenMoves(Record):
    """Moves that the other process has chosen and this one has yet to make."""

    made: int
    count: int
    moves: Annotated[Array, np.uint8, _MOST_MOVES]


@jitable
def _begin(game: GameState, chosen: ChosenMoves, stream: int) -> None:
    pass


@jitable
def _next_move(game: GameState, chosen: ChosenMoves) -> int:
    chosen.made += 1
    return int(chosen.moves[chosen.made - 1])


_make_moves = play_kernel(_begin, _next_move)


class FileMemory:
    """This side's memory of a game or series. It only ever moves forwards, so copies share it."""

    def __init__(self) -> None:
        self.chosen = ChosenMoves.blank()
        self.error = ""  # to raise once the chosen moves are made

    def __deepcopy__(self, memo: Any) -> Self:
        return self


class _Question(NamedTuple):
    at: float  # by the clock
    first_move: int
    seeds: list[int]


class FilePlayer(UserPlayer):
    """`play` makes no moves until the other process has answered.

    As it is made, it plays for a screen: it never waits, and keeps its thinking and its prints. In
    a contest each worker has one of its own, which gives each printed line to `on_print`.
    """

    def __init__(
        self,
        path: Path,
        on_print: Callable[[str], object] | None = None,
        on_input: Callable[[str], str] | None = None,
        make_mover: MakeMover = Chooser,
    ) -> None:
        self.printed: deque[str] = deque(maxlen=_MOST_PRINTS)
        self._path, self._make_mover = path, make_mover
        self._on_print, self._on_input = on_print, on_input
        self._is_watched = True
        self._thinking = ThinkingLog()
        self._child: Child | None = None
        self._memory: FileMemory | None = None  # of the game that the child is playing
        self._asked: _Question | None = None  # while an answer is due

    def new_memory(self) -> FileMemory:
        return FileMemory()

    def warm_up(self) -> None:
        load_host_kernels()  # so that the child finds them compiled
        _make_moves(new_game(Setup(), 0), ChosenMoves.blank(), False, games_for([0]), move_log(0))

    def close(self) -> None:
        """Ends the process. A later game starts another, which reads the files again."""
        if self._child:
            self._child.kill()
        self._child = self._memory = self._asked = None

    @contextmanager
    def for_worker(self) -> Iterator["FilePlayer"]:
        own = FilePlayer(self._path, self._on_print, self._on_input, self._make_mover)
        own._is_watched = False
        try:
            yield own
        finally:
            own._let_exit()

    def play(
        self, game: GameState, memory: FileMemory, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        self._collect(memory, 0 if self._is_watched else _WORKER_WAIT_SECONDS)
        chosen = memory.chosen
        ready = log[: chosen.count - chosen.made]
        made, finished = _make_moves(game, chosen, False, games, ready)
        if chosen.made == chosen.count and game.outcome == RUNNING and len(log):
            if memory.error and not made:
                raise PlayerError(memory.error)
            if not memory.error and self._asked is None:
                self._ask(game, memory, games[finished:], len(log))
        return made, finished

    def explain(self, game: GameState, memory: FileMemory, seed: int) -> tuple[int, Explanation]:
        """What it said when it chose this move. Its code may keep state, so it is not run."""
        asked, move = self._asked, int(game.moves)
        if asked and asked.first_move == move:
            self._collect(memory, max(0, asked.at + _EXPLAIN_SECONDS - time.monotonic()))
        return game.heading, self._thinking.of_move(seed, move)

    def _ask(self, game: GameState, memory: FileMemory, games: Array, moves: int) -> None:
        if self._memory and self._memory.error:
            self.close()  # the next game reads the file again, mended or not
        if self._child is None:
            self.printed.clear()
            job = partial(host, self._make_mover, self._path, self._is_watched)
            self._child = Child(job, self._on_print or self.printed.append, self._on_input)
        position = None if memory is self._memory else game.as_table().tobytes()
        seeds = games["seed"][:_MOST_GAMES].tolist()
        if position:
            self._thinking.start_from(seeds[0], int(game.moves))
        self._child.send((position, seeds, min(moves, _MOST_MOVES)))
        self._memory, self._asked = memory, _Question(time.monotonic(), int(game.moves), seeds)

    def _collect(self, memory: FileMemory, wait: float) -> None:
        asker, asked = self._memory, self._asked
        if self._child is None or asker is None or asked is None:
            return
        try:
            answer = self._child.messages.get(timeout=wait)
        except queue.Empty:
            if asker is not memory and time.monotonic() - asked.at > _PATIENCE_SECONDS:
                self.close()
            return
        if answer == GONE:
            where = f"seed {asked.seeds[0]}{' or soon after' * (len(asked.seeds) > 1)}"
            answer = b"", [], f"{self._path}: its process ended without an answer, on {where}."
        moves, thinking, asker.error = answer
        asker.chosen.made, asker.chosen.count, self._asked = 0, len(moves), None
        asker.chosen.moves[: len(moves)] = np.frombuffer(moves, np.uint8)
        self._thinking.add(asked.first_move, thinking)

    def _let_exit(self) -> None:
        """Ends the process, politely if it is idle, and waits for the last of its prints."""
        if child := self._child:
            try:
                child.send(None)
                child.has_ended(within=_EXIT_SECONDS if self._asked is None else 0)
            finally:
                self.close()
            child.has_ended(within=_EXIT_SECONDS)
