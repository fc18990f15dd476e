"""The process in which a user's file plays.

A `Chooser` sends only built-in types, as a helper module called `players` may be hiding ours.
"""

import pickle
import random
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from players.custom.errors import PlayerError, on_seed, own_traceback
from players.custom.functions import OwnFunctions
from players.custom.moves import Moves, champions_moves, load_kernels, moves_of, restart
from players.custom.own_code import OwnCode
from players.custom.seeding import KeptGenerators, borrowed_chance, chance_state, seed_chance
from players.custom.source import Source
from players.custom.view import View, view_of
from players.game.chance import PLAYER_STREAM, derive
from players.game.rules import RUNNING, GameState
from players.game.setup import Setup
from players.jit.kernels import kernel
from players.player import Player
from players.senses.sense_set import SenseSet
from players.system.child import Receive, Send

_ANSWER_SECONDS = 0.01
_LOADING_STREAM = PLAYER_STREAM + 1
_SLOW_LOAD_SECONDS = 0.1  # of processor time


@kernel
def _seed_numba(seed: int) -> None:
    """Compiled code has generators of its own, which only compiled code can seed."""
    random.seed(derive(seed, 0) % 2**32)
    np.random.seed(derive(seed, 1) % 2**32)


def load_host_kernels() -> None:
    load_kernels()
    _seed_numba(0)


class Chooser:
    """A file's `choose`. It starts each game so that no earlier one has any bearing on it."""

    def __init__(self, path: Path) -> None:
        self._source = Source(path)
        self._seed(0)
        before = chance_state()
        self._generators = KeptGenerators(self._source.run)
        # If chance had no part in this first run, it is the very run that any seed would give.
        self._is_fresh = not self._generators and chance_state() == before
        self._has_advised = False
        if not self._source.function("start"):
            self._choose()  # a file with neither fails now, and so blames no game

    def moves(self, game: GameState, seed: int, explaining: bool) -> Moves:
        source = self._source
        if not (source.function("start") or self._is_fresh):
            self._generators.seed(derive(seed, _LOADING_STREAM))
            self._seed(derive(seed, _LOADING_STREAM))
            self._run_again()
        self._is_fresh = False
        self._generators.seed(derive(seed, PLAYER_STREAM))
        self._seed(derive(seed, PLAYER_STREAM))
        if start := source.function("start"):
            source.call(start, view_of(game))
        return moves_of(self._choose(), source.path, game, seed)

    def answering(self) -> AbstractContextManager[None]:
        return nullcontext()

    def _choose(self) -> Callable[[View], Any]:
        if choose := self._source.function("choose"):
            return choose
        path = self._source.path
        raise PlayerError(f"{path}: a player's file needs a function: def choose(view)")

    def _seed(self, seed: int) -> None:
        seed_chance(seed)
        _seed_numba(seed)

    def _run_again(self) -> None:
        started = time.process_time()
        self._source.run()
        if time.process_time() - started > _SLOW_LOAD_SECONDS and not self._has_advised:
            self._has_advised = True
            print(
                f"{self._source.path} is slow to load, and loads again for each game. "
                "To load it only once, give it a function: def start(view)",
                file=sys.stderr,
            )


class Senser:
    """A champion, with a file's `senses`."""

    def __init__(
        self, make_champion: Callable[[], Player], senses: SenseSet, home: Setup, path: Path
    ) -> None:
        self._champion = make_champion()
        functions = OwnFunctions(OwnCode(path), home)
        functions.fit(senses)
        self.answering = functions.answering

    def moves(self, game: GameState, seed: int, explaining: bool) -> Moves:
        return champions_moves(self._champion, game, seed, explaining)


MakeMover: TypeAlias = Callable[[Path], Chooser | Senser]


class Request(NamedTuple):
    position: bytes | None  # to take up, or None to go on
    seeds: list[int]  # of that game and the next ones
    moves: int  # the most that are wanted


class _Games:
    """The game under way, and the answer that is being made ready."""

    def __init__(self, explaining: bool) -> None:
        self.seed: int | None = None
        self._explaining = explaining
        self._game = GameState.blank()
        self._moves: Moves = iter(())
        self._directions = bytearray()
        self._thinking: list[bytes] = []

    def play(self, mover: Chooser | Senser, request: Request) -> None:
        deadline = time.monotonic() + _ANSWER_SECONDS
        for direction, thinking in islice(self._moves_for(mover, request), request.moves):
            self._directions.append(direction)
            if self._explaining:
                self._thinking.append(pickle.dumps(thinking) if thinking else b"")
            if time.monotonic() > deadline:
                break

    def answer(self, error: str = "") -> tuple[bytes, list[bytes], str]:
        answer = bytes(self._directions), self._thinking, error
        self._directions, self._thinking = bytearray(), []
        return answer

    def _moves_for(self, mover: Chooser | Senser, request: Request) -> Moves:
        position = request.position
        for self.seed in request.seeds:
            if position or self._game.outcome != RUNNING:
                if position:
                    self._game, position = GameState.from_bytes(position), None
                else:
                    restart(self._game, self.seed)
                self._moves = mover.moves(self._game, self.seed, self._explaining)
            yield from chain(self._moves)  # `chain` keeps it open for the next request


def host(make_mover: MakeMover, path: Path, explaining: bool, receive: Receive, send: Send) -> None:
    """Answers each `Request` with a moment's moves, their thinking, and any error that ended them.

    None in place of a request ends the process.
    """
    load_host_kernels()
    games = _Games(explaining)
    with borrowed_chance(every_thread=True):
        try:
            mover = make_mover(path)
            with mover.answering():
                while request := receive():
                    games.play(mover, Request(*request))
                    send(games.answer())
        except PlayerError as error:
            if explaining:
                print(own_traceback(error), end="", file=sys.stderr)
            send(games.answer(str(error if games.seed is None else on_seed(error, games.seed))))
    sys.exit()  # as a script would, so that the user's open files are written
