"""The process in which a user's file plays.

Messages hold only built-in types, as a helper module called `players` may be hiding ours.
"""

import random
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from players.custom.errors import PlayerError
from players.custom.moves import load_kernels, moves_of, restart
from players.custom.seeding import KeptGenerators, borrowed_chance, chance_state, seed_chance
from players.custom.source import Source
from players.custom.view import view_of
from players.game.chance import PLAYER_STREAM, derive
from players.game.rules import RUNNING, Game
from players.jit.kernels import kernel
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


class _Host:
    """Starts each game so that no earlier one has any bearing on it."""

    def __init__(self, path: Path) -> None:
        self._source = Source(path)
        self._seed(0)
        before = chance_state()
        self._generators = KeptGenerators(self._source.run)
        # If chance had no part in this first run, it is the very run that any seed would give.
        self._is_fresh = not self._generators and chance_state() == before
        self._has_advised = False
        self._game = Game.blank()
        self._moves: Iterator[int] = iter(())

    def take_up(self, position: bytes, seed: int) -> None:
        self._game = Game.from_bytes(position)
        self._moves = self._begin(seed)

    def play_on(self, seeds: Sequence[int]) -> Iterator[int]:
        """The moves of these games. The first is the one under way, if there is one."""
        return chain.from_iterable(map(self._moves_in, seeds))

    def _moves_in(self, seed: int) -> Iterator[int]:
        if self._game.outcome != RUNNING:
            restart(self._game, seed)
            self._moves = self._begin(seed)
        return self._moves

    def _begin(self, seed: int) -> Iterator[int]:
        source, game = self._source, self._game
        if not (source.function("start") or self._is_fresh):
            self._generators.seed(derive(seed, _LOADING_STREAM))
            self._seed(derive(seed, _LOADING_STREAM))
            self._run_again()
        self._is_fresh = False
        self._generators.seed(derive(seed, PLAYER_STREAM))
        self._seed(derive(seed, PLAYER_STREAM))
        if start := source.function("start"):
            source.call(start, view_of(game))
        if not (choose := source.function("choose")):
            raise PlayerError(f"{source.path}: a player's file needs a function: def choose(view)")
        return moves_of(choose, source.path, game, seed)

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


def host(path: Path, receive: Receive, send: Send) -> None:
    """Answers each request with the moves of a moment's play, and any error that ended them.

    A request is a position to take up (or None, to go on), the seeds of that game and the next
    ones, and the most moves that are wanted. None in place of a request ends the process.
    """
    load_host_kernels()
    chosen = bytearray()
    with borrowed_chance(every_thread=True):
        try:
            player = _Host(path)
            while request := receive():
                position, seeds, wanted = request
                if position:
                    player.take_up(position, seeds[0])
                deadline = time.monotonic() + _ANSWER_SECONDS
                for direction in islice(player.play_on(seeds), wanted):
                    chosen.append(direction)
                    if time.monotonic() > deadline:
                        break
                send((bytes(chosen), ""))
                chosen.clear()
        except PlayerError as error:
            send((bytes(chosen), str(error)))
    sys.exit()  # as a script would, so that the user's open files are written
