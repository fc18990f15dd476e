import numpy as np
from msgspec import structs

from players.explanation import best_output
from players.game.grid import AHEAD, TURN_LEFT
from players.networks.influence import Influence
from players.networks.probing import probe
from players.networks.topics import state_in_words
from tests.brains import dqn_save, neat_save, qtable_save, state


def deciders(brain, values, move):
    inputs = [values.get(name, 0.0) for name in brain.inputs]
    assert best_output(probe(brain, [inputs])[0]) == move
    return [brain.inputs[at] for at in Influence(brain).deciders(inputs, move, {})]


def first_champion():
    save = neat_save()
    return save.only(save.past_champions()[0]).brain()


def test_the_input_that_tips_the_move_is_named_and_an_unwired_one_is_not():
    named = deciders(first_champion(), {"left.nearer": 1, "left.room": 1, "hunger": 1}, TURN_LEFT)
    assert named[0] == "left.nearer"
    assert not {"left.room", "hunger"} & set(named)


def test_a_sense_that_is_the_same_every_way_decides_nothing():
    everywhere = {f"{move}.nearer": 1 for move in ("left", "ahead", "right")}
    assert deciders(first_champion(), everywhere, AHEAD) == []


def test_an_input_is_followed_through_hidden_nodes():
    values = {"ahead.tail": 1, "left.nearer": 1, "length": 0.9}
    assert deciders(neat_save().brain(), values, AHEAD)[0] == "ahead.tail"


def test_a_dqn_as_matrices_agrees_with_the_evaluator():
    layered = dqn_save().brain()
    judges = Influence(layered), Influence(structs.replace(layered, layers=()))
    for inputs in np.random.default_rng(0).random((10, len(layered.inputs))).tolist():
        move = best_output(probe(layered, [inputs])[0])
        quick, plain = (judge.deciders(inputs, move, {}) for judge in judges)
        assert quick == plain != []


def test_a_table_is_judged_by_the_nearest_states_it_has_seen():
    table = qtable_save().brain()
    values = dict.fromkeys(("facing-up", "fruit-up", "ahead.danger"), 1)
    assert deciders(table, values, TURN_LEFT)[0] == "ahead.danger"
    assert deciders(table, {"facing-down": 1}, TURN_LEFT) == []


def test_a_state_in_words():
    words = state_in_words(qtable_save().brain(), state("facing-up", "right.danger", "left.danger"))
    assert words == "danger left and right, facing up, no fruit"
