import re

import pytest

from players.game.setup import Setup
from players.learned.kinds import KINDS
from players.learned.planning import make_plan
from players.learned.run import Job, TrainingRun
from players.learned.storage import load_save
from snaketui.app import SnakeApp
from snaketui.runtime.training import Stage
from snaketui.screens.dialogs import Confirm
from tests.snaketui.driving import on, running, text_of, type_over, until
from tests.support import full_disk


def on_train(app):
    app.action_show("train")


async def fill_in(pilot, kind, **typed):
    for _ in range(KINDS.index(kind)):
        await pilot.press("right")
        await pilot.pause()
    form = pilot.app.screen.query_one("Form")
    for key, text in typed.items():
        form.go_to(key)
        await pilot.pause()
        await type_over(pilot, text)


async def started(pilot):
    await pilot.press("space")
    training = pilot.app.training
    await until(pilot, lambda: training.progress is not None and training.progress.done > 0)
    return training


async def test_an_error_shows_beside_its_field_and_nothing_starts():
    async with running(on_train) as pilot:
        await fill_in(pilot, "neat", population="lots")
        await pilot.press("space")
        (line,) = [line for line in text_of(pilot).splitlines() if "✕" in line]
        assert "population" in line and "must be a whole number" in line
        assert pilot.app.training is None


@pytest.mark.parametrize(("typed", "steps"), [("1M", 10**6), ("50k", 50_000), ("2,500", 2500)])
async def test_the_budget_is_typed_as_the_command_takes_it(typed, steps):
    async with running(on_train) as pilot:
        await fill_in(pilot, "dqn", budget=typed)
        assert pilot.app.screen.query_one("PlanForm").job().budget == steps


def planned_board(pilot):
    return pilot.app.screen.query_one("PlanForm").job().plan.setup


async def test_each_learner_brings_its_board_until_one_is_typed():
    async with running(on_train) as pilot:
        await fill_in(pilot, "dqn")
        assert planned_board(pilot) == Setup.of("rabbit")
        await fill_in(pilot, "neat", size="12x8")
        await pilot.press("escape", "right")
        await until(pilot, "from sight alone")
        assert planned_board(pilot) == Setup.of("rabbit").changed(size="12x8")


async def test_the_form_offers_the_board_that_a_player_is_watched_on():
    board = Setup().changed(maze="pond", wrap=True)
    async with running(on("greedy", board)) as pilot:
        await pilot.press("2")
        await until(pilot, "pond")
        await fill_in(pilot, "ppo")
        assert planned_board(pilot) == board
        await fill_in(pilot, "neat", size="6x6")
        await pilot.press("escape", "1", "2")
        await until(pilot, "New run")
        assert planned_board(pilot).size == "6x6"


@pytest.mark.parametrize(
    ("kind", "typed", "words"),
    [
        ("neat", {"budget": "3", "population": "20"}, ["validation", "Species", "Wins"]),
        ("dqn", {"budget": "6000"}, ["Loss", "Epsilon"]),
        ("qtable", {"budget": "20000"}, ["Loss", "c charts"]),
    ],
)
async def test_a_run_in_the_app_is_the_run_without_it(tmp_path, kind, typed, words):
    async with running(on_train) as pilot:
        await fill_in(pilot, kind, seed="5", **typed)
        training = await started(pilot)
        await until(pilot, "Finished")
        await until(pilot, "best so far")
        assert all(word in text_of(pilot) for word in [*words, "How training games end"])
        await pilot.press("b")
        await until(pilot, "Inputs")
        assert pilot.app.game.director.name == training.job.path.stem
    settings = {key: value for key, value in typed.items() if key != "budget"}
    job = Job(make_plan(kind, {"seed": 5, **settings}), tmp_path / "alone", int(typed["budget"]))
    with TrainingRun(job) as run:
        run.start(job.trainer())
        while not run.finished:
            run.advance()
        run.save()
    alone, in_app = load_save(job.path), load_save(training.job.path)
    alone.seconds = in_app.seconds
    assert alone == in_app


async def test_pause_crawl_learning_rate_stop_and_resume():
    async with running(on_train) as pilot:
        await fill_in(pilot, "dqn", budget="100000000")
        training = await started(pilot)
        await pilot.press("m")
        await until(pilot, "Q-value")
        await pilot.press("space")
        await until(pilot, lambda: "Paused" in text_of(pilot) and training.saved)
        done, rate = training.progress.done, training.learning_rate
        await pilot.press(".", "]", "x")
        await until(pilot, "Stopped")
        save = load_save(training.job.path)
        (change,) = save.changes
        assert (save.done, change.at) == (done + 1, done + 1)
        assert change.value > rate
        await pilot.press("n")
        await until(pilot, "dqn+")
        await pilot.press("r", "enter")
        await until(
            pilot, lambda: pilot.app.training is not training and pilot.app.training.progress
        )
        assert pilot.app.training.progress.done >= save.done
        assert pilot.app.training.learning_rate == change.value


