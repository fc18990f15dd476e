from itertools import combinations

import numpy as np
from hypothesis import given

from players.networks.description import GraphEdge, GraphNode, NetworkGraph
from players.networks.growth import growth_between, with_losses
from players.networks.layout import lay_out
from players.networks.probing import probe
from players.networks.wiring import Wiring
from tests.brains import INPUT, neat_save, networks


@given(networks())
def test_nodes_have_room_and_edges_run_rightwards(network):
    wiring = Wiring(network)
    layout = lay_out(wiring)
    assert layout.columns[0].tolist() == wiring.inputs.tolist()
    assert layout.columns[-1].tolist() == wiring.outputs.tolist()
    assert ((layout.height > 0) & (layout.height < 1)).all()
    for nodes in layout.columns:
        assert (np.diff(layout.height[nodes]) > 0.999 / layout.tallest).all()
    if not network.recurrent:
        forward = wiring.enabled & ~np.isin(wiring.sources, wiring.outputs)
        assert all(layout.column[a] < layout.column[b] for a, b in wiring.pairs(forward))


def test_a_network_that_can_be_drawn_without_crossings_is():
    hidden = [13, 10, 15, 11, 14, 12]
    nodes = [GraphNode(-1 - at, "input", "") for at in range(6)]
    nodes += [GraphNode(at, "output", "") for at in range(2)]
    nodes += [GraphNode(at, "hidden", "") for at in sorted(hidden)]
    edges = [GraphEdge(-1 - at, node, 1) for at, node in enumerate(hidden)]
    edges += [GraphEdge(node, at // 3, 1) for at, node in enumerate(hidden)]
    wiring = Wiring(NetworkGraph(nodes, edges))
    column, height, _ = lay_out(wiring)
    for (a, b), (c, d) in combinations(wiring.pairs(wiring.enabled), 2):
        assert column[a] != column[c] or (height[a] - height[c]) * (height[b] - height[d]) >= 0


def test_a_long_chain_needs_no_recursion():
    nodes = [GraphNode(-1, "input", ""), *(GraphNode(at, "hidden", "") for at in range(3000))]
    edges = [GraphEdge(at - 1, at, 1) for at in range(3001)]
    assert (
        len(lay_out(Wiring(NetworkGraph([*nodes, GraphNode(3000, "output", "")], edges))).columns)
        == 3002
    )


@given(networks())
def test_hiding_unused_genes_changes_no_output(network):
    rows = np.random.default_rng(0).uniform(-1, 1, (3, len(network.inputs))).tolist()
    used = Wiring(network).used_part()
    assert all(edge.enabled for edge in used.edges)
    assert probe(used, rows) == probe(network, rows)


def test_growth_names_what_was_gained_and_lost():
    save = neat_save()
    before, after = (save.only(each).brain() for each in save.past_champions()[1:])
    growth = growth_between(before, after)
    assert (growth.new_nodes, growth.lost_nodes) == ({7, 9}, {5})
    assert growth.lost_edges == {(INPUT["hunger"], 5), (5, 1)}
    assert len(growth.new_edges) == 5
    rows = [[0.5] * len(INPUT)]
    assert probe(with_losses(before, after), rows) == probe(after, rows)
