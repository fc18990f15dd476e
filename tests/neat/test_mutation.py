import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neat.crossover import cross
from neat.genotype import Genome
from neat.markings import Markings
from neat.mutation import Mutator
from neat.network import Network
from neat.settings import Settings
from neat.topology import feed_order

RESTLESS = {"add_node": 0.5, "add_connection": 0.7, "toggle_rate": 0.5}
RESTLESS |= {"delete_node": 0.2, "delete_connection": 0.3, "weight_step": 4.0}


def mutator(inputs=2, outputs=1, seed=0, **changes):
    rng = np.random.default_rng(seed)
    return Mutator(Settings(**changes), inputs, outputs, Markings(outputs), rng)


@st.composite
def families(draw):
    """A mutator, and genomes that it has crossed and mutated many times."""
    shape = draw(st.integers(1, 4)), draw(st.integers(1, 3))
    maker = mutator(*shape, draw(st.integers(0, 999)), recurrent=draw(st.booleans()), **RESTLESS)
    genomes = [maker.minimal() for _ in range(4)]
    for _ in range(draw(st.integers(0, 25))):
        genomes = maker.mutate([cross(each, maker.pick(genomes), maker.rng) for each in genomes])
    return maker, genomes


@given(families())
def test_bred_genomes_pass_the_checks_on_load_and_keep_their_limits(family):
    for genome in family[1]:
        assert msgspec.json.decode(msgspec.json.encode(genome), type=Genome) == genome
        assert all(abs(edge.weight) <= 8 for edge in genome.edges)
        assert all(abs(node.bias) <= 8 for node in genome.nodes)
        if not genome.recurrent:
            every_pair = [(edge.source, edge.target) for edge in genome.edges]
            assert feed_order([node.id for node in genome.nodes], every_pair)


@given(families())
def test_an_id_means_the_same_edge_in_every_genome(family):
    genes = {(e.id, (e.source, e.target)) for genome in family[1] for e in genome.edges}
    assert len(genes) == len({id for id, _ in genes}) == len({pair for _, pair in genes})


@given(families())
def test_a_child_has_the_fitter_parents_structure_and_only_its_parents_genes(family):
    maker, (fitter, other, *_) = family
    child = cross(fitter, other, maker.rng)
    assert [edge.id for edge in child.edges] == [edge.id for edge in fitter.edges]
    assert [node.id for node in child.nodes] == [node.id for node in fitter.nodes]
    assert {*child.edges, *child.nodes} <= {
        *fitter.edges,
        *fitter.nodes,
        *other.edges,
        *other.nodes,
    }


@given(families())
def test_compiled_and_interpreted_networks_agree(family):
    maker, (genome, *_) = family
    rows = maker.rng.normal(size=(4, len(genome.inputs)))
    assert Network(genome).run(rows) == pytest.approx(Network(genome, compiled=False).run(rows))


def test_crossover_takes_from_both_parents():
    maker = mutator(20, 10)
    fitter, other = maker.minimal(), maker.minimal()
    assert 70 < len(set(cross(fitter, other, maker.rng).edges) & set(other.edges)) < 130


def test_genomes_start_with_every_input_wired_to_every_output():
    genome = mutator(2, 2).minimal()
    assert {(e.source, e.target) for e in genome.edges} == {(-1, 0), (-2, 0), (-1, 1), (-2, 1)}
    assert genome.hidden_count == 0


def test_weights_mutate_at_the_stated_rates():
    maker = mutator(100, 50, weight_step=0.01, weight_spread=3.0, growth=False)
    parent = maker.minimal()
    (child,) = maker.mutate([parent])
    moves = np.array([a.weight - b.weight for a, b in zip(parent.edges, child.edges, strict=True)])
    assert np.mean(moves != 0) == pytest.approx(0.8, abs=0.03)
    assert np.mean(abs(moves) > 0.05) == pytest.approx(0.08, abs=0.015)


def test_the_same_split_gets_the_same_ids_in_any_genome():
    maker = mutator(1, 1, add_node=1.0, add_connection=0.0, delete_connection=0.0, toggle_rate=0.0)
    first, second = maker.mutate([maker.minimal(), maker.minimal()])
    for genome in first, second:
        wiring = [(e.id, e.source, e.target, e.enabled) for e in genome.edges]
        assert wiring == [(0, -1, 0, False), (1, -1, 1, True), (2, 1, 0, True)]


def test_a_split_never_collides_with_a_node_the_genome_has():
    maker = mutator(1, 1)
    genome = maker.minimal()
    for _ in range(2):
        nodes = list(genome.nodes)
        for _ in range(3):
            maker.add_node(nodes, list(genome.edges))
        assert [node.id for node in nodes] == [0, 1, 2, 3]


def test_only_a_recurrent_genome_gains_a_loop():
    for recurrent, pairs in (False, [(-1, 0)]), (True, [(-1, 0), (0, 0)]):
        maker = mutator(1, 1, recurrent=recurrent)
        genome = maker.minimal()
        edges = list(genome.edges)
        for _ in range(2):
            maker.add_connection(list(genome.nodes), edges)
        assert [(edge.source, edge.target) for edge in edges] == pairs
