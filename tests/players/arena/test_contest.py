import numpy as np
import pytest

from players.arena.contest import Contest, seed_range
from players.arena.intervals import margin_of_mean, t_quantile
from players.arena.summary import summarise
from players.game.rules import BODY, STALLED, WALL, WON
from players.game.setup import Setup
from players.player import Result
from players.roster.built_in import BUILT_IN
from players.system.errors import InputError


@pytest.mark.parametrize("name", ["random", "safe", "cycle"])
def test_results_are_the_same_for_any_number_of_workers(name):
    player, setup = BUILT_IN[name].load(), Setup("classic", 6, 6)
    one, five = (Contest(player, setup, seed_range(9, 200), workers).run() for workers in (1, 5))
    assert one.tolist() == five.tolist()
    assert one["seed"].tolist() == list(range(9, 209))


def test_a_contest_can_be_cancelled_in_the_middle_of_a_long_game():
    contest = Contest(BUILT_IN["safe"].load(), Setup("classic", 64, 64), seed_range(0, 1000), 1)
    assert len(contest.run(meanwhile=contest.cancel)) == 0


def test_a_summary_counts_endings_and_finds_the_worst_game():
    games = Result.table(5)
    games[:] = [
        (1, 99, 900, WON),
        (2, 99, 1100, WON),
        (3, 4, 20, WALL),
        (4, 4, 70, BODY),
        (5, 9, 5, STALLED),
    ]
    summary = summarise(games)
    assert (summary.won, summary.died, summary.stalled) == (2, 2, 1)
    assert (summary.mean_score, summary.mean_moves_to_win, summary.moves) == (43, 1000, 2095)
    assert summary.worst_seed == 4


@pytest.mark.parametrize(
    ("freedom", "tabled"), [(1, 12.706), (2, 4.303), (9, 2.262), (10**6, 1.960)]
)
def test_students_t_matches_the_tables(freedom, tabled):
    assert t_quantile(0.975, freedom) == pytest.approx(tabled, abs=1e-3)


def test_the_interval_holds_the_true_mean_nineteen_times_in_twenty():
    samples = np.random.default_rng(0).normal(size=(2000, 5))
    held = np.mean([abs(sample.mean()) < margin_of_mean(sample) for sample in samples])
    assert 0.935 < held < 0.965
    assert margin_of_mean([3]) is None


@pytest.mark.parametrize(("first", "games"), [(0, 0), (0, 10**8), (-1, 5), (10**18, 2)])
def test_seeds_out_of_range_are_refused(first, games):
    with pytest.raises(InputError):
        seed_range(first, games)
