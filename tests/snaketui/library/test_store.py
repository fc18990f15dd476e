import json
import shutil
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from players.game.setup import Setup
from snaketui.library.preferences import Preferences
from snaketui.library.scores import HighScore, Scores
from snaketui.library.store import Store
from tests.snaketui.driving import running, text_of
from tests.support import damaged_copies, full_disk
from tests.test_formats import VERSION_1

BEST = HighScore(99, 900, "won", 1, date(2027, 1, 3))
STORES = {
    "scores": (Scores, lambda scores: scores.add(Setup(), "slow", BEST)),
    "settings": (Preferences, lambda preferences: setattr(preferences, "overlay", False)),
}


def damaged_files(kind):
    good = (VERSION_1 / f"{kind}.json").read_bytes()
    edited = damaged_copies(json.loads(good)).map(lambda value: json.dumps(value).encode())
    cuts = st.integers(0, len(good))
    spliced = st.builds(
        lambda at, junk: good[:at] + junk + good[at + 1 :], cuts, st.binary(max_size=2)
    )
    return edited | spliced | cuts.map(lambda at: good[:at])


@pytest.mark.parametrize("kind", STORES)
@settings(max_examples=150)
@given(st.data())
def test_a_damaged_file_loads_or_is_reported_and_kept(home, kind, data):
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    (home / f"{kind}.json").write_bytes(damaged := data.draw(damaged_files(kind)))
    (shape, change), complaints = STORES[kind], []
    store = Store(kind, shape, complaints.append)
    store.update(change)
    if complaints:
        assert f"{kind}.json" in complaints[0]
        assert damaged in [path.read_bytes() for path in home.iterdir()]
    if not any("newer snaketui" in complaint for complaint in complaints):
        assert Store(kind, shape, pytest.fail).contents == store.contents != shape()


@pytest.mark.parametrize("size", [(80, 24), (200, 60)])
async def test_the_most_extreme_scores_that_load_can_be_shown(home, size):
    most = {"score": 2**62, "moves": 2**62, "outcome": "[b]\x1b", "seed": 0, "day": "9999-12-31"}
    table = [{**most, "score": 0}, *[most] * 50]
    home.mkdir()
    scores = {"kind": "scores", "version": 1, "tables": {"classic 10x10 normal": table}}
    (home / "scores.json").write_text(json.dumps(scores))
    async with running(size=size) as pilot:
        assert "46116860" in text_of(pilot)


def test_two_copies_of_the_app_keep_each_others_scores():
    first, second = Store("scores", Scores, pytest.fail), Store("scores", Scores, pytest.fail)
    first.update(lambda scores: scores.add(Setup(), "slow", BEST))
    second.update(lambda scores: scores.add(Setup(), "fast", BEST))
    assert len(Store("scores", Scores, pytest.fail).contents.tables) == 2


@pytest.mark.parametrize("earlier", [0, 1])
def test_scores_that_met_a_full_disk_are_written_later_once_each(earlier):
    complaints = []
    store = Store("scores", Scores, complaints.append)
    add = STORES["scores"][1]
    for _ in range(earlier):
        store.update(add)
    with full_disk():
        store.update(add)
        store.update(add)
    store.flush()
    assert "No space left" in complaints[0]
    assert Store("scores", Scores).contents.table(Setup(), "slow") == [BEST] * (earlier + 2)
