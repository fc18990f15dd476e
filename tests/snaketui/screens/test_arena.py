import re
import shutil

from players.game.setup import Setup
from players.learned.storage import SHIPPED
from players.roster.built_in import BUILT_IN
from tests.snaketui.driving import click_on, on, running, text_of, type_over, until
from tests.support import play_games


def on_arena(app):
    app.action_show("arena")


def idle(pilot):
    return lambda: "Space play" in text_of(pilot) and not pilot.app.screen._playing


async def test_the_table_is_the_benchmarks_and_leads_to_the_worst_game():
    games = play_games(BUILT_IN["greedy"].load(), Setup(), 1000)
    async with running(on_arena) as pilot:
        await pilot.press("a", "down", "x", "space")
        await until(pilot, f"1,000   {games['score'].mean():.2f}")
        await pilot.press("enter")
        director = pilot.app.game.director
        await until(pilot, lambda: director.ready and not director.session.running)
        line = director.session.timeline
        assert line.replay().score == games["score"].min()
        assert (line.complete, line.recorded - line.position) == (True, 12)


async def test_a_player_is_skipped_with_its_reason_and_a_run_can_be_cancelled():
    async with running(on_arena) as pilot:
        await pilot.press("c")
        await click_on(pilot, " size ")
        await type_over(pilot, "63x63")
        await pilot.press("enter", "a", *["down"] * 6, "x", "space")
        await until(pilot, "skipped: 63x63 has two odd sides")
        await until(pilot, idle(pilot))
        await pilot.press("up", "x", "space")
        await until(pilot, "playing")
        await pilot.press("space")
        await until(pilot, idle(pilot))
        await until(pilot, lambda: not pilot.app.screen._tournament._thread.is_alive())


async def test_the_arenas_board_is_only_lent_to_the_game_screen():
    async with running(on_arena) as pilot:
        await pilot.press("end", "b")
        director = pilot.app.game.director
        assert (director.name, director.setup) == ("qtable", Setup())
        await pilot.press("4", "1", "[", "]")
        assert (director.name, director.setup) == ("qtable", Setup.of("rabbit"))


async def test_two_players_race_on_one_seed():
    scores = [
        play_games(BUILT_IN[name].load(), Setup(), 1)["score"][0] for name in ("random", "greedy")
    ]
    async with running(on_arena) as pilot:
        await pilot.press("down", "r", "right", "enter", *["plus"] * 8)
        await until(pilot, f"greedy wins by {scores[1] - scores[0]} fruit")


async def test_a_race_waits_for_the_person_and_then_keeps_step():
    async with running(on_arena) as pilot:
        await pilot.press("down", "r", "enter")
        await until(pilot, "Steer to start")
        mine, rival = (session.timeline for session in pilot.app.screen.race.sessions)
        assert rival.position == 0
        await pilot.press("up", "space")
        assert 0 < mine.position <= rival.position


async def test_a_click_on_a_box_ticks_it_and_a_caveat_is_marked_and_explained():
    async with running(on(setup=Setup().changed(maze="arcade"))) as pilot:
        await pilot.press("4", "a")
        await click_on(pilot, "[ ] planner")
        await until(pilot, "[x] planner")
        assert text_of(pilot).count("[x]") == 1
        await pilot.press("space")
        await until(pilot, "guarantee")
        assert re.search(r"planner +!", text_of(pilot))


async def add(pilot, typed):
    await pilot.press("o", *typed, "enter")
    await until(pilot, lambda: "Add a save" not in text_of(pilot))


async def test_each_added_file_has_one_row_and_is_read_when_it_plays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").mkdir()
    for name in ("a/my.json", "my.json"):
        shutil.copy(SHIPPED / "qtable.json", name)
    async with running(on_arena, (120, 40)) as pilot:
        await pilot.press("a")
        for typed in ("a/my.json", "my.json", "./my.json", "greedy"):
            await add(pilot, typed)
        assert re.findall(r"\[x\] (\S+)", text_of(pilot)) == ["greedy", "my", "my.json"]
        assert "] random" in text_of(pilot)
        (tmp_path / "my.json").unlink()
        await pilot.press("space")
        await until(pilot, lambda: re.search(r"my +1,000", text_of(pilot)))
        await until(pilot, lambda: re.search(r"my\.json +my\.json: ", text_of(pilot)))


async def test_two_players_files_of_one_name_both_play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").mkdir()
    for name, words in (("a/my.py", "the first"), ("my.py", "the second")):
        fault = "a long fault " * 8 + words
        (tmp_path / name).write_text(f"def choose(view):\n    raise ValueError({fault!r})\n")
    async with running(on_arena) as pilot:
        await pilot.press("a")
        await add(pilot, "a/my.py")
        await add(pilot, "my.py")
        await pilot.press("space")
        await until(pilot, "second")  # which is past the end of a line
        await pilot.press("up")
        await until(pilot, "first")


async def test_results_stay_until_the_board_really_changes():
    async with running(on_arena) as pilot:
        await pilot.press("a", "x", "space")
        await until(pilot, "scores of 1,000 games")
        await until(pilot, idle(pilot))
        await pilot.press("c", "enter")
        await until(pilot, "Space play")
        assert "scores of 1,000 games" in text_of(pilot)
        await pilot.press("c", "right", "enter")
        await until(pilot, "plays every ticked player")
