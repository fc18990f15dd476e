"""A user's file, which plays in a process of its own, where it cannot freeze or crash ours."""

import queue
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np

from players.custom.errors import PlayerError
from players.custom.host import host, load_host_kernels
from players.custom.moves import UserPlayer
from players.engine.play_loop import play_kernel
from players.game.record import Array, Record
from players.game.rules import RUNNING, Game, new_game
from players.game.setup import Setup
from players.jit.kernels import jitable
from players.player import games_for, move_log
from players.system.child import GONE, Child

_MOST_MOVES = 16384
_MOST_GAMES = 256
_WORKER_WAIT_SECONDS = 0.02
_PATIENCE_SECONDS = 1.0  # with an answer that nobody wants any more
_EXIT_SECONDS = 2.0  # for the user's `atexit` functions, and to write their open files


class ChosenMoves(Record):
    """Moves that the other process has chosen and this one has yet to make."""

    made: int
    count: int
    moves: Annotated[Array, np.uint8, _MOST_MOVES]


@jitable
def _begin(game: Game, chosen: ChosenMoves, stream: int) -> None:
    pass


@jitable
def _next_move(game: Game, chosen: ChosenMoves) -> int:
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


class FilePlayer(UserPlayer):
    """`play` makes no moves until the other process has answered, and waits `wait` seconds at most.

    `on_print` is given each line that the file prints.
    """

    def __init__(
        self, path: Path, on_print: Callable[[str], object] | None = None, wait: float = 0
    ) -> None:
        self._path = path
        self._on_print = on_print
        self._wait = wait
        self._child: Child | None = None
        self._memory: FileMemory | None = None  # of the game that the child is playing
        self._asked_at: float | None = None  # while an answer is due

    def new_memory(self) -> FileMemory:
        return FileMemory()

    def warm_up(self) -> None:
        load_host_kernels()  # so that the child finds them compiled
        _make_moves(new_game(Setup(), 0), ChosenMoves.blank(), False, games_for([0]), move_log(0))

    def close(self) -> None:
        """Ends the process. A later game starts another, which reads the files again."""
        if self._child:
            self._child.kill()
        self._child = self._memory = self._asked_at = None

    @contextmanager
    def for_worker(self) -> Iterator["FilePlayer"]:
        own = FilePlayer(self._path, self._on_print, _WORKER_WAIT_SECONDS)
        try:
            yield own
        finally:
            own._let_exit()

    def play(
        self, game: Game, memory: FileMemory, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        self._collect(memory)
        chosen = memory.chosen
        ready = log[: chosen.count - chosen.made]
        made, finished = _make_moves(game, chosen, False, games, ready)
        if chosen.made == chosen.count and game.outcome == RUNNING and len(log):
            if memory.error and not made:
                raise PlayerError(memory.error)
            if not memory.error and self._asked_at is None:
                self._ask(game, memory, games[finished:], len(log))
        return made, finished

    def _ask(self, game: Game, memory: FileMemory, games: Array, moves: int) -> None:
        if self._memory and self._memory.error:
            self.close()  # the next game reads the file again, mended or not
        self._child = self._child or Child(partial(host, self._path), self._on_print)
        position = None if memory is self._memory else game.as_table().tobytes()
        self._child.send((position, games["seed"][:_MOST_GAMES].tolist(), min(moves, _MOST_MOVES)))
        self._memory, self._asked_at = memory, time.monotonic()

    def _collect(self, memory: FileMemory) -> None:
        asker = self._memory
        if self._child is None or asker is None or self._asked_at is None:
            return
        try:
            answer = self._child.messages.get(timeout=self._wait)
        except queue.Empty:
            if asker is not memory and time.monotonic() - self._asked_at > _PATIENCE_SECONDS:
                self.close()
            return
        if answer == GONE:
            answer = b"", f"{self._path}: the player's process ended without an answer."
        moves, asker.error = answer
        asker.chosen.made, asker.chosen.count, self._asked_at = 0, len(moves), None
        asker.chosen.moves[: len(moves)] = np.frombuffer(moves, np.uint8)

    def _let_exit(self) -> None:
        """Ends the process, politely if it is idle, and waits for the last of its prints."""
        if child := self._child:
            try:
                child.send(None)
                child.has_ended(within=_EXIT_SECONDS if self._asked_at is None else 0)
            finally:
                self.close()
            child.has_ended(within=_EXIT_SECONDS)
