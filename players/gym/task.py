"""What the single and the vector environment share: arguments, spaces, seeds and pictures."""

from collections.abc import Sequence
from typing import Annotated, Any

import gymnasium
import numpy as np
from msgspec import Meta

from players.arguments import FileName, Size, read_argument, read_setup_options
from players.custom.view import view_of
from players.game.chance import training_seed
from players.game.grid import MOVES
from players.game.record import Array
from players.game.rules import WON, GameState
from players.game.setup import MAX_SEED, Setup
from players.gym.planes import PLANE_NAMES, PLANES
from players.jit.kernels import kernel
from players.learned.rewards import Rewards
from players.senses.sense_set import Senses
from players.senses.sets import SENSE_SETS
from players.system.errors import InputError

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 15}

_FREE, _FRUIT, _BODY, _HEAD, _WALL = range(5)
_LETTERS = np.array(list(".*o@#"))
_COLOURS = np.array(
    [(16, 20, 26), (247, 96, 110), (60, 150, 100), (150, 240, 185), (96, 108, 128)], np.uint8
)
_TILE_PIXELS = 16


class Task:
    """An environment's arguments, checked, and what follows from them."""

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
        if render_mode not in (None, *METADATA["render_modes"]):
            raise InputError(f"render_mode is 'ansi' or 'rgb_array', not {render_mode!r}.")
        self.render_mode = render_mode
        options = read_setup_options(rules=rules, size=size, wrap=wrap, maze=maze)
        self.setup = Setup().changed(**options)
        self.senses: str = read_argument("senses", senses, str)
        off = read_argument("off", off, tuple[str, ...])
        if self.senses in SENSE_SETS:
            sense_set = SENSE_SETS[self.senses]
            lows = np.array([each.low for each in sense_set.inputs], np.float32)
            self.input_names, self.eyes = sense_set.names, sense_set.new_senses(off).as_table()
        elif self.senses != PLANES:
            known = ", ".join([*SENSE_SETS, PLANES])
            raise InputError(f"There are no senses called {senses!r}. Choose: {known}.")
        elif off:
            raise InputError("off is for the inputs of a sense set, and the planes have none.")
        else:
            lows = np.zeros((len(PLANE_NAMES), self.setup.height, self.setup.width), np.float32)
            self.input_names, self.eyes = list(PLANE_NAMES), Senses.table(1)
        self.shape, self.size = lows.shape, lows.size  # of an observation
        self.observation_space = gymnasium.spaces.Box(lows, np.ones_like(lows))
        self.action_space: gymnasium.Space[Any] = gymnasium.spaces.Discrete(MOVES)
        self.rewards = Rewards.table(1)
        self.rewards["fruit_reward"] = self.rewards["crash_cost"] = 1

    def picture(self, game: GameState) -> Any:
        view = view_of(game)
        tiles = np.full((view.height, view.width), _FREE)
        fruit = [] if game.outcome == WON else [view.fruit]
        layers = {_WALL: view.walls, _FRUIT: fruit, _BODY: view.body, _HEAD: view.body[:1]}
        for kind, points in layers.items():
            for x, y in points:
                tiles[y, x] = kind
        if self.render_mode == "ansi":
            return "".join(" ".join(row) + "\n" for row in _LETTERS[tiles])
        return _COLOURS[tiles].repeat(_TILE_PIXELS, axis=0).repeat(_TILE_PIXELS, axis=1)


def read_reset_seed(seed: Any) -> int | None:
    return None if seed is None else int(read_argument("seed", seed, Annotated[int, Meta(ge=0)]))


def names_a_game(seed: int | None) -> bool:
    """Whether it starts the game of `--seed`. Gymnasium's seeds have no limit, and ours do."""
    return seed is not None and seed <= MAX_SEED


def drawn_seeds(generator: np.random.Generator, count: int) -> Array:
    """Of games that `bench` never plays. Drawing them one by one gives the same."""
    seeds = generator.integers(1 << 62, size=count)
    _to_training_seeds(seeds)
    return seeds


@kernel
def _to_training_seeds(draws: Array) -> None:
    for at in range(len(draws)):
        draws[at] = training_seed(draws[at], 0)
