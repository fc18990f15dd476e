"""Many games without a screen, on all cores. The results do not depend on the number of workers."""

import os
import threading
import time
from collections.abc import Callable

import numpy as np
from msgspec import Struct

from players.arena.intervals import margin_of_mean
from players.engine.series import Pace, Series
from players.game.record import Array
from players.game.replay import Hand, Replay, record_replay
from players.game.rules import BODY, RUNNING, STALLED, WALL, WON
from players.game.setup import Setup, check_seed
from players.player import Player, games_for
from players.system.errors import InputError

MAX_GAMES = 10_000_000
MAX_WORKERS = 256
_SLICE_SECONDS = 0.05  # between looks at whether to stop


class Summary(Struct):
    games: int
    mean_score: float
    margin: float | None  # half the width of the mean's 95% interval
    best_score: int
    won: int
    died: int
    wall: int
    body: int
    stalled: int
    mean_moves_to_win: float | None
    moves: int
    worst_seed: int  # the lowest score; of equal ones, the most moves


def summarise(games: Array) -> Summary:
    """Of a table of finished games, at least one."""
    scores, moves = games["score"], games["moves"]
    endings = np.bincount(games["outcome"], minlength=STALLED + 1).tolist()
    return Summary(
        games=len(games),
        mean_score=float(scores.mean()),
        margin=margin_of_mean(scores),
        best_score=int(scores.max()),
        won=endings[WON],
        died=endings[WALL] + endings[BODY],
        wall=endings[WALL],
        body=endings[BODY],
        stalled=endings[STALLED],
        mean_moves_to_win=float(moves[games["outcome"] == WON].mean()) if endings[WON] else None,
        moves=int(moves.sum()),
        worst_seed=int(games["seed"][np.where(scores == scores.min(), moves, -1).argmax()]),
    )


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
        self.seconds = 0.0
        self._player = player
        self._setup = setup
        self._games = games_for(seeds)
        self._keep = keep
        self._workers = min(workers or all_cores(), len(seeds)) if player.pure else 1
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
        # Daemons, so that a user's player that never returns cannot keep the process alive.
        threads = [threading.Thread(target=self._work, daemon=True) for _ in range(self._workers)]
        started = time.perf_counter()
        try:
            for thread in threads:
                thread.start()
            for thread in threads:
                while thread.is_alive():
                    thread.join(0.15)
                    self.seconds = time.perf_counter() - started
                    meanwhile()
        finally:
            self.seconds = time.perf_counter() - started
            self.cancel()
        if self._error:
            raise self._error
        return self.finished()

    def _work(self) -> None:
        pace = Pace()
        try:
            while not self._cancelled.is_set() and len(share := self._next_share()):
                self._play(Series(self._player, self._setup, share), pace)
        except BaseException as error:
            self._error = error
            self.cancel()

    def _next_share(self) -> Array:
        """Large shares first and small ones last, so that the workers finish together."""
        with self._lock:
            start = self._handed_out
            left = len(self._games) - start
            self._handed_out += 1 if self._keep else max(1, left // (2 * self._workers - 1))
            return self._games[start : self._handed_out]

    def _play(self, series: Series, pace: Pace) -> None:
        logs = []

        def advance(moves: int) -> int:
            made = series.advance(moves)
            if self._keep:
                logs.append(series.log.copy())
            return made

        while not series.done and not self._cancelled.is_set():
            if not pace.run(advance, _SLICE_SECONDS):
                time.sleep(0.001)  # a player in another process has not answered yet
        if self._keep and series.done:
            name, keep = self._keep
            seed, directions = int(series.games["seed"][0]), np.concatenate(logs)
            keep(record_replay(self._setup, seed, [Hand(0, name)], series.game, directions))
