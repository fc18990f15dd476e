"""A DQN's save. This imports no Numba."""

from typing import TYPE_CHECKING, Self

from msgspec import Struct

from players.learned.dqn.settings import RECIPES, DqnSettings
from players.learned.dqn.shape import Layers, Shape
from players.learned.dqn.state import State
from players.learned.save import Plan
from players.learned.stepwise.format import Progress, StepwiseSave
from players.networks.description import Network

if TYPE_CHECKING:
    from players.learned.trainer import Trainer
    from players.player import Player


class Checkpoint(Struct, frozen=True):
    progress: Progress
    arrays: dict[str, bytes]  # a packed `State`


class DqnSave(StepwiseSave, kw_only=True, tag="dqn"):
    title = "DQN"
    summary = "a network learns what each move is worth"
    sense_sets = ("open", "lanes", "window", "basic")
    recipes = RECIPES
    main_settings = ("learning_rate", "gamma", "hidden", "batch", "epsilon_decay")
    charts = {"score": ("validation", "exploring"), "loss": ("loss",), "epsilon": ("epsilon",)}

    settings: DqnSettings
    champion: Layers
    checkpoint: Checkpoint | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.shape.weights(self.champion)
        if self.checkpoint:
            State.blank(self.shape, self.settings.replay).unpack(self.checkpoint.arrays)

    @property
    def shape(self) -> Shape:
        return Shape.of(self.sense_set, self.settings)

    def brain(self) -> Network:
        return self.shape.network(self.champion)

    def player(self) -> "Player":
        from players.learned.dqn.player import DqnPlayer

        player = DqnPlayer(self.shape.weights(self.champion), self.shape, self.settings.off)
        player.save = self
        return player

    @classmethod
    def trainer(cls, plan: Plan, workers: int, resumed: Self | None = None) -> "Trainer":
        from players.learned.dqn.trainer import DqnTrainer

        return DqnTrainer(plan, resumed)


SAVE = DqnSave
