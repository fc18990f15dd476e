"""A DQN's save. This imports no Numba."""

from msgspec import Struct

from players.learned.dqn.settings import RECIPES, DqnSettings
from players.learned.dqn.shape import Layers, Shape
from players.learned.dqn.state import State
from players.learned.stepwise.format import Progress, StepwiseSave
from players.networks.description import NetworkGraph


class DqnCheckpoint(Struct, frozen=True):
    progress: Progress
    arrays: dict[str, bytes]  # a packed `State`


class DqnSave(StepwiseSave, kw_only=True, tag="dqn"):
    title = "DQN"
    summary = "a network learns what each move is worth"
    recipes = RECIPES
    main_settings = ("learning_rate", "gamma", "hidden", "batch", "epsilon_decay")
    charts = {"score": ("validation", "exploring"), "loss": ("loss",), "epsilon": ("epsilon",)}

    settings: DqnSettings
    champion: Layers
    checkpoint: DqnCheckpoint | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.shape.weights(self.champion)
        if self.checkpoint:
            State.blank(self.shape, self.settings.replay).unpack(self.checkpoint.arrays)

    @property
    def shape(self) -> Shape:
        return Shape.of(self.sense_set, self.settings)

    def brain(self) -> NetworkGraph:
        return self.shape.network(self.champion)
