import numpy as np
import pytest
from hypothesis import given
from msgspec import structs

from players.networks.ablation import Ablation, Part
from players.networks.folding import Folding
from players.networks.probing import probe
from tests.brains import INPUT, dqn_save, neat_save, networks, shipped

SHARED = [shipped("neat-open"), shipped("neat-rays"), dqn_save(), dqn_save("rays")]


@pytest.mark.parametrize("network", [save.brain() for save in SHARED])
def test_a_shared_network_folds_to_a_third_that_rates_each_move(network):
    folding = Folding(network)
    folded = folding.network
    assert folded.outputs == ["rating"] and 3 * len(folded.edges) == len(network.edges)
    row = np.random.default_rng(0).random(len(network.inputs)).tolist()
    by_id = dict(zip((node.id for node in network.with_role("input")), row, strict=True))
    for move, output in enumerate(probe(network, [row])[0]):
        nodes = [
            structs.replace(node, bias=folding.biases.get(node.id, [0] * 3)[move])
            for node in folded.nodes
        ]
        seen = [by_id[folding.copy_ids(node.id)[move]] for node in folded.with_role("input")]
        copy = structs.replace(folded, nodes=nodes, layers=())
        assert probe(copy, [seen])[0] == pytest.approx([output])


def test_a_network_whose_copies_differ_stays_whole():
    network = shipped("neat-open").brain()
    edges = [structs.replace(network.edges[0], weight=9.0), *network.edges[1:]]
    for whole in (structs.replace(network, edges=edges), neat_save().brain()):
        assert Folding(whole).network is whole


@given(networks())
def test_with_nothing_off_the_values_are_the_network_s_own(network):
    ablation, row = Ablation(network), [0.5] * len(network.inputs)
    values = ablation.values(row, (), {})[ablation.wiring.outputs]
    assert values.tolist() == pytest.approx(probe(network, [row])[0])


def test_a_ray_that_is_off_turns_with_the_move():
    network = shipped("neat-rays").brain()
    ablation, names = Ablation(network), {node.id: node.name for node in network.nodes}
    (ray,) = [node.id for node in ablation.folding.network.nodes if node.name == "left.body"]
    cut = [network.edges[at] for at in np.flatnonzero(ablation.edges_of([Part(ray)]))]
    assert {(names[edge.target].split(".")[0], names[edge.source]) for edge in cut} == {
        ("left", "back.body"),
        ("ahead", "left.body"),
        ("right", "ahead.body"),
    }


def test_an_input_that_is_off_counts_as_zero_in_every_copy():
    network = dqn_save().brain()
    rows = np.random.default_rng(0).random((50, len(network.inputs)))
    ablation, off = Ablation(network), [Part(INPUT["ahead.tail"])]
    values = np.array([ablation.values(row, off, {})[ablation.wiring.outputs] for row in rows])
    (moves,) = ablation.moves(rows, [off])
    rows[:, [name.endswith(".tail") for name in network.inputs]] = 0
    assert values == pytest.approx(np.array(probe(network, rows.tolist())))
    assert moves.tolist() == values.argmax(axis=1).tolist()
