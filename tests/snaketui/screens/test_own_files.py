"""The app with a user's own Python files."""

import pytest

from players import api
from players.roster.contender import Contender
from players.system.home import saves_folder
from snaketui.runtime.training import Stage
from snaketui.screens.dialogs import Confirm
from tests.snaketui.driving import on, paused_at, running, text_of, until
from tests.snaketui.screens.test_train import fill_in, on_train, started

SENSES = """
def senses(view):
    return {"near the top": view.body[0][1] < 3, "[b]odd": view.body[0][0] % 2}
"""
THINKER = """
def choose(view):
    print("looking at", view.moves, "\\x1b[2J")
    return {
        "move": "right",
        "scores": {"right": 1 / (3 - view.moves), "left": float("-inf")},
        "inputs": {"how far": 1234.5 * view.moves},
        "route": [view.body[0], (view.body[0][0] + 1, view.body[0][1])],
        "note": f"note {view.moves}",
    }
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "my own.py").write_text(SENSES)
    return path


async def test_a_file_shows_its_thinking_its_prints_and_its_traceback(file):
    file.write_text(THINKER)
    async with running(on(str(file)), (120, 40)) as pilot:
        await until(pilot, "ZeroDivisionError")
        await until(pilot, "Traceback")
        assert r"looking at 3 \x1b[2J" in text_of(pilot)
        assert "with seed 1" in pilot.app.game.director.fault
        await paused_at(pilot, 1)
        await until(pilot, "note 1")
        assert all(words in text_of(pilot) for words in ("how far", "route", "▸right"))


async def test_a_save_runs_its_senses_only_once_the_user_has_agreed(file, tmp_path):
    api.write(save := saves_folder() / "run.json", api.train("qtable", steps=100, senses=file))
    file.write_text(f"{SENSES}open({str(ran := tmp_path / 'ran')!r}, 'w')")
    async with running(on(str(save)), (120, 40)) as pilot:
        await until(pilot, "Run this code?")
        assert any(file.name in str(each.render()) for each in pilot.app.screen.query("Static"))
        await pilot.press("n")
        pilot.app.open_file(save)
        await until(pilot, "near the top")
        assert "yes" in text_of(pilot)
        pilot.app.resume_training(save, api.load(save))
        await until(pilot, lambda: isinstance(pilot.app.screen, Confirm))
        await pilot.press("n")
        assert not ran.exists()
        pilot.app.action_show("game")
        await pilot.press("tab")
        picker = pilot.app.screen.query_one("Picker")
        picker.point_at(next(pick for pick in picker.picks if pick.name == "run"))
        await pilot.press("enter")
        await until(pilot, "Run this code?")
        await pilot.press("y")
        await until(pilot, lambda: pilot.app.game.director.session.timeline.position > 0)
        await until(pilot, "[b]odd")


async def test_the_viewer_studies_a_network_on_the_senses_that_were_named(file, tmp_path):
    small = {"population": 4, "validation_games": 1, "generations": 1, "workers": 1}
    champion = Contender.champion("mine", api.train("neat", senses=file, **small))
    async with running(lambda app: app.put_on(champion.with_senses(file)), (120, 40)) as pilot:
        await paused_at(pilot, 1)
        await until(pilot, "near the top")
        await pilot.press("i")
        await until(pilot, lambda: pilot.app.screen.query("NetworkPane"))
        await until(pilot, lambda: pilot.app.screen.query_one("NetworkPane").subject.study)
        assert "[b]odd" in text_of(pilot)


async def test_the_form_takes_files_and_a_stuck_one_freezes_nothing(file, tmp_path):
    stick = tmp_path / "stick"
    reward = f"def reward(*_):\n    while os.path.exists({str(stick)!r}): stuck()\n    return 0"
    file.write_text(f"import os\nstuck = lambda: open({str(stick)!r}, 'w').write('x')\n{reward}")
    async with running(on_train) as pilot:
        await fill_in(pilot, "qtable", budget="1000000000", reward=str(file))
        training = await started(pilot)
        assert training.job.plan.code.reward == file
        stick.touch()
        await until(pilot, lambda: stick.read_text() == "x")
        training.stop()
        await until(pilot, "with no answer")
        await until(pilot, lambda: training.stage is Stage.FAILED)
        assert api.load(training.job.path).reward == str(file)


async def test_the_arena_plays_a_champion_once_its_senses_are_allowed(file):
    api.write(saves_folder() / "run.json", api.train("qtable", steps=100, senses=file))
    async with running(lambda app: app.action_show("arena"), (120, 40)) as pilot:
        await pilot.press("a", "end", "x")
        await until(pilot, "Run this code?")
        await pilot.press("n", "space")
        await until(pilot, "skipped: its senses are your code")
        await pilot.press("x", "x")
        await until(pilot, "Run this code?")
        await pilot.press("y", "space")
        await until(pilot, "(seed ")
        assert pilot.app.screen.query_one("Standings").item.summary.games
