import math
import statistics

import numpy as np
import pytest

from neat.genotype import ACTIVATIONS, AGGREGATIONS, Edge, Genome, Node
from neat.network import Network

AT_MINUS_HALF_AND_HUNDRED = {
    "sigmoid": (0.07585818002124355, 1.0),
    "identity": (-0.5, 100),
    "tanh": (-0.8482836399575129, 1.0),
    "relu": (0, 100),
    "sin": (math.sin(-2.5), math.sin(60)),
    "gauss": (math.exp(-1.25), math.exp(-57.8)),
    "elu": (-0.3934693402873666, 100),
    "lelu": (-0.0025, 100),
    "selu": (-0.6917581878028713, 105.07009873554805),
    "softplus": (0.015777946858509913, 12),
    "clamped": (-0.5, 1),
    "inv": (-2, 0.01),
    "log": (math.log(1e-7), math.log(100)),
    "exp": (math.exp(-0.5), math.exp(60)),
    "abs": (0.5, 100),
    "hat": (0.5, 0),
    "square": (0.25, 1e4),
    "cube": (-0.125, 1e6),
}
AGGREGATE = {
    "sum": sum,
    "product": math.prod,
    "max": max,
    "min": min,
    "maxabs": lambda terms: max(terms, key=abs),
    "median": statistics.median,
    "mean": statistics.fmean,
}


@pytest.fixture(params=[True, False], ids=["compiled", "interpreted"])
def build(request):
    def build(nodes, edges, inputs=(-1,), outputs=(0,), recurrent=False):
        numbered = tuple(Edge(number, *edge) for number, edge in enumerate(edges))
        genome = Genome(tuple(inputs), outputs, tuple(nodes), numbered, recurrent)
        return Network(genome, compiled=request.param)

    return build


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_activations_have_neat_pythons_scaling_and_clamps(build, name):
    network = build([Node(0, 0.0, name)], [(-1, 0, 1.0)])
    expected = pytest.approx(AT_MINUS_HALF_AND_HUNDRED[name], rel=1e-9, abs=0)
    assert tuple(network.run([[-0.5], [100]])[:, 0]) == expected
    assert network.run([[0], [1e308], [-math.inf], [math.nan]]).shape == (4, 1)


@pytest.mark.parametrize("name", AGGREGATIONS)
@pytest.mark.parametrize("count", [1, 2, 5, 40])
def test_aggregations_take_weighted_sources_then_response_and_bias(build, name, count):
    inputs = range(-count, 0)
    node = Node(0, 0.25, "identity", name, response=3.0)
    network = build([node], [(source, 0, -2.0) for source in inputs], inputs)
    row = np.random.default_rng(count).normal(size=count)
    assert network.activate(row) == [pytest.approx(0.25 + 3 * AGGREGATE[name](-2 * row))]


@pytest.mark.parametrize("name", AGGREGATIONS)
def test_a_node_that_nothing_feeds(build, name):
    nodes, edges = [Node(0, 0.5, "identity", name)], [(-1, 0, 9.0, False)]
    assert build(nodes, edges).activate([1]) == [1.5 if name == "product" else 0.5]
    assert build(nodes, edges, recurrent=True).activate([1]) == [0]


def test_nodes_run_after_their_sources_whatever_their_ids_and_order(build):
    nodes = [Node(id, 1.0, "identity") for id in (5, 70, -3)]
    edges = [(70, 5, 2.0), (-3, 70, 3.0), (8, -3, 4.0)]
    network = build(nodes, edges, inputs=(8,), outputs=(70, 5))
    assert network.activate([1]) == [16, 33]
    assert network.node_values() == {8: 1, -3: 5, 70: 16, 5: 33}


def test_recurrent_nodes_read_the_last_step_and_the_current_inputs(build):
    nodes = [Node(1, 0.0, "identity"), Node(0, 0.0, "identity")]
    network = build(nodes, [(-1, 1, 1.0), (1, 1, 1.0), (1, 0, 10.0)], recurrent=True)
    assert network.run([[1], [2], [4]]).tolist() == [[0], [10], [30]]
    assert network.node_values() == {-1: 4, 1: 7, 0: 30}
    assert network.activate([0]) == [70]
    network.reset()
    assert network.activate([1]) == [0]


@pytest.mark.parametrize("rows", [[[1, 2]], [[]], [1], [[[1]]]])
def test_rows_of_the_wrong_shape_never_reach_the_evaluator(build, rows):
    with pytest.raises(ValueError, match="rows of 1 inputs"):
        build([Node(0, 0.0, "relu")], []).run(rows)


@pytest.mark.parametrize("row", [[], [1, 2]])
def test_one_row_of_the_wrong_length_is_refused(build, row):
    with pytest.raises(ValueError, match="rows of 1 inputs"):
        build([Node(0, 0.0, "relu")], []).activate(row)