async def test_training_goes_on_and_shows_on_other_screens_and_q_asks():
    async with running(on_train) as pilot:
        await fill_in(pilot, "qtable", budget="100000000000")
        training = await started(pilot)
        for key in "134":
            await pilot.press(key)
            done = training.progress.done
            await until(pilot, lambda done=done: training.progress.done > done)
            assert "Q-table" in text_of(pilot).splitlines()[0]
        await pilot.press("q")
        assert isinstance(pilot.app.screen, Confirm)
    assert training.stage is Stage.STOPPED
    assert load_save(training.job.path).done == training.progress.done


async def test_on_a_full_disk_a_run_waits_in_memory_and_quitting_asks():
    async with running(on_train, (200, 60)) as pilot:
        await fill_in(pilot, "qtable", budget="100000000000")
        training = await started(pilot)
        with full_disk():
            await pilot.press("ctrl+s", "ctrl+s")
            await until(pilot, "Q-table not saved")
            assert len(pilot.app._notifications) == 1
            assert load_save(training.job.path).checkpoint
            await pilot.press("ctrl+q")
            await until(pilot, "cannot be saved")
            await pilot.press("n", "x")
            await until(pilot, "Lose what")
            await pilot.press("n")
            await until(pilot, "Not saved")
        await until(pilot, "Stopped")
    assert load_save(training.job.path).done == training.progress.done


async def test_a_run_that_cannot_be_saved_at_the_end_goes_to_the_temporary_folder(home, temporary):
    with full_disk(home):
        async with running(on_train) as pilot:
            await fill_in(pilot, "qtable", budget="5000")
            await started(pilot)
            await until(pilot, "Not saved")
            await pilot.press("ctrl+q", "ctrl+q")
            (farewell,) = pilot.app.wind_up()
    (spare,) = temporary.iterdir()
    assert pilot.app.return_code == 1
    assert str(spare) in farewell and load_save(spare).done == 5000


async def test_an_error_in_the_worker_is_a_notification(monkeypatch):
    async with running(on_train, (200, 60)) as pilot:
        await fill_in(pilot, "qtable", budget="100000000000")
        training = await started(pilot)
        monkeypatch.setattr(TrainingRun, "advance", lambda _: 1 / 0)
        await until(pilot, "ZeroDivisionError")
        await until(pilot, "Failed")
    assert load_save(training.job.path).checkpoint


async def test_the_champion_is_drawn_and_a_finished_run_opens_with_its_species():
    async with running(on_train, (120, 40)) as pilot:
        await fill_in(pilot, "neat", budget="4", population="20")
        training = await started(pilot)
        await until(pilot, "Finished")
        generation = training.champion.champion.generation
        await until(pilot, f"Champion of generation {generation}")
        assert "rating ■" in text_of(pilot)
        await pilot.press("v")
        await until(pilot, "One network")
        await pilot.press("s")
        await until(pilot, "born in")


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 40)])
async def test_every_chart_has_room_for_its_figures_and_a_key_shows_the_rest(size):
    async with running(on_train, size) as pilot:
        await fill_in(pilot, "neat", budget="3", population="20")
        await started(pilot)
        await until(pilot, "c charts")
        await until(pilot, "Finished")
        seen = ""
        for _ in range(3):
            seen += text_of(pilot)
            await pilot.press("c")
            await pilot.pause()
    for figure in (r"\d alive", r"% of games won \d", r"hidden nodes \d", r"stalled \d+%"):
        assert re.search(figure, seen)


async def test_moves_to_win_are_charted_beside_the_planner_s():
    async with running(on_train, (120, 36)) as pilot:
        await fill_in(pilot, "ppo", size="4x4", budget="600000")
        await started(pilot)
        await until(pilot, "% of games won")
        await until(pilot, "◆ planner")


async def test_a_run_takes_a_maze_and_wrap_and_the_saves_screen_names_them():
    async with running(on_train, (100, 30)) as pilot:
        await pilot.press(*["down"] * 4, "right", "down", "right", *["up"] * 5)
        await fill_in(pilot, "qtable", budget="2000")
        training = await started(pilot)
        await until(pilot, "Finished")
        assert training.job.plan.setup == Setup().changed(maze="pillars", wrap=True)
        await pilot.press("3")
        await until(pilot, "qtable+  classic pillars 14x10 wrapping")


@pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=["small", "large"])
def test_looks(snap_compare, monkeypatch, size):
    monkeypatch.setattr("snaketui.screens.train.plan_form.all_cores", lambda: 4)
    monkeypatch.setattr("players.game.maze_folders._NSNAKE_FOLDERS", ())
    assert snap_compare(SnakeApp(on_train), press=["down"], terminal_size=size)
