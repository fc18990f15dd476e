"""Plays a game a move at a time: by a user's `choose`, or by a champion with the user's senses."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from players.custom.errors import bad_return, error_in
from players.custom.thinking import BadAnswer, read_answer
from players.custom.view import View, tile_points, view_of
from players.explanation import Explanation
from players.game import rules
from players.game.grid import DIRECTION_NAMES, UP
from players.game.record import Array
from players.game.rules import RUNNING, GameState
from players.game.setup import Setup
from players.jit.kernels import kernel
from players.player import Player, games_for, move_log

Moves: TypeAlias = Iterator[tuple[int, Any]]  # each one's direction, and any thinking behind it

_DIRECTIONS = {name: direction for direction, name in enumerate(DIRECTION_NAMES)}
_MOVES_AHEAD = 64

restart = kernel(rules.restart)


@kernel
def _step(games: Array, direction: int, seed: int) -> tuple[int, ...]:
    """Returns what has changed, as reading a record from Python costs more than the move does."""
    game = games[0]
    rules.step(game, direction, seed)
    position = game.outcome, game.heading, game.head, game.length, game.fruit
    return (*position, game.score, game.hunger, rules.stall_limit(game))


def load_kernels() -> None:
    game = rules.new_game(Setup(), 0)
    _step(game.as_table(), UP, 0)
    restart(game, 0)


def moves_of(choose: Callable[[View], Any], path: Path, game: GameState, seed: int) -> Moves:
    """Makes each move in a running `game`. `path` is for errors."""
    view, table, outcome, points = view_of(game), game.as_table(), RUNNING, tile_points()
    width, height, body, others = view.width, view.height, view.body, vars(view).copy()
    while outcome == RUNNING:
        try:
            answer = choose(view)
            if isinstance(answer, str) and answer in _DIRECTIONS:
                move, thinking = answer, None
            else:
                move, thinking = read_answer(answer, view)
        except BadAnswer as problem:
            raise bad_return(path, choose, [view], answer, f"choose returned {problem}") from None
        except (Exception, SystemExit) as error:
            raise error_in(path, error) from error
        (
            outcome, heading, head, length, fruit,
            others["score"], others["hunger"], others["stall_limit"],
        ) = _step(table, _DIRECTIONS[move], seed)  # fmt: skip
        # Here each view follows the last, so it can be made twice as fast as by a `Viewer`.
        others["moves"] += 1
        body = (points[head], *body[: length - 1])
        view = tuple.__new__(View, (width, height, body, points[fruit], DIRECTION_NAMES[heading]))
        view.__dict__.update(others)
        yield heading, thinking


def champions_moves(champion: Player, game: GameState, seed: int, explaining: bool) -> Moves:
    """Likewise. The champion plays on a copy, some moves ahead unless it is to explain each."""
    ahead, memory, games = game.copy(), champion.new_memory(), games_for([seed])
    table, log = game.as_table(), move_log(1 if explaining else _MOVES_AHEAD)
    champion.play(ahead, memory, True, games, log[:0])
    while ahead.outcome == RUNNING:
        made, _ = champion.play(ahead, memory, False, games, log)
        explanation = champion.describe(game, memory) if explaining else None
        if explanation and explanation.thought:  # `seen` is large, and such senses draw nothing
            explanation = replace(explanation, thought=replace(explanation.thought, seen=None))
        for direction in log[:made].tolist():
            _step(table, direction, seed)
            yield direction, explanation


class UserPlayer(Player):
    """What a user's function and a user's file share."""

    pure = False

    def describe(self, game: GameState, memory: Any) -> Explanation:
        return Explanation()

    def explain(self, game: GameState, memory: Any, seed: int) -> tuple[int, Explanation]:
        """Never calls the user's code, which may keep state."""
        return game.heading, self.describe(game, memory)
