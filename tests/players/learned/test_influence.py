import random
from collections import Counter
from copy import deepcopy

import numpy as np
import pytest
from msgspec import structs

from neat.genotype import Edge, Genome, Node, input_ids
from neat.network import Network
from players.engine.series import Series
from players.game.grid import MOVE_NAMES, point_of
from players.game.overlay import Shape
from players.game.setup import Setup
from players.learned.dqn.network import QNetwork
from players.learned.kinds import player_of
from players.learned.neat.player import NeatPlayer
from players.networks.layered.graph import MatrixRunner
from players.networks.layered.saved import SavedNetwork
from players.networks.probing import probe
from players.player import games_for
from players.senses.sets import SENSE_SETS
from tests.brains import dqn_save, qtable_save, shipped
from tests.reasons import check_named
from tests.support import position, wandered

OPEN_BOARD = position([(5, 5), (5, 6), (5, 7)], (1, 5))  # facing up, with the fruit to its left


def played(player, count, gap=7):
    series = Series(player, Setup(), games_for(range(count * gap)))
    series.advance(0)
    for _ in range(count):
        yield series.game, series.memory
        series.advance(gap)


def explained(player, game, memory=None):
    return player.explain(game, memory or player.new_memory(), 0)[1]


def deep_dqn(senses, hidden):
    save = dqn_save(senses)
    settings = structs.replace(save.settings, hidden=hidden, shared=False)
    architecture = QNetwork.of(save.sense_set, settings).architecture
    champion = SavedNetwork.of(architecture, architecture.first_weights(3))
    return structs.replace(save, settings=settings, champion=champion)


def runner_of(brain):
    return MatrixRunner(brain).run if brain.layers else lambda rows: probe(brain, rows.tolist())


@pytest.mark.parametrize("name", ["neat", "neat-open", "neat-rays", "dqn", "dqn-baseline"])
def test_no_other_choice_of_as_many_inputs_shrinks_a_champions_lead_more(name):
    save = shipped(name)
    player, run = player_of(save), runner_of(save.brain())
    sizes = Counter(check_named(run, explained(player, *at).thought) for at in played(player, 80))
    assert sizes[1] > 10


@pytest.mark.parametrize("senses", ["open", "basic", "rays", "window"])
def test_nor_that_of_a_deep_network_on_any_senses(senses):
    save = deep_dqn(senses, (16, 16, 8))
    player, run = player_of(save), runner_of(save.brain())
    games = (wandered(Setup(), seed, 40 + seed) for seed in range(40))
    sizes = Counter(check_named(run, explained(player, game).thought) for game in games)
    assert sizes[1] and sizes[2] + sizes[3]


def test_a_recurrent_network_is_asked_again_from_the_state_that_it_was_in():
    senses, chance = SENSE_SETS["open"], random.Random(2)
    inputs, nodes = input_ids(len(senses.inputs)), tuple(Node(at, 0.0, "tanh") for at in range(5))
    pairs = [(source, target) for source in (*inputs, *range(5)) for target in range(5)]
    edges = tuple(Edge(at, *pair, chance.gauss(0, 0.25)) for at, pair in enumerate(pairs))
    genome = Genome(tuple(inputs), (0, 1, 2), nodes, edges, recurrent=True)
    player, twin, named = NeatPlayer(genome, senses), Network(genome, compiled=False), 0
    for game, memory in played(player, 40, gap=1):
        if game.moves == 0:
            twin.reset()
        thought = explained(player, game, memory).thought
        named += check_named(lambda rows: [deepcopy(twin).run([row])[0] for row in rows], thought)
        assert twin.run([thought.inputs])[0] == pytest.approx(thought.outputs)
    assert named > 5


def rating(senses="open", bias=(0, 0, 0), **weights):
    """A player that rates each move by these weights on its inputs."""
    sense_set = SENSE_SETS[senses]
    inputs = input_ids(len(sense_set.inputs))
    edges = [
        Edge(at, inputs[at], MOVE_NAMES.index(each.group), weights[each.label])
        for at, each in enumerate(sense_set.inputs)
        if each.label in weights
    ]
    nodes = tuple(Node(move, bias[move], "identity") for move in range(3))
    return NeatPlayer(Genome(tuple(inputs), (0, 1, 2), nodes, tuple(edges)), sense_set)


def test_what_both_moves_have_is_not_named_however_heavy():
    explanation = explained(rating(tail=9.0, whole=9.0, nearer=1.0), OPEN_BOARD)
    assert explanation.reason == "Turning left beats going ahead: it gets nearer the fruit."


