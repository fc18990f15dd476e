import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neat.evolution import Evolution
from neat.genotype import Genome, Node
from neat.network import Network
from neat.settings import Settings
from players.game.grid import turned
from players.game.rules import WALL
from players.game.setup import Setup
from players.learned.neat.player import NeatPlayer
from players.learned.neat.sharing import WeightSharing
from players.senses.sets import senses_named
from tests.support import play_games, seeds, setups, wandered

SENSES = senses_named("lanes")


def grown(shape, seed, **changes):
    growing = {"add_node": 0.8, "add_connection": 1.0, "toggle_rate": 0.5}
    settings = Settings(population=2, elites=0, output_activation="identity", **growing, **changes)
    run = Evolution(*shape, settings, seed)
    for _ in range(8):
        run.tell([0, 0])
    return run.ask()[0]


@given(setups(), seeds, st.integers(0, 60))
def test_the_move_is_the_networks_highest_output(setup, seed, moves):
    genome, game = grown((18, 3), seed), wandered(setup, seed, moves)
    player = NeatPlayer(genome, SENSES, off=["room"])
    direction, explanation = player.explain(game, player.new_memory(), seed)
    thought, network = explanation.thought, Network(genome, compiled=False)
    assert thought.outputs == pytest.approx(network.activate(thought.inputs))
    assert thought.activations == pytest.approx(network.node_values())
    assert direction == turned(game.heading, np.argmax(thought.outputs))
    assert thought.inputs[0:15:5] == [0, 0, 0]


def test_nothing_saves_a_network_from_a_fatal_move():
    nodes = tuple(Node(move, float(move == 1), "identity") for move in range(3))
    always_ahead = Genome(tuple(range(-18, 0)), (0, 1, 2), nodes, ())
    games = play_games(NeatPlayer(always_ahead, SENSES), Setup(), 5)
    assert set(games[["outcome", "moves"]].tolist()) == {(WALL, 5)}


def test_a_recurrent_network_starts_each_game_afresh():
    for seed in range(10):
        player = NeatPlayer(grown((18, 3), seed, recurrent=True), SENSES)
        together = play_games(player, Setup(), 6).tolist()
        assert together == [play_games(player, Setup(), 1, game)[0].item() for game in range(6)]


def test_a_genome_of_another_shape_never_reaches_compiled_code():
    with pytest.raises(ValueError, match="does not fit"):
        NeatPlayer(grown((2, 1), 0), SENSES)


@given(seeds)
def test_a_shared_genome_rates_each_move_from_its_own_inputs(seed):
    layout = WeightSharing(SENSES, shared=True)
    genome = grown(layout.genome_shape, seed)
    inputs = np.random.default_rng(seed).random(18)
    views = [[*inputs[5 * m : 5 * m + 5], *inputs[15:], m == 1, m - 1] for m in range(3)]
    outputs = Network(layout.network(genome), compiled=False).activate(inputs)
    assert outputs == pytest.approx(Network(genome, compiled=False).run(views)[:, 0])
