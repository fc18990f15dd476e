"""A user's `choose`, called in this process."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

from players.custom.source import bad_return, blame
from players.custom.view import View, view_of
from players.explanation import Explanation
from players.game import rules
from players.game.chance import PLAYER_STREAM, derive
from players.game.grid import DIRECTION_NAMES, GRID, UP, point_of
from players.game.record import Array
from players.game.rules import RUNNING, Game
from players.game.setup import Setup
from players.jit.kernels import kernel
from players.player import Player

_DIRECTIONS = {name: direction for direction, name in enumerate(DIRECTION_NAMES)}
_POINTS = [point_of(tile) for tile in range(GRID)]


@kernel
def step_and_report(games: Array, direction: int, seed: int) -> tuple[int, int, int, int, int]:
    """Reading a record's fields from Python costs more than the move does."""
    game = games[0]
    rules.step(game, direction, seed)
    return game.head, game.length, game.fruit, game.heading, game.outcome


_restart = kernel(rules.restart)


class UserPlayer(Player):
    """What the two ways of running a user's code share."""

    pure = False

    def describe(self, game: Game, memory: Any) -> Explanation:
        return Explanation()

    def explain(self, game: Game, memory: Any, seed: int) -> tuple[int, Explanation]:
        """Never calls the user's code, which may keep state."""
        return game.heading, self.describe(game, memory)


class LocalPlayer(UserPlayer):
    def __init__(self, choose: Callable[[View], Any], path: Path) -> None:
        self._choose = choose
        self._path = path

    def new_memory(self) -> None:
        return None

    def warm_up(self) -> None:
        game = rules.new_game(Setup(), 0)
        step_and_report(game.as_table(), UP, 0)
        _restart(game, 0)

    def play(
        self, game: Game, memory: None, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        played = 0
        for index in range(len(games)):
            seed = int(games["seed"][index])
            if index:
                _restart(game, seed)
            if index or fresh:  # so that a player that uses `random` repeats its games too
                random.seed(derive(seed, PLAYER_STREAM))
            played += self._play_one(game, seed, log[played:])
            if game.outcome == RUNNING:
                return played, index
            games[index] = seed, game.score, game.moves, game.outcome
        return played, len(games)

    def _play_one(self, game: Game, seed: int, log: Array) -> int:
        view, outcome, table = view_of(game), int(game.outcome), game.as_table()
        width, height, body = view.width, view.height, view.body
        for played in range(len(log)):
            if outcome != RUNNING:
                return played
            head, length, fruit, heading, outcome = step_and_report(table, self._ask(view), seed)
            log[played] = heading
            body = (_POINTS[head], *body[: length - 1])
            view = View(width, height, body, _POINTS[fruit], DIRECTION_NAMES[heading])
        return len(log)

    def _ask(self, view: View) -> int:
        try:
            answer = self._choose(view)
        except (Exception, SystemExit) as error:
            raise blame(self._path, error) from error
        if isinstance(answer, str) and answer in _DIRECTIONS:
            return _DIRECTIONS[answer]
        raise bad_return(self._path, self._choose, view, answer)
