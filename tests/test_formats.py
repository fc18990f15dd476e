"""Files as each release wrote them. They are never made again: later releases must open them."""

import shutil
from datetime import date
from pathlib import Path

import pytest

from players.game.setup import Setup
from players.learned.kinds import player_of, trainer_for
from players.learned.run import Job, TrainingRun
from players.learned.storage import load_save, open_file
from players.playback.timeline import Timeline
from snaketui.library.preferences import Preferences
from snaketui.library.scores import HighScore, Scores
from snaketui.library.store import Store
from tests.support import play_games, trained

VERSION_1 = Path(__file__).parent / "formats" / "1"
SCORES = {"neat": [3, 1, 3, 0, 0], "dqn": [11, 9, 12, 9, 14], "qtable": [7, 11, 10, 9, 1]}
SAVES = {
    **{f"1/{kind}-{form}": SCORES[kind] for kind in SCORES for form in ("champion", "checkpoint")},
    "2/qtable-maze-checkpoint": [5, 3, 4, 1, 2],
    "2/dqn-checkpoint": [22, 33, 25, 35, 20],
    "2/ppo-checkpoint": [5, 4, 4, 6, 6],
    "2/imported": [19, 26, 18, 15, 19],
}


def test_a_replay_that_changed_hands_plays_to_its_end():
    replay = open_file(VERSION_1 / "replay.json")
    line = Timeline.of_replay(replay)
    line.advance(10**6)
    assert line.replay() == replay
    assert [hand.player for hand in line.hands] == ["greedy", "human", "greedy"]


def test_a_replay_in_a_wrapping_maze_plays_to_its_end():
    replay = open_file(VERSION_1.parent / "2" / "replay.json")
    line = Timeline.of_replay(replay)
    line.advance(10**6)
    assert line.replay() == replay
    assert (str(replay.setup), replay.outcome) == ("classic hall 6x4 wrapping", "won")


@pytest.mark.parametrize("name", SAVES)
def test_a_save_plays_as_it_did(name):
    save = load_save(VERSION_1.parent / f"{name}.json")
    assert play_games(player_of(save), save.setup, 5)["score"].tolist() == SAVES[name]


@pytest.mark.parametrize("name", [name for name in SAVES if name.endswith("checkpoint")])
def test_a_checkpoint_resumes(tmp_path, name):
    save = load_save(VERSION_1.parent / f"{name}.json")
    job = Job(save.plan, tmp_path / "on", 2 * save.done, resumed=save)
    with TrainingRun(job) as run:
        run.start(job.trainer())
        while not run.finished:
            run.advance()
        run.save()
    later = load_save(job.path)
    assert (later.done, later.history[: len(save.history)]) == (2 * save.done, save.history)


def test_a_released_dqn_goes_on_to_the_weights_that_the_release_reaches():
    save = load_save(VERSION_1 / "dqn-checkpoint.json")
    later = trained(trainer_for(save.plan, save), 1200).save(1200)
    assert later.champion.output[0].weights == [-0.5701979, -0.42754585, -0.40872812, -2.0700183]
    assert (later.version, later.settings.hidden) == (2, (4,))


def test_scores_and_settings_open(home):
    shutil.copytree(VERSION_1, home)
    scores, chosen = (
        Store(*each, pytest.fail).contents
        for each in [("scores", Scores), ("settings", Preferences)]
    )
    assert scores.table(Setup(), "normal") == [HighScore(12, 130, "body", 7, date(2027, 1, 2))]
    assert (str(chosen.setup), chosen.play_speed, chosen.theme) == ("rabbit 12x9", "fast", "light")
