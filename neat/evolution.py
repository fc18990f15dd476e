"""The generation loop: ask for genomes and tell their fitness, or let `run` do both."""

from collections.abc import Callable, Sequence
from itertools import islice
from operator import index
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from neat.genotype import MAX_EDGES, Genome
from neat.markings import Markings
from neat.mutation import Mutator
from neat.parallel import scoring
from neat.selection import allocate, breed, finite_fitness, rank, survivors
from neat.settings import Settings
from neat.snapshot import Scored, Snapshot
from neat.speciation import FIRST_THRESHOLD, Species, next_threshold, speciate


class Report(NamedTuple):
    """One scored generation. The first is generation 1."""

    generation: int
    best: Scored
    mean_fitness: float
    species_sizes: dict[int, int]


class Evolution:
    """A run of NEAT. Higher fitness is better. The seed and the fitness decide everything."""

    most_genes = MAX_EDGES  # a genome with this many stops growing; a snapshot does not keep it

    def __init__(
        self, inputs: int, outputs: int, settings: Settings | None = None, seed: int = 0
    ) -> None:
        inputs, outputs, seed = index(inputs), index(outputs), index(seed)  # NumPy's too
        if min(inputs, outputs) < 1 or inputs * outputs > MAX_EDGES:
            raise ValueError(
                f"inputs and outputs must be positive, with {MAX_EDGES:,} pairs at most"
            )
        if seed < 0:
            raise ValueError(f"the seed must be 0 or more, not {seed}")
        self.settings = settings or Settings()
        self.seed = seed
        self.generation = 0
        self.best: Scored | None = None
        self._shape = inputs, outputs
        self._markings = Markings(outputs)
        self._threshold = FIRST_THRESHOLD
        self._next_species = 0
        mutator = self._mutator()
        self._populate([mutator.minimal() for _ in range(self.settings.population)], [])

    def ask(self) -> list[Genome]:
        """The genomes to score next. Asking changes nothing."""
        return [genome for species in self.species for genome in species.members]

    def tell(self, fitness: ArrayLike) -> Report:
        """Take a fitness for each genome, in the order of `ask`, and breed the next generation."""
        values = finite_fitness(fitness)
        if values.shape != (self.settings.population,):
            raise ValueError(f"expected {self.settings.population} numbers, not {values.shape}")
        self.generation += 1
        best = Scored(self.ask()[values.argmax()], float(values.max()))
        if np.isfinite(np.asarray(fitness, float)).any() and (
            self.best is None or best.fitness > self.best.fitness
        ):
            self.best = best
        sizes = {species.id: len(species.members) for species in self.species}
        self._reproduce(values.tolist())
        return Report(self.generation, best, float(values.mean()), sizes)

    def run(
        self,
        fitness: Callable[[Genome], float],
        generations: int,
        *,
        target: float = float("inf"),
        workers: int = 1,
        processes: bool = False,
        report: Callable[[Report], object] = lambda _: None,
    ) -> Scored:
        """Evolve until `generations` are scored in all, or `target` is reached. Returns the best.

        Workers are threads, which suits compiled fitness. For fitness in plain Python, ask for
        `processes`.
        """
        with scoring(fitness, index(workers), processes) as score:
            while self.generation < generations and not (self.best and self.best.fitness >= target):
                report(self.tell(score(self.ask())))
        if self.best is None:
            raise ValueError("no genome has had a finite fitness")
        return self.best

    def snapshot(self) -> Snapshot:
        return Snapshot(
            settings=self.settings,
            seed=self.seed,
            generation=self.generation,
            threshold=self._threshold,
            next_species=self._next_species,
            species=tuple(self.species),
            edges=tuple(self._markings.edges),
            splits=tuple(self._markings.splits),
            best=self.best,
            forgotten=self._markings.forgotten,
        )

    @classmethod
    def resume(cls, snapshot: Snapshot) -> Self:
        """Carry on exactly as the run would have."""
        run = cls.__new__(cls)
        sample = snapshot.species[0].members[0]
        run.settings, run.seed = snapshot.settings, snapshot.seed
        run.generation, run.best = snapshot.generation, snapshot.best
        run.species = list(snapshot.species)
        run._shape = len(sample.inputs), len(sample.outputs)
        run._markings = Markings(
            len(sample.outputs), snapshot.edges, snapshot.splits, snapshot.forgotten
        )
        run._threshold, run._next_species = snapshot.threshold, snapshot.next_species
        return run

    def _mutator(self) -> Mutator:
        rng = np.random.default_rng([self.generation, self.seed])
        return Mutator(self.settings, *self._shape, self._markings, rng, self.most_genes)

    def _reproduce(self, fitness: list[float]) -> None:
        values = iter(fitness)
        ranked = [
            rank(species, list(islice(values, len(species.members))), self.generation)
            for species in self.species
        ]
        ranked = survivors(ranked, self.generation, self.settings)
        counts = allocate([entry.fitness for entry in ranked], self.settings.population)
        parents = [entry.species for entry in ranked]
        mutator = self._mutator()
        offspring: list[Genome] = []
        for species, count in zip(parents, counts, strict=True):
            offspring += breed(species.members, count, mutator)
        self._populate(offspring, parents)
        self._markings = self._markings.trimmed()

    def _populate(self, genomes: Sequence[Genome], parents: Sequence[Species]) -> None:
        self.species: list[Species] = speciate(
            genomes,
            parents,
            self._threshold,
            self.settings,
            generation=self.generation,
            next_id=self._next_species,
        )
        self._next_species = max(self._next_species, *[each.id + 1 for each in self.species])
        self._threshold = next_threshold(self._threshold, len(self.species), self.settings)
