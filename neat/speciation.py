"""Species: genomes that are alike compete among themselves, which shelters new structure."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from neat.genotype import Genome
from neat.settings import MAX_POPULATION, Settings

Natural = Annotated[int, Meta(ge=0, le=2**62)]

FIRST_THRESHOLD = 1.0
THRESHOLD_STEP = 1.1
LEAST_THRESHOLD = 0.01
MOST_THRESHOLD = 1e9


class Species(Struct, frozen=True, forbid_unknown_fields=True):
    """`recent` is its best fitness in its last few generations; `record` is its best level."""

    id: Natural
    born: Natural
    improved: Natural
    members: Annotated[tuple[Genome, ...], Meta(min_length=1, max_length=MAX_POPULATION)]
    recent: Annotated[tuple[float, ...], Meta(max_length=100)] = ()
    record: float | None = None


class GeneTable:
    """The genes of many genomes side by side, to measure all of them against one at once."""

    def __init__(self, genomes: Sequence[Genome], settings: Settings) -> None:
        self._settings = settings
        ids: list[int] = []
        values: list[float] = []
        for genome in genomes:
            ids += [edge.id for edge in genome.edges]
            ids += [~node.id for node in genome.nodes]  # negative: these index from the far end
            values += [edge.weight for edge in genome.edges]
            values += [node.bias for node in genome.nodes]
        self._ids = np.fromiter(ids, int, len(ids))
        self._values = np.fromiter(values, float, len(values))
        self._sizes = np.array([len(genome.edges) + len(genome.nodes) for genome in genomes])
        self._starts = self._sizes.cumsum() - self._sizes
        self._id_count = max(0, self._ids.max() + 1) - self._ids.min()
        if self._id_count > len(ids):  # late in a run, few of the ids given out are in use
            in_use, self._ids = np.unique(self._ids, return_inverse=True)
            self._id_count = len(in_use)

    def distances(self, index: int) -> NDArray[np.float64]:
        """Each genome's compatibility distance from the one at `index`."""
        own = slice(self._starts[index], self._starts[index] + self._sizes[index])
        has, value = np.zeros(self._id_count), np.zeros(self._id_count)
        has[self._ids[own]], value[self._ids[own]] = 1.0, self._values[own]
        shared = has[self._ids]
        matching = np.add.reduceat(shared, self._starts)
        difference = np.add.reduceat(shared * abs(self._values - value[self._ids]), self._starts)
        disjoint = self._sizes + self._sizes[index] - 2 * matching
        distances: NDArray[np.float64] = (
            self._settings.disjoint_cost * disjoint
            + self._settings.weight_cost * difference / matching
        )
        return distances


def speciate(
    genomes: Sequence[Genome],
    parents: Sequence[Species],
    threshold: float,
    settings: Settings,
    *,
    generation: int,
    next_id: int,
) -> list[Species]:
    """Put each genome with the nearest species, or found a new one if none is near enough.

    A parent species is represented by its first member. One that attracts nobody is gone.
    """
    if not settings.speciation:
        only = parents[0] if parents else Species(next_id, generation, generation, ())
        return [replace(only, members=tuple(genomes))]

    count = len(genomes)
    table = GeneTable([*genomes, *[species.members[0] for species in parents]], settings)
    homes = list(parents)
    nearest, home_of = np.full(count, np.inf), np.zeros(count, int)

    def attract(home: int, representative: int) -> None:
        distances = table.distances(representative)[:count]
        home_of[distances < nearest] = home
        np.minimum(nearest, distances, out=nearest)

    for home in range(len(parents)):
        attract(home, count + home)
    # A species lives until it is stale, however high the threshold goes, so only this limit keeps
    # a burst of new ones from holding the count over the target for dozens of generations.
    most = settings.species + settings.extra_species
    while nearest.max() > threshold and len(homes) < most:
        attract(len(homes), int(nearest.argmax()))
        homes.append(Species(next_id + len(homes) - len(parents), generation, generation, ()))

    members: list[list[Genome]] = [[] for _ in homes]
    for genome, home in zip(genomes, home_of.tolist(), strict=True):
        members[home].append(genome)
    return [
        replace(species, members=tuple(own))
        for species, own in zip(homes, members, strict=True)
        if own
    ]


def next_threshold(threshold: float, species: int, settings: Settings) -> float:
    """Move the threshold one step toward the target number of species."""
    if species > settings.species:
        return min(threshold * THRESHOLD_STEP, MOST_THRESHOLD)
    if species < settings.species:
        return max(threshold / THRESHOLD_STEP, LEAST_THRESHOLD)
    return threshold
