"""Plays a game by asking a user's `choose` for each move."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from players.custom.errors import bad_return, error_in
from players.custom.view import View, view_of
from players.explanation import Explanation
from players.game import rules
from players.game.grid import DIRECTION_NAMES, GRID, UP, point_of
from players.game.record import Array
from players.game.rules import RUNNING, Game
from players.game.setup import Setup
from players.jit.kernels import kernel
from players.player import Player

_DIRECTIONS = {name: direction for direction, name in enumerate(DIRECTION_NAMES)}
_POINTS = [point_of(tile) for tile in range(GRID)]

restart = kernel(rules.restart)


@kernel
def _step(games: Array, direction: int, seed: int) -> tuple[int, ...]:
    """Returns what has changed, as reading a record from Python costs more than the move does."""
    game = games[0]
    rules.step(game, direction, seed)
    return game.outcome, game.heading, game.head, game.length, game.fruit, game.score, game.hunger


def load_kernels() -> None:
    game = rules.new_game(Setup(), 0)
    _step(game.as_table(), UP, 0)
    restart(game, 0)


def moves_of(choose: Callable[[View], Any], path: Path, game: Game, seed: int) -> Iterator[int]:
    """Makes each move in a running `game`, and yields its direction. `path` is for errors."""
    view, table, outcome = view_of(game), game.as_table(), RUNNING
    width, height, body, others = view.width, view.height, view.body, vars(view).copy()
    while outcome == RUNNING:
        try:
            answer = choose(view)
        except (Exception, SystemExit) as error:
            raise error_in(path, error) from error
        if not (isinstance(answer, str) and answer in _DIRECTIONS):
            raise bad_return(path, choose, view, answer)
        outcome, heading, head, length, fruit, others["score"], others["hunger"] = _step(
            table, _DIRECTIONS[answer], seed
        )
        # The next view is made from the last one, several times faster than by `view_of`.
        others["moves"] += 1
        body = (_POINTS[head], *body[: length - 1])
        view = tuple.__new__(View, (width, height, body, _POINTS[fruit], DIRECTION_NAMES[heading]))
        view.__dict__.update(others)
        yield heading


class UserPlayer(Player):
    """What a user's function and a user's file share."""

    pure = False

    def describe(self, game: Game, memory: Any) -> Explanation:
        return Explanation()

    def explain(self, game: Game, memory: Any, seed: int) -> tuple[int, Explanation]:
        """Never calls the user's code, which may keep state."""
        return game.heading, self.describe(game, memory)
