"""A NEAT save: the champion, those before it, and (in a checkpoint) the whole population."""

from collections.abc import Sequence
from typing import Annotated, Self

from msgspec import Meta, Struct, structs

from neat.genotype import Genome
from neat.snapshot import Snapshot
from players.game.grid import MOVE_NAMES
from players.learned.neat.fitness import Fitness, GameTotals, Total, genome_fitness
from players.learned.neat.settings import RECIPES, NeatSettings
from players.learned.neat.sharing import WeightSharing
from players.learned.save import Count, Save
from players.networks.description import Family, NetworkGraph, Specimen
from players.networks.genomes import graph_of_genome

MAX_EARLIER = 1000


class Champion(Struct, frozen=True):
    """Its figures are from the validation games: None until it has played them.

    `fitness` is over all the boards, and the others are for the run's own board.
    """

    generation: Count
    score: Total | None
    fitness: Fitness | None
    genome: Genome
    wins: Annotated[float, Meta(ge=0, le=1)] | None = None  # a share; format 1 did not keep it
    moves_to_win: Total | None = None


class NeatCheckpoint(Struct, frozen=True):
    """`played` holds the finished matches of the population's generation, by number.

    The first are the training matches: for each genome in turn, one for each board.
    """

    evolution: Snapshot
    played: dict[Count, GameTotals]


class NeatSave(Save, kw_only=True, tag="neat"):
    title = "NEAT"
    summary = "evolves a network's weights and shape"
    unit = "generations"
    learns_from = "fitness"
    home_rules = "classic"
    recipes = RECIPES
    main_settings = ("population", "games", "weight_step", "add_node", "add_connection", "species")
    learning_rate = "weight_step"
    charts = {
        "score": ("best", "mean", "validation"),
        "wins": ("wins",),
        "moves to win": ("moves to win",),
        "network size": ("hidden nodes", "edges"),
    }

    settings: NeatSettings
    champion: Champion
    earlier: Annotated[tuple[Champion, ...], Meta(max_length=MAX_EARLIER)] = ()
    checkpoint: NeatCheckpoint | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.version = max(self.version, 2)  # the first release refuses settings that it lacks
        self.settings.check_boards(self.setup)
        sharing = self.sharing
        for champion in (*self.earlier, self.champion):
            if (len(champion.genome.inputs), len(champion.genome.outputs)) != sharing.network_shape:
                inputs, outputs = sharing.network_shape
                raise ValueError(f"a network must have {inputs} inputs and {outputs} outputs")
        if self.checkpoint:
            evolution = self.checkpoint.evolution
            if not all(sharing.fits(each) for kin in evolution.species for each in kin.members):
                raise ValueError("the population's genomes do not fit the senses")
            if self.done - evolution.generation not in (0, 1):
                raise ValueError("the population is not of the generation that the run has reached")
            if evolution.settings != self.settings.for_library() or evolution.seed != self.seed:
                raise ValueError("the population was bred with other settings than the run's")
            if self.done > evolution.generation and None in self.checkpoint_fitness():
                raise ValueError("a finished generation lacks some of its results")

    @property
    def sharing(self) -> WeightSharing:
        return WeightSharing(self.sense_set, self.settings.shared)

    @property
    def origin(self) -> str:
        return f"from generation {self.champion.generation:,} of {self.done:,} on {self.setup}"

    def checkpoint_fitness(self) -> list[float | None]:
        """Each genome's fitness, species by species; None if it has games still to play."""
        played = self.checkpoint.played if self.checkpoint else {}
        boards = len(self.settings.boards(self.setup))
        return genome_fitness(played, self.settings.population, boards)

    def champion_only(self) -> Self:
        return structs.replace(super().champion_only(), earlier=())

    def brain(self) -> NetworkGraph:
        genome, names = self.champion.genome, self.sense_set.names
        graph = graph_of_genome(genome, names, MOVE_NAMES, self.sharing.hidden_name)
        shared = self.sense_set.move_inputs if self.sharing.shared else ()
        return structs.replace(graph, move_inputs=shared)

    def past_champions(self) -> Sequence[Specimen]:
        """Oldest first, ending with the champion."""
        return [
            Specimen(key, each.generation, each.score, each.fitness, each.wins, each.moves_to_win)
            for key, each in self._champions().items()
        ]

    def families(self) -> Sequence[Family]:
        if not self.checkpoint:
            return ()
        evolution, fitness = self.checkpoint.evolution, iter(self.checkpoint_fitness())
        families = []
        for species in evolution.species:
            members = [
                Specimen(_member_key(species.id, place), evolution.generation + 1, next(fitness))
                for place in range(len(species.members))
            ]
            members.sort(key=lambda member: member.score or 0.0, reverse=True)
            stale = evolution.generation - species.improved
            families.append(Family(species.id, species.born + 1, stale, members))
        return families

    def only(self, specimen: Specimen) -> Self:
        chosen = self._champions().get(specimen.key)
        if chosen is None:
            members = {
                _member_key(species.id, place): genome
                for species in (self.checkpoint.evolution.species if self.checkpoint else ())
                for place, genome in enumerate(species.members)
            }
            network = self.sharing.network(members[specimen.key])
            chosen = Champion(specimen.generation, None, None, network)
        return structs.replace(self.champion_only(), champion=chosen, score=chosen.score)

    def _champions(self) -> dict[str, Champion]:
        return {f"generation {each.generation}": each for each in (*self.earlier, self.champion)}


def _member_key(species: int, place: int) -> str:
    return f"genome {species}.{place + 1}"
