import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from players.learned import clock
from players.learned.planning import make_plan
from players.learned.run import NO_BUDGET, Job, TrainingRun
from players.learned.storage import load_save

PLAN = make_plan("qtable", {})


class Pretender:
    """A trainer, and the clocks that time it. A generation takes `cost(number)` seconds."""

    def __init__(self, monkeypatch, cost):
        self.cost, self.done, self.moves, self.score, self.history = cost, 0, 0, None, []
        self.wall = self.processor = self.position = 0.0
        self.suspended_for = 0
        monkeypatch.setattr(clock, "time", self)

    def perf_counter(self):
        return self.wall

    def process_time(self):
        return self.processor

    def advance(self, budget, seconds):
        self.wall += seconds + self.suspended_for
        self.processor += seconds
        self.position += seconds / self.cost(self.done)
        self.done = int(self.position)

    def close(self):
        pass


@pytest.mark.parametrize("seconds", [0.1, 12, 600])
def test_time_left_is_right_however_long_a_generation_takes(tmp_path, monkeypatch, seconds):
    with TrainingRun(Job(PLAN, tmp_path / "run", 1000)) as run:
        run.start(Pretender(monkeypatch, lambda _: seconds))
        while run.seconds < 60:
            run.advance()
            assert run.progress().seconds_left == pytest.approx(1000 * seconds - run.seconds)


def test_time_left_forgets_the_quick_first_generations(tmp_path, monkeypatch):
    with TrainingRun(Job(PLAN, tmp_path / "run", 100)) as run:
        run.start(Pretender(monkeypatch, lambda done: 0.5 if done < 10 else 12))
        while run.trainer.done < 15:
            run.advance()
        assert run.progress().seconds_left == pytest.approx(85 * 12, rel=0.01)


def test_time_spent_suspended_does_not_count_against_the_minutes(tmp_path, monkeypatch):
    with TrainingRun(Job(PLAN, tmp_path / "run", NO_BUDGET, minutes=1)) as run:
        run.start(Pretender(monkeypatch, lambda _: 1))
        run.trainer.suspended_for = 3600
        run.advance()
        assert not run.finished and run.seconds < 1


def test_neat_has_a_time_left_within_its_first_generation(tmp_path):
    job = Job(make_plan("neat", {"population": 20}), tmp_path / "run", 5)
    with TrainingRun(job) as run:
        run.start(job.trainer())
        positions = [0]
        while run.trainer.done < 2:
            run.crawl(100, 1)
            positions.append(run.trainer.position)
            if 0 < positions[-1] < 1:
                assert run.progress().seconds_left > 0 and run.progress().may_be_longer
        assert not run.progress().may_be_longer
    assert positions == sorted(positions)
    assert {int(each) for each in positions if each % 1} >= {0, 1}


def test_a_resumed_run_shows_all_its_moves_and_time(tmp_path):
    job = Job(PLAN, tmp_path / "run", 1000, minutes=2)
    with TrainingRun(job) as run:
        run.start(job.trainer())
        run.crawl(50, 100)
        run.save()
    save = load_save(job.path)
    job = replace(job, resumed=save, overwrite=True)
    with TrainingRun(job) as run:
        run.start(job.trainer())
        run.crawl(10, 30)
        assert (run.progress().moves, run.progress().seconds) == (60, 130)
        assert (run.moves, run.seconds, run.finished) == (10, 30, False)
    assert save.champion_only().seconds == 0


def test_runs_that_start_together_each_get_a_name(tmp_path):
    together = threading.Barrier(8)

    def start(_):
        together.wait()
        return TrainingRun(Job(PLAN, tmp_path / "new", 10, in_folder=True))

    with ThreadPoolExecutor(8) as pool:
        runs = list(pool.map(start, range(8)))
    for run in runs:
        run.close()
    assert sorted(run.job.path.name for run in runs) == [f"qtable-{n}.json" for n in range(1, 9)]
