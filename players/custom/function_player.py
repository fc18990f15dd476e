"""Functions that were passed to the Python API, and so are called in this process."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, Self

from players.custom.errors import PlayerError, file_of, on_seed
from players.custom.functions import OwnFunctions
from players.custom.moves import Moves, UserPlayer, load_kernels, moves_of, restart
from players.custom.seeding import borrowed_chance, seed_chance
from players.custom.view import View
from players.explanation import Explanation
from players.game.chance import PLAYER_STREAM, derive
from players.game.record import Array
from players.game.rules import RUNNING, GameState
from players.player import Player


class FunctionPlayer(UserPlayer):
    """Plays one game at a time, inside `for_worker`."""

    most_workers = 1

    def __init__(self, choose: Callable[[View], Any]) -> None:
        self.name: str = getattr(choose, "__name__", type(choose).__name__)
        self._choose = choose
        self._path = file_of(choose)
        self._moves: Moves = iter(())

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
        self, game: GameState, memory: None, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        played = 0
        for index in range(len(games)):
            seed = int(games["seed"][index])
            if index:
                restart(game, seed)
            if index or fresh:
                seed_chance(derive(seed, PLAYER_STREAM))
                self._moves = moves_of(self._choose, self._path, game, seed)
            try:
                directions = [move for move, _ in islice(self._moves, len(log) - played)]
            except PlayerError as error:
                raise on_seed(error, seed) from error.__cause__
            log[played : played + len(directions)] = directions
            played += len(directions)
            if game.outcome == RUNNING:
                return played, index
            games[index] = seed, game.score, game.moves, game.outcome
        return played, len(games)


class SensingChampion(Player):
    """A champion whose senses are the user's, loaded in this process."""

    most_workers = 1

    def __init__(self, champion: Player, functions: OwnFunctions) -> None:
        self._champion, self._functions = champion, functions

    def new_memory(self) -> Any:
        return self._champion.new_memory()

    def play(
        self, game: GameState, memory: Any, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        try:
            with self._functions.answering():
                return self._champion.play(game, memory, fresh, games, log)
        except PlayerError as error:
            seed = int(games["seed"][games["outcome"].argmin()])  # the first that is not over
            raise on_seed(error, seed) from error.__cause__

    def describe(self, game: GameState, memory: Any) -> Explanation:
        return self._champion.describe(game, memory)
