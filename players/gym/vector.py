"""Many games in one compiled step, with the results that `SyncVectorEnv` would give."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from players.arguments import read_number_of, wrong_argument
from players.custom.view import View, view_of
from players.game.grid import MOVES
from players.game.record import Array
from players.game.rules import OUTCOME_NAMES, RUNNING, STALLED, new_game
from players.gym.stepping import NEW_GAME, NO_MOVE, steppers
from players.gym.task import METADATA, Task, drawn_seeds, names_a_game, read_reset_seed

MAX_ENVS = 16_384
_SEEDS_AHEAD = 256  # for each game, since drawing one takes as long as fifty moves
_OUTCOMES = np.array(OUTCOME_NAMES, object)


class SnakeVectorEnv(VectorEnv[Array, Any, Array]):
    """The other arguments are those of `Task`."""

    def __init__(
        self,
        num_envs: int = 1,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        self.num_envs = count = read_number_of("num_envs", num_envs, MAX_ENVS)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        self._task = task = Task(**options)
        self.render_mode, self.input_names = task.render_mode, task.input_names
        self.single_observation_space = task.observation_space
        self.single_action_space = task.action_space
        self.observation_space = batch_space(task.observation_space, count)
        self.action_space = batch_space(task.action_space, count)
        self._most_steps = None if max_episode_steps == -1 else max_episode_steps  # as in `make`
        self._games = new_game(task.setup, 0).as_table().repeat(count)
        self._seeds = np.zeros(count, np.int64)
        self._generators: dict[int, np.random.Generator] = {}
        self._coming = np.zeros((count, _SEEDS_AHEAD), np.int64)  # the seeds of later games
        self._taken = np.full(count, _SEEDS_AHEAD)  # of those
        self._ended: Array | None = None  # the games that wait for a reset

    def __copy__(self) -> Self:
        """Any copy has games of its own."""
        return deepcopy(self)

    @property
    def views(self) -> list[View]:
        return [view_of(game) for game in self._games]

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Array, dict[str, Any]]:
        """Game `i` gets `seed + i`, or its own from a list. `options` may hold a `reset_mask`."""
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise wrong_argument("reset_mask", f"an array of {self.num_envs} booleans", chosen)
        seeds, drawing = self._read_seeds(seed), chosen.copy()
        for at in np.flatnonzero(chosen).tolist():
            if seeds[at] is not None:
                self._generators[at], self._taken[at] = np_random(seeds[at])[0], _SEEDS_AHEAD
            if names_a_game(seeds[at]):
                self._seeds[at], drawing[at] = seeds[at] or 0, False
        self._draw_seeds(np.flatnonzero(drawing))
        self._ended = ~chosen if self._ended is None else self._ended & ~chosen
        seen, _, scores, outcomes = self._play(np.where(chosen, NEW_GAME, NO_MOVE))
        return seen, _infos(scores, outcomes, chosen)

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        mode = self.autoreset_mode
        if self._ended is None or (mode is not AutoresetMode.NEXT_STEP and self._ended.any()):
            raise gymnasium.error.ResetNeeded("A game is not running. Call reset() first.")
        moves, waiting = self._read_actions(actions), self._ended.nonzero()[0]
        moves[waiting] = NEW_GAME
        self._draw_seeds(waiting)
        seen, rewards, scores, outcomes = self._play(moves)
        truncated = outcomes == STALLED
        terminated = (outcomes != RUNNING) ^ truncated
        if self._most_steps:
            truncated |= self._games["moves"] >= self._most_steps
        self._ended = ended = terminated | truncated
        finals = {}
        if mode is AutoresetMode.SAME_STEP and ended.any():
            last_seen = np.full(self.num_envs, None, object)
            for at in np.flatnonzero(ended):
                last_seen[at] = seen[at]
            finals = {"final_obs": last_seen, "final_info": _infos(scores, outcomes, ended)}
            finals |= {f"_{key}": ended.copy() for key in finals}
            self._draw_seeds(np.flatnonzero(ended))
            seen, _, scores, outcomes = self._play(np.where(ended, NEW_GAME, NO_MOVE))
            self._ended = np.zeros_like(ended)
        return seen, rewards, terminated, truncated, _infos(scores, outcomes) | finals

    def render(self) -> Any:
        return self.render_mode and tuple(map(self._task.picture, self._games))

    def _read_seeds(self, seed: Any) -> list[int | None]:
        if np.ndim(seed) == 0:
            first = read_reset_seed(seed)
            super().reset(seed=first)
            return [None if first is None else first + at for at in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise wrong_argument("seed", f"a number, or a list of {self.num_envs}", seed)
        return list(map(read_reset_seed, seed))

    def _read_actions(self, actions: Any) -> Array:
        given = np.asarray(actions).ravel()
        if len(given) == self.num_envs and given.dtype.kind in "iuf":
            moves = given.astype(np.int64)
            is_whole = given.dtype.kind != "f" or (moves == given).all()
            if is_whole and moves.view(np.uint64).max() < MOVES:  # a negative one is then huge
                return moves
        wanted = f"{self.num_envs} numbers, each 0 (left), 1 (ahead) or 2 (right)"
        raise wrong_argument("actions", wanted, actions)

    def _draw_seeds(self, games: Array) -> None:
        for at in games[self._taken[games] == _SEEDS_AHEAD].tolist():
            if at not in self._generators:
                self._generators[at] = np_random()[0]
            self._coming[at], self._taken[at] = drawn_seeds(self._generators[at], _SEEDS_AHEAD), 0
        self._seeds[games] = self._coming[games, self._taken[games]]
        self._taken[games] += 1

    def _play(self, moves: Array) -> tuple[Array, Array, Array, Array]:
        """What each game then sees, its reward, its score and its outcome."""
        task, count = self._task, self.num_envs
        seen = np.empty((count, *task.shape), np.float32)
        results = np.empty(count), np.empty(count, np.int64), np.empty(count, np.int64)
        played = self._games, task.eyes, task.rewards, moves, self._seeds
        steppers(task.senses).all(*played, seen.reshape(count, -1), *results)
        return seen, *results


def _infos(scores: Array, outcomes: Array, chosen: Array | None = None) -> dict[str, Any]:
    """Gymnasium wants a mask beside each, and nothing where the mask is false."""
    names = _OUTCOMES.take(outcomes)
    if chosen is None:
        chosen = np.ones(len(scores), bool)
    else:
        scores, names[~chosen] = scores * chosen, None
    return {"score": scores, "_score": chosen.copy(), "outcome": names, "_outcome": chosen.copy()}
