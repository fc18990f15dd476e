"""The environment of one game."""

from copy import deepcopy
from typing import Any, Self

import gymnasium
import numpy as np

from players.custom.view import View, view_of
from players.game.grid import MOVES
from players.game.record import Array
from players.game.rules import BODY, OUTCOME_NAMES, RUNNING, STALLED, WALL, WON, new_game
from players.gym.planes import PLANES
from players.gym.stepping import NEW_GAME, steppers
from players.gym.task import METADATA, Task, drawn_seeds, names_a_game, read_reset_seed
from players.system.errors import InputError
from players.system.values import as_builtin


def _read_action(action: Any) -> int:
    """Also from an array or a tensor of one number, as a model's prediction often is."""
    move = action if type(action) is int else as_builtin(action)
    while type(move) is list and len(move) == 1:
        move = move[0]
    if move not in range(MOVES):
        raise InputError(f"An action is 0 (left), 1 (ahead) or 2 (right), not {action!r}.")
    return int(move)


class SnakeEnv(gymnasium.Env[Array, Any]):
    """Actions 0, 1 and 2 go left, ahead and right. A fruit is worth 1 and a crash -1.

    A crash or a full board terminates an episode, and stalling truncates it. The arguments are
    those of `Task`.
    """

    metadata = METADATA

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._task = task = Task(*arguments, **options)
        self.observation_space, self.action_space = task.observation_space, task.action_space
        self.render_mode, self.input_names = task.render_mode, task.input_names
        self._games = new_game(task.setup, 0).as_table()
        self._seed = 0
        self._running = False

    def __copy__(self) -> Self:
        """Any copy has a game of its own."""
        return deepcopy(self)

    @property
    def view(self) -> View:
        """The whole board, as a `choose` function is shown it."""
        return view_of(self._games[0])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """A seed gives the game of `--seed`. Later games are none that `bench` ever plays."""
        seed = read_reset_seed(seed)
        super().reset(seed=seed)
        if seed is None or not names_a_game(seed):
            seed = int(drawn_seeds(self.np_random, 1)[0])
        self._seed = seed
        seen, _, _, info = self._play(NEW_GAME)
        return seen, info

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if not self._running:
            raise gymnasium.error.ResetNeeded("No game is running. Call reset() first.")
        move = _read_action(action)
        seen, reward, outcome, info = self._play(move)
        return seen, reward, outcome in (WON, WALL, BODY), outcome == STALLED, info

    def render(self) -> Any:
        return self.render_mode and self._task.picture(self._games[0])

    def _play(self, move: int) -> tuple[Array, float, int, dict[str, Any]]:
        task = self._task
        seen: Array = np.empty(task.size, np.float32)
        score, outcome, reward = steppers(task.senses).one(
            self._games, task.eyes, task.rewards, move, self._seed, seen
        )
        self._running = outcome == RUNNING
        if task.senses == PLANES:
            seen = seen.reshape(task.shape)
        return seen, reward, outcome, {"score": score, "outcome": OUTCOME_NAMES[outcome]}
