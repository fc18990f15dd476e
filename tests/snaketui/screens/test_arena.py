import re

from players.game.setup import Setup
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
