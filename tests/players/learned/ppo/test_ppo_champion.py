import pytest

from players.game.rules import WON
from players.learned.kinds import player_of, trainer_for
from players.learned.planning import make_plan
from players.learned.storage import SHIPPED, load_save
from tests.support import play_games, trained

PATH = SHIPPED / "ppo.json"


@pytest.fixture(scope="module")
def save():
    return load_save(PATH)


def test_it_wins_sooner_than_the_planner(save):
    games = play_games(player_of(save), save.setup, 300)
    won = games[games["outcome"] == WON]
    assert len(won) >= 294
    assert won["moves"].mean() < 900


def test_its_file_is_small_and_goes_back_to_its_first_steps(save):
    assert PATH.stat().st_size < 3_000_000
    scores = [each.score for each in save.past_champions()]
    assert len(scores) >= 6
    assert scores[0] < 5 < 95 < scores[-1]


def test_it_comes_from_its_recipe_and_the_long_run_starts_as_recorded(save):
    assert save.plan == make_plan("ppo", {"recipe": "champion"})
    assert save.done == save.recipes["champion"].budget
    first = save.history[0]
    again = trained(trainer_for(save.plan), first.at).history[0]
    assert (again.at, again.endings) == (first.at, first.endings)
