"""A `choose` function that was passed to the Python API, and so is called in this process."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, Self

from players.custom.moves import UserPlayer, load_kernels, moves_of, restart
from players.custom.seeding import borrowed_chance, seed_chance
from players.custom.view import View
from players.game.chance import PLAYER_STREAM, derive
from players.game.record import Array
from players.game.rules import RUNNING, Game


class FunctionPlayer(UserPlayer):
    """Plays one game at a time, inside `for_worker`."""

    most_workers = 1

    def __init__(self, choose: Callable[[View], Any]) -> None:
        self.name: str = getattr(choose, "__name__", type(choose).__name__)
        code = getattr(choose, "__code__", None)
        self._choose = choose
        self._path = Path(code.co_filename if code else self.name)
        self._moves: Iterator[int] = iter(())

    def new_memory(self) -> None:
        return None

    def warm_up(self) -> None:
        load_kernels()

    @contextmanager
    def for_worker(self) -> Iterator[Self]:
        self.warm_up()  # first, as compiling makes draws of its own
        with borrowed_chance():
            yield self

    def play(
        self, game: Game, memory: None, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        played = 0
        for index in range(len(games)):
            seed = int(games["seed"][index])
            if index:
                restart(game, seed)
            if index or fresh:
                seed_chance(derive(seed, PLAYER_STREAM))
                self._moves = moves_of(self._choose, self._path, game, seed)
            directions = list(islice(self._moves, len(log) - played))
            log[played : played + len(directions)] = directions
            played += len(directions)
            if game.outcome == RUNNING:
                return played, index
            games[index] = seed, game.score, game.moves, game.outcome
        return played, len(games)
