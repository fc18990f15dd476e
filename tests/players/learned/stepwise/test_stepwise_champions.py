import pytest

from players.learned.storage import SHIPPED, load_save
from tests.support import play_games, trained


def shipped(name):
    return load_save(SHIPPED / f"{name}.json")


@pytest.mark.parametrize("name", ["qtable", "dqn-baseline"])
def test_a_shipped_champion_comes_again_from_its_settings_seed_and_budget(name):
    save = shipped(name)
    assert trained(save.trainer(save.plan, 1), save.budget).save(save.budget, False) == save


def test_the_long_run_behind_the_dqn_champion_starts_as_recorded():
    save = shipped("dqn")
    assert trained(save.trainer(save.plan, 1), save.history[0].at).history == save.history[:1]


def test_the_dqn_champion_fills_the_board():
    save = shipped("dqn")
    assert set(play_games(save.player(), save.setup, 20)["score"]) == {save.setup.top_score}
