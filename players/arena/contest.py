"""Many games without a screen, on all cores. The results do not depend on the number of workers."""

import os
import threading
import time
from collections.abc import Callable

import numpy as np

from players.engine.series import Pace, Series
from players.game.record import Array
from players.game.replay import Hand, Replay, record_replay
from players.game.rules import RUNNING
from players.game.setup import Setup, check_seed
from players.player import Player, games_for
from players.system.errors import InputError

MAX_GAMES = 10_000_000
MAX_WORKERS = 256
_SLICE_SECONDS = 0.05  # between looks at whether to stop
_REPORT_SECONDS = 0.15


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def seed_range(first: int, games: int) -> Array:
    """Game `i` of a comparison has the seed `first + i`."""
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"The number of games is from 1 to {MAX_GAMES:,}, not {games}.")
    check_seed(first)
    check_seed(first + games - 1)
    return np.arange(first, first + games)


class Contest:
    """One player's games on given seeds. Other threads may look at `finished` and call `cancel`."""

    def __init__(
        self,
        player: Player,
        setup: Setup,
        seeds: Array,
        workers: int | None = None,
        keep: tuple[str, Callable[[Replay], None]] | None = None,
    ) -> None:
        """`keep` is the player's name and a function that is given each game's replay."""
        self.seconds = 0.0  # of play, without the wait for a user's file to load
        self._started = 0.0
        self._player = player
        self._setup = setup
        self._games = games_for(seeds)
        self._keep = keep
        self._workers = min(workers or all_cores(), len(seeds), player.most_workers)
        self._handed_out = 0
        self._lock = threading.Lock()
        self._cancelled = threading.Event()
        self._error: BaseException | None = None

    def finished(self) -> Array:
        """The games that are over so far."""
        return self._games.compress(self._games["outcome"] != RUNNING)

    def finished_count(self) -> int:
        return int(np.count_nonzero(self._games["outcome"]))

    def cancel(self) -> None:
        self._cancelled.set()

    def run(self, meanwhile: Callable[[], None] = lambda: None) -> Array:
        """Play, calling `meanwhile` a few times a second. Returns the finished games."""
        others = [threading.Thread(target=self._work, daemon=True) for _ in range(1, self._workers)]
        self._started = reported = time.perf_counter()

        def report_if_due() -> None:
            nonlocal reported
            if time.perf_counter() - reported > _REPORT_SECONDS:
                meanwhile()
                reported = time.perf_counter()

        for thread in others:
            thread.start()
        try:
            self._work(report_if_due)  # a user's function runs in its caller's thread
            for thread in others:
                while thread.is_alive():
                    thread.join(_SLICE_SECONDS)
                    report_if_due()
        finally:
            self.cancel()
        if self._error:
            raise self._error
        return self.finished()

    def _work(self, between_slices: Callable[[], None] = lambda: None) -> None:
        pace = Pace()
        try:
            with self._player.for_worker() as player:
                while not self._cancelled.is_set() and len(share := self._next_share()):
                    self._play(Series(player, self._setup, share), pace, between_slices)
        except BaseException as error:
            self._error = self._error or error
            self.cancel()

    def _next_share(self) -> Array:
        """Large shares first and small ones last, so that the workers finish together."""
        with self._lock:
            start = self._handed_out
            left = len(self._games) - start
            self._handed_out += 1 if self._keep else max(1, left // (2 * self._workers - 1))
            return self._games[start : self._handed_out]

    def _play(self, series: Series, pace: Pace, between_slices: Callable[[], None]) -> None:
        logs = []

        def advance(moves: int) -> int:
            made = series.advance(moves)
            if self._keep:
                logs.append(series.log.copy())
            return made

        while not series.done and not self._cancelled.is_set():
            if pace.run(advance, _SLICE_SECONDS):
                self.seconds = time.perf_counter() - self._started
            elif not self.seconds:
                self._started = time.perf_counter()
            between_slices()
        if self._keep and series.done:
            name, keep = self._keep
            seed, directions = int(series.games["seed"][0]), np.concatenate(logs)
            keep(record_replay(self._setup, seed, [Hand(0, name)], series.game, directions))
