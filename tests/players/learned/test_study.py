from copy import deepcopy

from players.learned.study import compare_play, study_play
from players.networks.ablation import Part
from tests.brains import shipped

SAVE = shipped("neat-open")
IDS = {node.name: node.id for node in SAVE.brain().nodes}


def test_an_input_that_feeds_every_move_alike_changes_none():
    effects = study_play(SAVE).effects
    assert effects[Part(IDS["length"], IDS["ahead"])] == 0
    assert effects[Part(IDS["ahead.tail"], IDS["ahead"])] > 0.02


def test_scores_are_compared_on_the_same_games_and_the_save_stays_as_it_is():
    before, study = deepcopy(SAVE), study_play(SAVE)
    idle = compare_play(SAVE, study, [Part(IDS["length"], IDS["ahead"])])
    assert idle.whole == idle.reduced > 50 and idle.moves_changed == 0
    needed = compare_play(SAVE, study, [Part(IDS["ahead.tail"])])
    assert needed.reduced < 0.7 * needed.whole
    assert before == SAVE
