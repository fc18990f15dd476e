"""A DQN's save."""

from msgspec import Struct

from players.game.record import Array
from players.learned.dqn.arrays import DqnArrays
from players.learned.dqn.network import QNetwork
from players.learned.dqn.settings import RECIPES, DqnSettings
from players.learned.stepwise.format import StepwiseProgress, StepwiseSave
from players.networks.description import NetworkGraph
from players.networks.layered.saved import SavedNetwork, shortest


class DqnCheckpoint(Struct, frozen=True):
    progress: StepwiseProgress
    arrays: dict[str, bytes]  # `DqnArrays`, packed


class DqnSave(StepwiseSave, kw_only=True, tag="dqn"):
    title = "DQN"
    summary = "a network learns what each move is worth"
    recipes = RECIPES
    main_settings = ("learning_rate", "gamma", "hidden", "batch", "epsilon_decay")
    charts = {"score": ("validation", "exploring"), "loss": ("loss",), "epsilon": ("epsilon",)}

    settings: DqnSettings
    champion: SavedNetwork
    checkpoint: DqnCheckpoint | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.version = max(self.version, 2)  # format 1 had one hidden layer, of ReLU
        self.weights()
        if self.checkpoint:
            DqnArrays.blank(self.network, self.settings.replay).unpack(self.checkpoint.arrays)

    @property
    def network(self) -> QNetwork:
        return QNetwork.of(self.sense_set, self.settings)

    def weights(self) -> Array:
        return self.champion.weights(self.network.architecture)

    def brain(self) -> NetworkGraph:
        return self.network.graph(shortest(self.weights()))
