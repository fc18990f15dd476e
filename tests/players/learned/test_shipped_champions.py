import pytest

from players.game.setup import Setup
from players.learned.kinds import player_of
from players.learned.storage import SHIPPED, load_save
from tests.support import play_games


@pytest.mark.parametrize("name", ["neat", "dqn"])
@pytest.mark.parametrize("size", ["4x4", "5x5", "9x9", "7x10", "4x64", "5x33", "33x5", "15x15"])
def test_a_champion_does_not_collapse_on_an_odd_or_thin_board(name, size):
    save, setup = load_save(SHIPPED / f"{name}.json"), Setup().changed(size=size)
    assert save.caveat(setup) is None
    assert play_games(player_of(save), setup, 10)["score"].mean() >= 0.95 * setup.top_score
