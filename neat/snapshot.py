"""A run between two generations, as plain data that msgspec can write and read."""

from math import isfinite
from typing import Annotated

from msgspec import Meta, Struct

from neat.genotype import Genome, input_ids
from neat.settings import Settings
from neat.speciation import LEAST_THRESHOLD, MOST_THRESHOLD, Natural, Species
from neat.topology import Pair, feed_order

MAX_MARKINGS = 10_000_000
MAX_SPECIES = 2000
_Forgotten = Annotated[int, Meta(ge=0, le=10**15)]


class Scored(Struct, frozen=True, forbid_unknown_fields=True):
    genome: Genome
    fitness: float


class Snapshot(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`species` hold the genomes that are yet to be scored, after `generation` that were.

    There is no random state: each generation draws from a stream of (seed, generation).
    """

    settings: Settings
    seed: Annotated[int, Meta(ge=0)]
    generation: Natural
    threshold: Annotated[float, Meta(ge=LEAST_THRESHOLD, le=MOST_THRESHOLD)]
    next_species: Natural
    species: Annotated[tuple[Species, ...], Meta(min_length=1, max_length=MAX_SPECIES)]
    edges: Annotated[tuple[Pair, ...], Meta(max_length=MAX_MARKINGS)]
    splits: Annotated[tuple[Natural, ...], Meta(max_length=MAX_MARKINGS)]
    best: Scored | None
    forgotten: tuple[_Forgotten, _Forgotten] = (0, 0)  # edges and splits before those listed

    def __post_init__(self) -> None:
        self._check_species()
        if len(set(self.edges)) < len(self.edges):
            raise ValueError("an edge has two innovation ids")
        genomes = [genome for species in self.species for genome in species.members]
        if len(genomes) != self.settings.population:
            raise ValueError(f"{len(genomes)} genomes, not {self.settings.population}")
        if self.best:
            genomes.append(self.best.genome)
        inputs = input_ids(len(genomes[0].inputs))
        outputs = tuple(range(len(genomes[0].outputs)))
        known = dict(enumerate(self.edges, self.forgotten[0]))
        for genome in genomes:
            shape = genome.inputs, genome.outputs, genome.recurrent
            if shape != (inputs, outputs, self.settings.recurrent):
                raise ValueError("a genome's inputs, outputs or recurrence are not the run's")
            self._check_genes(genome, known)

    def _check_species(self) -> None:
        ids = {species.id for species in self.species}
        if len(ids) < len(self.species) or max(ids) >= self.next_species:
            raise ValueError("a species id is used twice, or was never given out")
        numbers = [self.best.fitness] if self.best else []
        for species in self.species:
            numbers += [*species.recent, species.record or 0.0]
        if not all(map(isfinite, numbers)):
            raise ValueError("a fitness is not a finite number")

    def _check_genes(self, genome: Genome, known: dict[int, Pair]) -> None:
        nodes = [node.id for node in genome.nodes]
        forgotten_edges, forgotten_splits = self.forgotten
        next_node = len(genome.outputs) + forgotten_splits + len(self.splits)
        if min(nodes) < 0 or max(nodes) >= next_node:
            raise ValueError("a node has an id that the run never gave out")
        for edge in genome.edges:
            pair = edge.source, edge.target
            if 0 <= edge.id < forgotten_edges:  # then the genomes must agree with each other
                known.setdefault(edge.id, pair)
            if known.get(edge.id) != pair:
                raise ValueError(f"edge {edge.id} is not the edge that the run gave this id")
        if not genome.recurrent:
            feed_order(nodes, [(edge.source, edge.target) for edge in genome.edges])
