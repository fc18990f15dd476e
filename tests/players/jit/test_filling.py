import os
import sys
from pathlib import Path

import psutil
import pytest

from players.jit.filling import fill_cache
from players.roster.contender import Contender
from players.roster.lookup import all_built_in
from players.roster.precompiling import compile_hand_written, compile_learners


def note_priority():
    with Path(os.environ["NOTES"]).open("a") as notes:
        print(os.sched_getscheduler(0) == os.SCHED_IDLE and psutil.Process().nice(), file=notes)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the cache cannot be moved aside")
def test_the_cache_is_filled_at_the_lowest_priority_and_once_for_each_setting(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("NOTES", str(notes := tmp_path / "notes"))

    def priorities_after_launch():
        assert fill_cache("tests.players.jit.test_filling:note_priority").has_ended(within=60)
        return notes.read_text().split()

    assert priorities_after_launch() == priorities_after_launch() == ["19"]
    monkeypatch.setenv("NUMBA_OPT", "1")
    assert priorities_after_launch() == ["19", "19"]


def test_every_player_is_compiled(monkeypatch):
    loaded, load = set(), Contender.load
    monkeypatch.setattr(Contender, "load", lambda self: loaded.add(self.name) or load(self))
    compile_learners()
    compile_hand_written()
    assert loaded > {contender.name for contender in all_built_in()}
