import csv

import pytest
from msgspec import structs

from players.arena.summary import Summary
from players.experiments.design import Variant, make_design
from players.experiments.findings import Measure, findings_of
from players.experiments.sheets import write_runs
from players.experiments.trial import Trial
from players.experiments.verdict import verdict

DESIGN = make_design("qtable", {"gamma": [0.9, 0.5]}, {}, games=10)


def trial(variant, seed, score, won=0, to_win=None, curve=(), diverged=False):
    games = Summary(10, score, None, 99, won, 10 - won, 0, 10 - won, 0, to_win, 0, 0)
    costs = {"done": 5, "moves": 100 * seed, "seconds": 1.0, "diverged": diverged}
    return Trial(variant=variant, seed=seed, held_out=games, curve=list(curve), **costs)


def said(first, second):
    rows = enumerate((first, second))
    trials = [trial(index, seed, score) for index, row in rows for seed, score in enumerate(row)]
    return " ".join(verdict(findings_of(DESIGN, trials)))


def test_runs_are_paired_by_seed_in_whatever_order_they_finished():
    trials = [trial(1, 2, 33), trial(0, 1, 10), trial(0, 2, 30), trial(1, 1, 11)]
    first, second = findings_of(DESIGN, trials)
    assert (first.values, second.values, first.mean_moves) == ([10, 30], [11, 33], 150)
    assert (first.difference, second.difference.mean) == (None, 2)
    assert first.spread == pytest.approx(200**0.5)


def test_totals_weigh_each_win_once_and_a_short_curve_holds_its_level():
    runs = [
        trial(0, 0, 1, won=1, to_win=100, curve=[(1, 2.0)], diverged=True),
        trial(0, 1, 1, won=3, to_win=200, curve=[(1, 4.0), (2, 8.0)]),
    ]
    findings = findings_of(DESIGN, [*runs, trial(1, 0, 1), trial(1, 1, 1)])
    assert findings[0].endings == {"won": 4, "wall": 0, "body": 16, "stalled": 0}
    assert (findings[0].mean_moves_to_win, findings[0].curve) == (175, [(1, 3), (2, 5)])
    assert "gamma=0.9 diverged in 1 of 2 runs" in " ".join(verdict(findings))


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ([1, 2, 3], [11, 13, 12], "gamma=0.5: better than gamma=0.9, by 10."),
        ([11, 13, 12], [1, 2, 3], "gamma=0.5: worse than gamma=0.9, by 10."),
        ([1, 9, 3], [8, 2, 7], "gamma=0.5: no clear difference from gamma=0.9."),
        ([1, 2], [50, 90], "Raise --seeds"),
        ([1], [90], "One seed cannot tell"),
        ([9, 9], [9, 9], "equal on every seed"),
        ([1, 2], [3, 4], "which may be chance"),
    ],
)
def test_the_verdict_says_what_the_runs_show(first, second, words):
    assert words in said(first, second)


def winners(variant, *moves):
    return [trial(variant, seed, 99, 10 * bool(each), each) for seed, each in enumerate(moves)]


def test_variants_that_always_win_are_told_apart_by_their_speed():
    trials = winners(0, 1300, 1400, 1350) + winners(1, 1100, 1190, 1160)
    assert "--measure moves-to-win" in verdict(findings_of(DESIGN, trials))[-1]
    by_speed = findings_of(DESIGN, trials, Measure.MOVES_TO_WIN)
    assert verdict(by_speed, Measure.MOVES_TO_WIN) == [
        "gamma=0.5: better than gamma=0.9, by 200 moves to win."
    ]


@pytest.mark.parametrize("failing", [0, 1])
def test_speed_is_not_compared_on_just_the_runs_that_won(failing):
    trials = winners(failing, 900, 910, None) + winners(1 - failing, 1300, 1305, 1350)
    findings = findings_of(DESIGN, trials, Measure.MOVES_TO_WIN)
    assert (findings[failing].mean, findings[1].difference) == (None, None)
    assert "never won" in verdict(findings, Measure.MOVES_TO_WIN)[0]


def test_no_csv_cell_acts_as_a_formula(tmp_path):
    variant = Variant("=1+1", {"gamma": "@SUM(A1)"})
    write_runs(tmp_path / "a.csv", structs.replace(DESIGN, variants=(variant,)), [trial(0, 0, 5)])
    [row] = csv.DictReader((tmp_path / "a.csv").read_text().splitlines())
    assert (row["variant"], row["gamma"], row["mean_score"]) == ("'=1+1", "'@SUM(A1)", "5")
