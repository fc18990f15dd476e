"""Plays many genomes' games on worker threads, a slice at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from players.engine.series import Pace, Series
from players.game.rules import Game, new_game, restart
from players.game.setup import Setup
from players.jit.kernels import kernel
from players.learned.neat.settings import MAX_BOARDS
from players.player import Player, games_for

_restart = kernel(restart)
_template = lru_cache(maxsize=2 * MAX_BOARDS)(new_game)


def quick_game(board: Setup, seed: int) -> Game:
    """`new_game` in half the time, as it is compiled. A generation starts hundreds."""
    game = _template(board, 0).copy()
    _restart(game, seed)
    return game


@dataclass
class Match:
    """One genome's games on one board."""

    make_player: Callable[[], Player]
    board: Setup
    seeds: Sequence[int]
    caption: str
    number: int = 0
    _series: Series | None = None

    @property
    def series(self) -> Series:
        """Made on first use: each holds a whole board, and other workers can play meanwhile."""
        if self._series is None:
            game = quick_game(self.board, self.seeds[0])
            self._series = Series(self.make_player(), self.board, games_for(self.seeds), game)
        return self._series

    @property
    def moves(self) -> int:
        return self._series.moves if self._series else 0

    def release(self) -> None:
        self._series = None


class MatchQueue:
    """A queue of matches. Each is played by one thread at a time, and then given to `finish`."""

    def __init__(self, workers: int, finish: Callable[[Match], None]) -> None:
        self.waiting: deque[Match] = deque()
        self._finish = finish
        self._paces = [Pace() for _ in range(workers)]
        self._pool = ThreadPoolExecutor(workers, thread_name_prefix="neat")

    def add(self, matches: Iterable[Match]) -> None:
        self.waiting.extend(matches)

    def play_for(self, seconds: float) -> int:
        """Play on all workers for about this long, or until none waits. Returns the moves made."""
        own, *others = self._paces
        helpers = [self._pool.submit(pace.run, self.play, seconds) for pace in others]
        return own.run(self.play, seconds) + sum(helper.result() for helper in helpers)

    def play(self, moves: int) -> int:
        """Make up to this many moves on this thread, and return how many were made."""
        made = 0
        while made < moves and (match := self._take()):
            made += match.series.advance(moves - made)
            if match.series.done:
                self._finish(match)
                match.release()
            else:
                self.waiting.appendleft(match)
        return made

    def close(self) -> None:
        self._pool.shutdown()

    def _take(self) -> Match | None:
        with suppress(IndexError):
            return self.waiting.popleft()
        return None
