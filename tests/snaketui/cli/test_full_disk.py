import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from players.learned import run
from players.learned.storage import load_save
from tests.support import full_disk

TRAIN = "train", "qtable", "--steps", 5000, "--out", "out/run"


@pytest.fixture
def filling(monkeypatch):
    """`filling(folder, slices)`: it is full during those of a run's slices, 1,000 steps each."""
    monkeypatch.setattr(run, "AUTOSAVE_SECONDS", -1)

    def arrange(folder, slices):
        def advance(self):
            stack.close()
            if self.trainer.done // 1000 in slices:
                stack.enter_context(full_disk(folder))
            self.trainer.advance(self.trainer.done + 1000, 60)

        monkeypatch.setattr(run.TrainingRun, "advance", advance)

    with ExitStack() as stack:
        yield arrange


def test_training_outlasts_a_full_disk(command, filling):
    filling("", range(1, 3))
    status, _, said = command(*TRAIN)
    assert (status, said.count("No space left")) == (0, 1)
    assert load_save(Path("out/run")).done == 5000


def test_a_run_that_ends_on_a_full_disk_is_kept_elsewhere(command, filling, tmp_path, temporary):
    filling(tmp_path / "out", range(2, 9))
    status, _, said = command(*TRAIN)
    (spare,) = temporary.iterdir()
    assert status == 1 and str(spare) in said
    assert (load_save(Path("out/run")).done, load_save(spare).done) == (2000, 5000)


def test_with_no_room_anywhere_it_says_how_to_resume(command, filling, temporary):
    filling("", range(2, 9))
    status, _, said = command(*TRAIN)
    assert status == 1 and f"--resume {Path('out/run')}" in said
    assert list(temporary.iterdir()) == []


def test_bench_says_how_many_replays_it_wrote(command, tmp_path):
    with full_disk(tmp_path / "out" / "greedy-10x10-seed3"):
        status, _, said = command("bench", "greedy", "--workers", 1, "--replays", "out")
    assert status == 1 and "after 3 replays" in said


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize("words", ["--help", "players", "export neat --to dot --out -"])
def test_output_that_cannot_be_written_is_one_line(words):
    command = [sys.executable, "-m", "snaketui", *words.split()]
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert ended.returncode == 1
    assert ended.stderr == "Error: The output cannot be written: No space left on device.\n"
