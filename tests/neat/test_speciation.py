import numpy as np
import pytest

from neat.evolution import Evolution
from neat.genotype import Edge, Genome, Node
from neat.settings import Settings
from neat.speciation import GeneTable, speciate


def genome(*weights):
    edges = [Edge(id, -1 - id, 0, weight) for id, weight in enumerate(weights)]
    return Genome((-1, -2, -3), (0,), (Node(0, 0.0, "relu"),), tuple(edges))


def test_distance_counts_unshared_genes_and_averages_the_shared():
    genomes = [genome(1.0), genome(4.0), genome(1.0, 5.0, 5.0), genome()]
    table = GeneTable(genomes, Settings(disjoint_cost=10.0, weight_cost=1.0))
    assert table.distances(0).tolist() == [0, 1.5, 20, 10]
    assert table.distances(2).tolist() == [20, 21.5, 0, 30]


def test_genomes_join_the_nearest_species_or_found_one():
    small, large, empty = genome(1.0), genome(1.0, 1.0, 1.0), genome()
    old = speciate([small, large], [], 0.5, Settings(), generation=0, next_id=0)
    new = speciate([empty, genome(1.1, 1.0, 1.0)], old, 0.5, Settings(), generation=1, next_id=2)
    assert [(each.id, each.born, len(each.members)) for each in new] == [(1, 0, 1), (2, 1, 1)]
    assert new[1].members == (empty,)


@pytest.mark.parametrize("target", [4, 12])
def test_the_number_of_species_keeps_to_the_target(target):
    run, rng = Evolution(4, 2, Settings(species=target, population=100)), np.random.default_rng(0)
    counts = [len(run.tell(rng.random(100)).species_sizes) for _ in range(100)]
    assert max(counts) == target
    assert np.mean(counts) > 0.9 * target
