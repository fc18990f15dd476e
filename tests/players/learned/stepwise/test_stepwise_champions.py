import pytest

from players.learned.kinds import player_of, trainer_for
from players.learned.storage import SHIPPED, load_save
from tests.support import play_games, trained


def shipped(name):
    return load_save(SHIPPED / f"{name}.json")


@pytest.mark.parametrize("name", ["qtable", "dqn-baseline"])
def test_a_shipped_champion_comes_again_from_its_settings_seed_and_budget(name):
    save = shipped(name)
    assert trained(trainer_for(save.plan), save.budget).save(save.budget, False) == save


def test_the_long_run_behind_the_dqn_champion_starts_as_recorded():
    save = shipped("dqn")
    assert trained(trainer_for(save.plan), save.history[0].at).history == save.history[:1]


def test_the_dqn_champion_fills_the_board():
    save = shipped("dqn")
    assert set(play_games(player_of(save), save.setup, 20)["score"]) == {save.setup.top_score}
