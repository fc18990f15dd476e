"""An imported network's save. It has a champion, and no run."""

from typing import Annotated

from msgspec import Meta, Struct

from neat.genotype import Genome
from players.game.grid import DIRECTION_NAMES, MOVE_NAMES
from players.game.record import Array
from players.game.setup import Setup
from players.learned.save import Count, Point, Save
from players.networks.description import NetworkGraph
from players.networks.genomes import graph_of_genome
from players.networks.layered.architecture import ActivationName, Architecture
from players.networks.layered.graph import graph_of
from players.networks.layered.saved import SavedNetwork
from players.networks.outside.limits import MAX_LINEAR_LAYERS, MAX_WIDTH, check_room
from players.senses.sense_set import SenseSet

Units = Annotated[int, Meta(ge=1, le=MAX_WIDTH)]


def our_order(outputs: tuple[str, ...]) -> tuple[str, ...]:
    """These outputs as every save gives them: the three moves, or the four directions."""
    for names in (MOVE_NAMES, DIRECTION_NAMES):
        if sorted(outputs) == sorted(names):
            return names
    raise ValueError("the outputs are left, ahead and right, or up, right, down and left")


class ImportSettings(Struct, frozen=True, omit_defaults=True):
    outputs: tuple[str, ...]  # in the order of the file that it came from, which settles ties
    hidden: Annotated[tuple[Units, ...], Meta(max_length=MAX_LINEAR_LAYERS - 1)] = ()
    activation: ActivationName | None = None  # of the hidden layers
    off: tuple[str, ...] = ()


class ImportedChampion(Struct, frozen=True, omit_defaults=True):
    """One of the two. Its outputs are in `our_order`."""

    layers: SavedNetwork | None = None
    genome: Genome | None = None


class ImportedSave(Save, kw_only=True, tag="imported"):
    title = "Imported network"
    unit = "steps"
    charts = {"score": ()}

    version: int = 2
    seed: Count = 0
    recipe: str = ""
    budget: Count = 0
    done: Count = 0
    moves: Count = 0
    score: float | None = None
    settings: ImportSettings
    champion: ImportedChampion
    history: Annotated[list[Point], Meta(max_length=0)] = []
    checkpoint: None = None
    made_by: Annotated[str, Meta(max_length=100)]  # the library
    assumed: Annotated[str, Meta(max_length=1000)] = ""  # what its file was taken to be

    def __post_init__(self) -> None:
        if self.changes:
            raise ValueError("an imported network has no changes")
        super().__post_init__()
        self.version = max(self.version, 2)
        ends = len(self.sense_set.inputs), len(self.output_names)
        layers, genome = self.champion.layers, self.champion.genome
        if bool(layers) == bool(genome):
            raise ValueError("the champion has either layers or a genome")
        if genome and (len(genome.inputs), len(genome.outputs)) != ends:
            raise ValueError(f"the network must have {ends[0]} inputs and {ends[1]} outputs")
        if layers:
            self.weights()

    @classmethod
    def can_use(cls, senses: SenseSet) -> bool:
        return True

    @property
    def origin(self) -> str:
        return f"from {self.made_by}"

    @property
    def output_names(self) -> tuple[str, ...]:
        return our_order(self.settings.outputs)

    @property
    def architecture(self) -> Architecture:
        hidden, activation = self.settings.hidden, self.settings.activation
        if not (hidden and activation):
            raise ValueError("layers need the settings hidden and activation")
        inputs, outputs = len(self.sense_set.inputs), len(self.output_names)
        check_room([inputs, *hidden, outputs])
        return Architecture(inputs, hidden, outputs, activation)

    def weights(self) -> Array:
        assert self.champion.layers
        return self.champion.layers.weights(self.architecture)

    def caveat(self, setup: Setup) -> str | None:
        return f"assumed to be {self.assumed}" if self.assumed else super().caveat(setup)

    def brain(self) -> NetworkGraph:
        names = self.sense_set.names, self.output_names
        if self.champion.genome:
            return graph_of_genome(self.champion.genome, *names)
        return graph_of(self.architecture, self.weights(), *names)
