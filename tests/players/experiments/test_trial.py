from contextlib import closing

import pytest

from players import api
from players.experiments.design import make_design
from players.experiments.trial import CURVE_POINTS, run_trial
from players.experiments.workers import WorkerLost, Workers
from players.learned.qtable.trainer import QTableTrainer
from players.learned.trainer import Diverged


def run(design, variant=0, seed=3):
    return run_trial(design, variant, seed, threads=1, report=lambda share: None)


def test_a_run_is_what_train_makes_and_bench_measures_on_the_held_out_games():
    small = {"population": 12, "validation_games": 4, "size": "6x6"}
    design = make_design("neat", {"off": ["none", "nearer"]}, small, games=20, budget=3)
    trial = run(design, variant=1)
    save = api.train("neat", generations=3, seed=3, off="nearer", workers=2, **small)
    assert (trial.done, trial.moves, trial.curve[-1]) == (3, save.moves, (3, save.score))
    assert trial.held_out == api.bench(save, 20, seed=design.first_game)


def test_a_long_history_is_thinned_but_keeps_its_end():
    often = {"validate_every": 100, "validation_games": 1}
    curve = run(make_design("qtable", {}, often, games=1, budget=25_000)).curve
    assert CURVE_POINTS / 2 <= len(curve) <= CURVE_POINTS
    assert curve[-1][0] == 25_000


def test_minutes_alone_end_a_run():
    trial = run(make_design("qtable", {}, {}, games=1, minutes=0.002))
    assert trial.done > 0
    assert trial.seconds >= 0.12


def test_a_run_that_diverges_is_scored_and_marked(monkeypatch):
    def blow_up(trainer, budget, seconds):
        raise Diverged

    monkeypatch.setattr(QTableTrainer, "advance", blow_up)
    trial = run(make_design("qtable", {}, {}, games=5))
    assert (trial.diverged, trial.held_out.games) == (True, 5)


def test_a_killed_worker_is_reported_rather_than_waited_for():
    workers = Workers(make_design("qtable", {}, {}, games=1, minutes=5), [(0, 0)], cores=1)
    with closing(workers), pytest.raises(WorkerLost):
        workers.close()
        workers.next_trial(within=30)