def test_two_inputs_that_share_the_lead_are_both_named_the_stronger_first():
    game = position([(5, 4), (5, 5), (5, 6)], (1, 4))  # the lanes here run left and up
    explanation = explained(rating("lanes", (0, -9, 0), nearer=1.0, lane=1.5), game)
    assert explanation.reason == (
        "Turning left beats turning right: it follows the lanes and gets nearer the fruit."
    )


def test_a_lead_that_is_mostly_bias_is_only_partly_put_down_to_an_input():
    reason = explained(rating(bias=(3, 0, 0), nearer=1.0), OPEN_BOARD).reason
    assert reason == "Turning left beats going ahead, partly because it gets nearer the fruit."
    reason = explained(rating(bias=(3, 0, 0)), OPEN_BOARD).reason
    assert reason == "Turning left beats going ahead by a built-in bias: no input favours it."
    reason = explained(
        rating(bias=(0, 3, 0), nearer=1.0), position([(5, 5), (5, 6)], (5, 9))
    ).reason
    assert (
        reason == "Going ahead beats turning left by a built-in bias: the two look the same to it."
    )


def test_lines_of_sight_are_compared_as_each_move_would_face():
    senses = SENSE_SETS["rays"]
    inputs, wall = input_ids(len(senses.inputs)), senses.names.index("left.wall")
    edges = [
        Edge(move, inputs[seen[wall]], move, 1.0) for move, seen in enumerate(senses.move_inputs)
    ]
    nodes = tuple(Node(move, 0.0, "identity") for move in range(3))
    hugger = NeatPlayer(Genome(tuple(inputs), (0, 1, 2), nodes, tuple(edges)), senses)
    reason = explained(hugger, position([(4, 1), (4, 2), (4, 3)], (9, 9))).reason
    assert reason == "Turning right beats going ahead: it keeps the wall closer on its left."


def test_ties_and_near_ties_are_owned_up_to():
    assert explained(rating(tail=1.0), OPEN_BOARD).reason.startswith(
        "A tie: turning left and going"
    )
    near = explained(rating(tail=9.0, nearer=0.01), OPEN_BOARD).reason
    assert near == "A near tie. Turning left just beats going ahead: it gets nearer the fruit."


CORNER = position([(0, 0), (0, 1), (0, 2)], (5, 5))


def test_the_only_safe_move_credits_no_input():
    explanation = explained(rating("lanes", room=1.0, lane=5.0), CORNER)
    assert explanation.reason == "Turning right is the only safe move."
    assert explanation.thought.fatal == [True, True, False] and not explanation.thought.deciding


def test_a_fatal_choice_is_called_one():
    reason = explained(rating(bias=(0, 0.1, 0), room=-1.0), CORNER).reason
    assert reason == "Going ahead is fatal, yet it beats turning right: it leaves less room."
    boxed_in = position([(0, 0), (0, 1), (1, 1), (1, 0), (2, 0)], (5, 5))
    assert explained(rating(room=1.0), boxed_in).reason == "Every move is fatal."


def test_the_runner_up_is_a_safe_move():
    by_the_wall = position([(0, 5), (0, 6), (0, 7)], (5, 5))
    reason = explained(rating(bias=(0.5, 0, 0), nearer=1.0), by_the_wall).reason
    assert reason == "Turning right beats going ahead: it gets nearer the fruit."


def test_a_table_names_its_whole_state():
    game = position([(5, 5), (5, 6), (5, 7)], (1, 2))
    reason = explained(player_of(shipped("qtable")), game).reason
    assert reason.endswith(": the snake faces up and the fruit is further up and left.")
    assert "never met this state" in explained(player_of(qtable_save()), OPEN_BOARD).reason


def test_the_overlay_marks_only_the_pocket_that_the_runner_up_leads_into():
    body = [(1, 0), (1, 1), (1, 2), (0, 2), (0, 3), (0, 4), (0, 5)]
    overlays = explained(rating(room=1.0), position(body, (5, 5))).overlays
    assert {each.label: set(map(point_of, each.tiles)) for each in overlays} == {
        "in reach after left": {(0, 0), (0, 1)},
        "next move": {(2, 0)},
    }


@pytest.mark.parametrize("name", ["neat", "neat-open", "dqn", "qtable"])
def test_the_default_overlay_leaves_most_of_the_board_alone(name):
    player, marked = player_of(shipped(name)), []
    for game, memory in played(player, 100, gap=11):
        overlays = explained(player, game, memory).overlays
        marked.append(sum(len(each.tiles) for each in overlays if each.shape is not Shape.ROUTE))
    assert 0 < np.mean(marked) < 10 and max(marked) <= 20
