"""Plays many genomes' games on worker threads, a slice at a time."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from players.engine.series import Pace, Series
from players.game.record import Array
from players.game.rules import RUNNING, STALLED, empty_game, restart
from players.game.setup import Setup
from players.jit.kernels import kernel
from players.learned.neat.workload import WHOLE_GAME
from players.learned.own_training import answered, prepare
from players.learned.save import TrainingPlan
from players.player import Player, games_for
from players.senses.own import FITNESS, ask
from players.system.remote import Remote

_restart = kernel(restart)


class JudgedSeries(Series):
    """Stops at the end of each game, to show it to the user's own `fitness`."""

    fitness: tuple[float, ...] = ()

    def advance(self, moves: int) -> int:
        made = self._advance_in(self.games[self.finished :][:1], moves)
        if len(self.fitness) < self.finished:
            self.fitness += (ask(FITNESS, self.game, 0),)
            if not self.done:
                _restart(self.game, int(self.games["seed"][self.finished]))
                self._fresh = True
        return made


@dataclass
class Match:
    """One genome's games on one board. It pickles, at any stage."""

    make_player: Callable[[], Player]
    board: Setup
    seeds: Sequence[int]
    caption: str
    game_moves: int = WHOLE_GAME  # a game that reaches this is scored as it stands, unfinished
    number: int = 0
    judged: bool = False  # by the user's own fitness
    results: Array | None = None  # once it is over
    fitness: Sequence[float] = ()  # likewise, of each game, if it is judged
    _series: Series | None = None

    @property
    def series(self) -> Series:
        """Made on first use: each holds a whole board, and other workers can play meanwhile."""
        if self._series is None:
            game = empty_game(self.board).copy()
            _restart(game, self.seeds[0])  # twice as fast as `new_game`, which is not compiled
            kind = JudgedSeries if self.judged else Series
            self._series = kind(self.make_player(), self.board, games_for(self.seeds), game)
        return self._series

    @property
    def moves(self) -> int:
        return self._series.moves if self._series else 0

    def advance(self, moves: int) -> tuple[int, "Match"]:
        """Returns the moves made, and the match."""
        series, game = self.series, self.series.game
        made = series.advance(min(moves, self.game_moves - int(game.moves)))
        if game.outcome == RUNNING and game.moves == self.game_moves:
            cut, game.outcome = series.finished, STALLED  # so that the series goes on to the next
            series.advance(0)
            series.games["outcome"][cut] = RUNNING
        if series.done:
            self.results, self._series = series.games, None
            self.fitness = series.fitness if isinstance(series, JudgedSeries) else ()
        return made, self


Advance: TypeAlias = Callable[[Match, int], tuple[int, Match]]


class MatchQueue:
    """A queue of matches. Each is played by one thread at a time, and then given to `finish`.

    A user's senses are Python, which runs in one thread at a time. For those, each thread but the
    first has its matches played in a process of its own.
    """

    def __init__(self, plan: TrainingPlan, workers: int, finish: Callable[[Match], None]) -> None:
        self.waiting: deque[Match] = deque()
        self._finish = finish
        self._paces = [Pace() for _ in range(workers)]
        self._pool = ThreadPoolExecutor(workers, thread_name_prefix="neat")
        self._processes = [
            Remote(partial(prepare, plan), sys.stderr.write)
            for _ in range(workers - 1 if plan.code.senses else 0)
        ]
        self._helpers: list[Advance] = [
            partial(each.call, answered, Match.advance) for each in self._processes
        ] or [Match.advance] * (workers - 1)

    def warm_up(self, match: Match) -> None:
        for advance in (Match.advance, *self._helpers):
            advance(replace(match), 0)

    def add(self, matches: Iterable[Match]) -> None:
        self.waiting.extend(matches)

    def play_for(self, seconds: float) -> int:
        """Play on all workers for about this long, or until none waits. Returns the moves made."""
        own, *others = self._paces
        helpers = [
            self._pool.submit(pace.run, partial(self.play, advance=advance), seconds)
            for pace, advance in zip(others, self._helpers, strict=True)
        ]
        return own.run(self.play, seconds) + sum(helper.result() for helper in helpers)

    def play(self, moves: int, advance: Advance = Match.advance) -> int:
        """Make up to this many moves, and return how many were made."""
        made = 0
        while made < moves and (match := self._take()):
            more, match = advance(match, moves - made)
            made += more
            if match.results is None:
                self.waiting.appendleft(match)
            else:
                self._finish(match)
        return made

    def close(self) -> None:
        self._pool.shutdown()
        for process in self._processes:
            process.close()

    def _take(self) -> Match | None:
        with suppress(IndexError):
            return self.waiting.popleft()
        return None
