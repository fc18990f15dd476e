"""A PPO save."""

import math
from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, Self

import numpy as np
from msgspec import Meta, Struct, structs

from players.game.grid import MOVE_NAMES, MOVES
from players.game.maze_folders import listed_mazes
from players.game.record import Array
from players.game.setup import Setup
from players.learned.ppo.learning import PpoArrays
from players.learned.ppo.network import architecture_of
from players.learned.ppo.positions import check_positions, no_positions
from players.learned.ppo.settings import RECIPES, PpoSettings
from players.learned.save import Count, Save
from players.networks.description import NetworkGraph, Specimen
from players.networks.layered.architecture import Architecture
from players.networks.layered.graph import graph_of
from players.networks.layered.rounded import RoundedNetwork
from players.networks.layered.saved import check_learning, unpack_all
from players.senses.sense_set import SenseSet
from players.system.quoting import command_line

MOST_EARLIER = 15
CHAMPIONS_BYTES = 2_100_000  # a third more as text, which keeps a champion's file under 3 MB
_MOST_TILES_FOR_DEFAULT = 200  # the default recipe is too short to learn more


class PpoChampion(Struct, frozen=True):
    """A network, and how it did in the validation games after `steps` steps."""

    steps: Count
    score: float | None
    wins: Annotated[float, Meta(ge=0, le=1)]  # as a share
    moves_to_win: float | None
    network: RoundedNetwork

    @property
    def key(self) -> str:
        return f"step {self.steps:,}"

    @property
    def merit(self) -> tuple[float, float, float]:
        return self.wins, self.score or 0, -(self.moves_to_win or 0)


class PpoCheckpoint(Struct, frozen=True):
    """The run as its current round began. The round's steps so far are played again."""

    endings: tuple[Count, Count, Count, Count]  # of training games since the last point
    fruit: Count  # in those games
    arrays: dict[str, bytes]  # `PpoArrays` and the games' positions, packed


class PpoSave(Save, kw_only=True, tag="ppo"):
    title = "PPO"
    summary = "a network learns to win from sight alone"
    unit: ClassVar[Literal["steps"]] = "steps"
    home_rules = "classic"
    recipes = RECIPES
    main_settings = ("learning_rate", "entropy", "gamma", "hidden", "crash_cost")
    learning_rate = "learning_rate"
    charts = {
        "score": ("validation", "exploring"),
        "wins": ("wins",),
        "moves to win": ("moves to win",),
        "entropy": ("entropy",),
    }

    settings: PpoSettings
    champion: PpoChampion
    earlier: Annotated[list[PpoChampion], Meta(max_length=MOST_EARLIER)] = []  # oldest first
    checkpoint: PpoCheckpoint | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.version = max(self.version, 2)
        for champion in (*self.earlier, self.champion):
            champion.network.weights(self.architecture)
        if self.checkpoint:
            self.unpack(self.checkpoint)

    @classmethod
    def can_use(cls, senses: SenseSet) -> bool:
        return True

    @property
    def architecture(self) -> Architecture:
        return architecture_of(self.sense_set, self.settings)

    def weights(self) -> Array:
        return self.champion.network.weights(self.architecture)

    def unpack(self, checkpoint: PpoCheckpoint) -> tuple[PpoArrays, Array]:
        arrays = PpoArrays.blank(self.architecture)
        positions = no_positions(self.setup, self.settings.games)
        unpack_all(checkpoint.arrays, arrays._asdict() | {"positions": positions})
        check_learning([arrays.weights, arrays.average], arrays.variance)
        check_positions(self.setup, positions)
        return arrays, positions

    def caveat(self, setup: Setup) -> str | None:
        own = self.setup
        if not self.sense_set.tied_to_board or _layout(setup) == _layout(own):
            return super().caveat(setup)
        command = command_line("snaketui", "train", "ppo", *_options_for(setup))
        return f"it has only ever seen the {own.board_name} board. Train one for this: {command}"

    def brain(self) -> NetworkGraph:
        """The part that picks the move, without the output for what it expects."""
        policy = self.architecture._replace(outputs=MOVES)
        weights = np.delete(self.weights(), -2, axis=0)
        return graph_of(policy, weights, self.sense_set.names, MOVE_NAMES)

    def past_champions(self) -> Sequence[Specimen]:
        """Oldest first, ending with the champion."""
        champions = *self.earlier, self.champion
        return [Specimen(each.key, each.steps, each.score) for each in champions]

    def only(self, specimen: Specimen) -> Self:
        chosen = {each.key: each for each in (*self.earlier, self.champion)}[specimen.key]
        return structs.replace(
            self, champion=chosen, score=chosen.score, earlier=[], seconds=0.0, checkpoint=None
        )


def _layout(setup: Setup) -> object:
    return setup.size, setup.wrap, set(setup.walls)


def _options_for(setup: Setup) -> list[str]:
    options = ["--maze", _maze_name(setup)] if setup.is_maze else ["--size", setup.size]
    options += ["--wrap"] if setup.wrap else []
    options += ["--recipe", "large"] if setup.floor_count > _MOST_TILES_FOR_DEFAULT else []
    return options + ([] if setup.rules == PpoSave.home_rules else ["--rules", setup.rules])


def _maze_name(setup: Setup) -> str:
    """A maze that is not in the list was opened by a path, which a setup does not hold."""
    return setup.maze if any(each.name == setup.maze for each in listed_mazes()) else "FILE"


def thinned(champions: list[PpoChampion]) -> list[PpoChampion]:
    """As many as a file has room for. Learning slows, so those kept lie ever further apart."""
    kept = list(champions)
    while len(kept) > 1 and (
        len(kept) > MOST_EARLIER + 1 or sum(each.network.size for each in kept) > CHAMPIONS_BYTES
    ):
        ages = [math.log1p(each.steps) for each in kept]
        del kept[
            min(range(1, len(kept) - 1), key=lambda at: ages[at + 1] - ages[at - 1], default=0)
        ]
    return kept
