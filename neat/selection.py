"""Who breeds, and how much: stagnation, fitness sharing, culling and elitism."""

import math
from collections.abc import Sequence
from statistics import fmean, median_low
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike, NDArray

from neat.crossover import cross
from neat.genotype import Genome
from neat.mutation import Mutator
from neat.settings import Settings
from neat.speciation import Species

FITNESS_LIMIT = 1e150  # sums and differences stay finite
LEVEL_WINDOW = 5
LEAST_EVIDENCE = 2
LEAST_OFFSPRING = 2  # an elite and a child


class Ranked(NamedTuple):
    """A species with its members best first, and their fitness."""

    species: Species
    fitness: list[float]


def finite_fitness(fitness: ArrayLike) -> NDArray[np.float64]:
    """NaN and minus infinity count as just below the worst, and infinity as just above the best."""
    values = np.array(fitness, np.float64)
    real = np.isfinite(values)
    values[real] = values[real].clip(-FITNESS_LIMIT, FITNESS_LIMIT)
    known = values[real] if real.any() else np.zeros(1)
    worst, best = np.nextafter(known.min(), -np.inf), np.nextafter(known.max(), np.inf)
    return np.nan_to_num(values, nan=worst, neginf=worst, posinf=best)


def level(species: Species) -> float:
    """How good a species is of late. A median, so that one lucky generation sets no record."""
    return median_low(species.recent)


def rank(species: Species, fitness: Sequence[float], generation: int) -> Ranked:
    """Sort a species by fitness, and note whether it has improved."""
    order = sorted(range(len(fitness)), key=fitness.__getitem__, reverse=True)
    species = replace(
        species,
        members=tuple(species.members[index] for index in order),
        recent=(*species.recent, max(fitness))[-LEVEL_WINDOW:],
    )
    is_record = species.record is None or level(species) > species.record
    if is_record and len(species.recent) >= LEAST_EVIDENCE:
        species = replace(species, record=level(species), improved=generation)
    return Ranked(species, [fitness[index] for index in order])


def survivors(ranked: Sequence[Ranked], generation: int, settings: Settings) -> list[Ranked]:
    """The species that may breed. The one with the best genome always does."""
    leader = max(ranked, key=lambda entry: entry.fitness[0])
    by_level = sorted(ranked, key=lambda entry: level(entry.species), reverse=True)
    others = [
        entry
        for place, entry in enumerate(by_level)
        if entry is not leader
        and (
            place < settings.protected_species
            or generation - entry.species.improved < settings.stale_after
        )
    ]
    return [leader, *others][: settings.population // LEAST_OFFSPRING]


def allocate(fitness: Sequence[Sequence[float]], population: int) -> list[int]:
    """Each species' number of offspring, given its members' fitness. They add up exactly.

    Sharing divides each fitness by the size of its species, so a species' claim is its mean.
    """
    worst = min(map(min, fitness))
    claims = np.array([fmean([value - worst for value in values]) for values in fitness])
    if not claims.any():
        claims[:] = 1.0
    spare = population - LEAST_OFFSPRING * len(claims)
    exact = claims / claims.sum() * spare
    counts = exact.astype(int)
    largest_remainders = np.argsort(counts - exact, kind="stable")
    counts[largest_remainders[: spare - counts.sum()]] += 1
    return [LEAST_OFFSPRING + int(count) for count in counts]


def breed(members: Sequence[Genome], count: int, mutator: Mutator) -> list[Genome]:
    """`count` genomes from a species' members, given best first. At least one is a child."""
    settings = mutator.settings
    elites = members[: min(settings.elites, count - 1)]
    parents = range(max(1, math.ceil(settings.breeding_share * len(members))))
    children = []
    for _ in range(count - len(elites)):
        first, second = mutator.pick(parents), mutator.pick(parents)
        if first != second and mutator.chance(settings.crossover):
            fitter, other = members[min(first, second)], members[max(first, second)]
            children.append(cross(fitter, other, mutator.rng))
        else:
            children.append(members[first])
    return [*elites, *mutator.mutate(children)]
