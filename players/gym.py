"""Snake as a Gymnasium environment, with the rules and senses of our own learners."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cache
from typing import Annotated, Any, Self

import numpy as np
from msgspec import Meta

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "The snake environment needs Gymnasium. Install it with: pip install gymnasium",
        name=error.name,
    ) from error

from players.arguments import FileName, Size, read_argument, read_setup_options
from players.custom.view import View, view_of
from players.game.chance import training_seed
from players.game.grid import MOVES
from players.game.record import Array
from players.game.rules import (
    BODY,
    OUTCOME_NAMES,
    RUNNING,
    STALLED,
    WALL,
    WON,
    Game,
    new_game,
    restart,
)
from players.game.setup import MAX_SEED, Setup
from players.jit.kernels import kernel, specialised
from players.learned.rewards import Rewards, rewarded_step
from players.senses.sense_set import Senses, copy_values, sense
from players.senses.sets import senses_named
from players.system.errors import InputError
from players.system.values import as_builtin

ENV_ID = "snaketui/Snake-v0"

_FREE, _FRUIT, _BODY, _HEAD, _WALL = range(5)
_LETTERS = np.array(list(".*o@#"))
_COLOURS = np.array(
    [(16, 20, 26), (247, 96, 110), (60, 150, 100), (150, 240, 185), (96, 108, 128)], np.uint8
)
_TILE_PIXELS = 16
_NEW_GAME = -1  # in place of a move


def _observe(game: Game, senses: Senses, seen: Array) -> None:
    """All zeros once no move can follow. A stalled snake could go on, so it still sees."""
    if game.outcome == RUNNING or game.outcome == STALLED:
        sense(game, senses)
        copy_values(senses, seen)


def _advance(
    games: Array, eyes: Array, rewards: Array, move: int, seed: int, seen: Array
) -> tuple[int, int, float]:
    """Returns the score, the outcome and the reward."""
    game, senses, reward = games[0], eyes[0], 0.0
    if move == _NEW_GAME:
        restart(game, seed)
    else:
        reward = rewarded_step(game, senses, rewards[0], move, seed)
    _observe(game, senses, seen)
    return game.score, game.outcome, reward


@cache
def _advance_with(name: str) -> Callable[..., tuple[int, int, float]]:
    senses = senses_named(name)
    return kernel(specialised(_advance, _observe=specialised(_observe, sense=senses.sense)))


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

    A crash or a full board terminates an episode, and stalling truncates it.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 15}

    def __init__(
        self,
        rules: str = "classic",
        size: Size | None = None,
        senses: str = "open",
        off: str | Sequence[str] = (),
        render_mode: str | None = None,
        wrap: bool = False,
        maze: FileName | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode is 'ansi' or 'rgb_array', not {render_mode!r}.")
        options = read_setup_options(rules=rules, size=size, wrap=wrap, maze=maze)
        senses, off = (
            read_argument("senses", senses, str),
            read_argument("off", off, tuple[str, ...]),
        )
        sense_set = senses_named(senses)
        lows = np.array([each.low for each in sense_set.inputs], np.float32)
        self.observation_space = gymnasium.spaces.Box(lows, np.ones_like(lows))
        self.action_space = gymnasium.spaces.Discrete(MOVES)
        self.render_mode = render_mode
        self.input_names = sense_set.names
        self._games = new_game(Setup().changed(**options), 0).as_table()
        self._eyes = sense_set.new_senses(off).as_table()
        self._sense_set_name = senses
        self._rewards = Rewards.table(1)
        self._rewards["fruit_reward"] = self._rewards["crash_cost"] = 1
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
        if seed is not None:
            seed = read_argument("seed", seed, Annotated[int, Meta(ge=0)])
        super().reset(seed=seed)
        if seed is None or seed > MAX_SEED:  # Gymnasium's seeds have no limit
            self._seed = training_seed(int(self.np_random.integers(1 << 62)), 0)
        else:
            self._seed = seed
        seen, _, _, info = self._play(_NEW_GAME)
        return seen, info

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if not self._running:
            raise gymnasium.error.ResetNeeded("No game is running. Call reset() first.")
        move = _read_action(action)
        seen, reward, outcome, info = self._play(move)
        return seen, reward, outcome in (WON, WALL, BODY), outcome == STALLED, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        view = self.view
        tiles = np.full((view.height, view.width), _FREE)
        fruit = [] if self._games[0].outcome == WON else [view.fruit]
        layers = {_WALL: view.walls, _FRUIT: fruit, _BODY: view.body, _HEAD: view.body[:1]}
        for kind, points in layers.items():
            for x, y in points:
                tiles[y, x] = kind
        if self.render_mode == "ansi":
            return "".join(" ".join(row) + "\n" for row in _LETTERS[tiles])
        return _COLOURS[tiles].repeat(_TILE_PIXELS, axis=0).repeat(_TILE_PIXELS, axis=1)

    def _play(self, move: int) -> tuple[Array, float, int, dict[str, Any]]:
        seen = np.zeros(len(self.input_names), np.float32)
        score, outcome, reward = _advance_with(self._sense_set_name)(
            self._games, self._eyes, self._rewards, move, self._seed, seen
        )
        self._running = outcome == RUNNING
        return seen, reward, outcome, {"score": score, "outcome": OUTCOME_NAMES[outcome]}


gymnasium.register(ENV_ID, entry_point=f"{__name__}:SnakeEnv")
