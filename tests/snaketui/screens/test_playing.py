"""A person's game: how it begins and ends, and how hard it is to lose by accident."""

import json
from datetime import date

import pytest
from textual import events

from players.game.setup import Setup
from players.scripted.greedy import greedy_move
from snaketui.library.scores import HighScore, Scores
from snaketui.screens.dialogs import Confirm
from snaketui.screens.game.card import describe
from tests.snaketui.driving import click_on, footer_of, on, paused_at, running, text_of, until

ROOMY = Setup(width=30, height=20, wrap=True)  # a snake that runs straight on never dies here


def session_of(pilot):
    return pilot.app.game.director.session


async def crash_with(pilot, score):
    line = session_of(pilot).timeline
    while line.game.score < score:
        line.steer(greedy_move(line.game))
    await pilot.press(("up", "right", "down", "left")[line.game.heading])
    await until(pilot, "same seed")
    await until(pilot, lambda: pilot.app.game.query_one("EndCard").display)
    return line


async def test_the_welcome_gives_way_to_the_first_arrow_and_the_board_stays_put():
    async with running(on()) as pilot:
        board = pilot.app.game.query_one("PlayedBoard")
        before = board.region, board.frame
        assert all(words in text_of(pilot) for words in ("lab for the AI", "Watch a", "Race one"))
        await pilot.press("left")
        await until(pilot, "This game")
        assert "Race one" not in text_of(pilot)
        assert session_of(pilot).timeline.position > 0
        assert (board.region, board.frame) == before


async def test_the_welcome_the_footer_and_a_dialog_take_clicks():
    async with running(on()) as pilot:
        await click_on(pilot, "Race one")
        await click_on(pilot, "Enter start")
        await until(pilot, "qtable · 0")
        await click_on(pilot, "back")
        await click_on(pilot, "help")
        await click_on(pilot, "Steer up")
        assert "Steer up" in text_of(pilot)
        await pilot.click(offset=(0, 5))  # outside the window
        assert "Steer up" not in text_of(pilot)
        await click_on(pilot, "Watch a champion")
        assert (await paused_at(pilot, 1)).name == "neat"
        await click_on(pilot, "Arena")
        await until(pilot, "Moves/win")


async def test_the_card_gives_cause_score_and_rank_and_leaves_the_crash_in_view():
    async with running(on()) as pilot:
        line = await crash_with(pilot, 2)
        score, palette = line.game.score, pilot.app.game.query_one("EndCard").palette
        for words in ("Hit the wall", "New best!", f"{score} of 99 fruit", "look back", "✕"):
            assert words in text_of(pilot)
        assert pilot.app.game.query_one("EndCard").styles.border_top[1] == palette.gold
        await click_on(pilot, "play again")
        await until(pilot, "Steer to start")


@pytest.mark.parametrize(
    ("table", "entry", "words"),
    [
        ([], (5, 50), ("New best!", "The first for this board and speed.")),
        ([(3, 9)], (5, 50), ("New best!", "2 more than your old best.")),
        ([(5, 51)], (5, 50), ("New best!", "Ties your old best, 1 move faster.")),
        ([(5, 40)], (5, 50), ("2nd best", "Ties 1st place, 10 moves slower.")),
        ([(5, 50)], (5, 50), ("2nd best", "Ties 1st place, but later.")),
        ([(9, 1), (5, 60)], (5, 50), ("2nd best", "Ties 3rd place, 10 moves faster.")),
        ([(9, 1)] * 10, (5, 50), ("Not in the top 10", "4 short of your best.")),
    ],
)
def test_a_rank_says_what_decided_it(table, entry, words):
    scores = Scores()
    for each in table:
        scores.add(Setup(), "easy", HighScore(*each, "wall", 0, date(2027, 1, 1)))
    new = HighScore(*entry, "wall", 0, date(2027, 1, 2))
    assert describe(scores.placing(Setup(), "easy", new)) == words


@pytest.mark.parametrize("keys", ["n", "r", "b", "]", "tab down enter"])
async def test_no_key_ends_a_run_without_asking(keys):
    async with running(on(setup=ROOMY)) as pilot:
        await pilot.press("right")
        session = session_of(pilot)
        await pilot.press(*keys.split())
        assert isinstance(pilot.app.screen, Confirm)
        await pilot.press("n", "escape")
        assert session_of(pilot) is session and session.paused
        await pilot.press(*keys.split(), "y")
        await until(pilot, lambda: session_of(pilot) is not session)


async def test_another_screen_asks_before_its_player_takes_the_place_of_a_run():
    async with running(on(setup=ROOMY)) as pilot:
        await pilot.press("right", "4", "b")
        await until(pilot, "End it?")
        await pilot.press("y")
        assert (await paused_at(pilot, 1)).name == "random"


async def test_a_resize_or_a_lost_focus_pauses_and_steering_goes_on_after_a_count():
    async with running(on(setup=ROOMY)) as pilot:
        await pilot.press("right")
        await pilot.resize_terminal(90, 26)
        await until(pilot, "Paused")
        line = session_of(pilot).timeline
        moves = line.position
        await pilot.press("up")
        await until(pilot, lambda: line.position > moves)
        assert line.replay().moves[moves] == "U"
        pilot.app.post_message(events.AppBlur())
        await until(pilot, "Paused")


@pytest.mark.parametrize(("bell", "rings"), [("off", 0), ("end", 1), ("fruit", 2)])
async def test_the_bell_rings_as_it_is_set(bell, rings, monkeypatch):
    async with running(on()) as pilot:  # seed 1's first fruit lies straight ahead
        rung = []
        monkeypatch.setattr(pilot.app, "bell", lambda: rung.append(True))
        pilot.app.remember(bell=bell)
        await pilot.press("right")
        await until(pilot, "Hit the wall")
        assert (session_of(pilot).timeline.game.score, len(rung)) == (1, rings)


async def test_looking_back_keeps_play_again_and_the_speed_and_counts_no_new_game(home):
    async with running(on()) as pilot:
        director = pilot.app.game.director
        line = await crash_with(pilot, 1)
        await pilot.press("ctrl+s", ",", ",")
        await until(pilot, lambda: not line.over and "step" in footer_of(pilot))
        assert "play again" in footer_of(pilot)
        assert director.rate == 7
        await pilot.press("space")
        await until(pilot, lambda: line.over)
        (path,) = (home / "replays").iterdir()
        on(str(path))(pilot.app)
        await until(pilot, lambda: director.replay and director.ready)
        assert director.rate == 7
        await pilot.press("plus")
        assert director.rate == 8
        await until(pilot, "End of the replay")
        assert director.results.games == 1


async def test_a_second_try_from_before_the_crash_is_not_ranked():
    async with running(on()) as pilot:
        line = await crash_with(pilot, 1)
        await pilot.press(",")
        await until(pilot, lambda: not line.over)
        await pilot.press("t", ("up", "right", "down", "left")[line.game.heading])
        await until(pilot, "Not ranked")
        assert "best!" not in text_of(pilot)


async def test_watching_a_seed_again_is_not_a_new_game():
    async with running(on("greedy")) as pilot:
        for key in ("r", "n", "r"):
            director = await paused_at(pilot, 10**6)
            await pilot.press(key)
        assert director.results.games == 2


async def test_a_click_on_the_timeline_goes_to_that_move():
    async with running(on("greedy")) as pilot:
        line = (await paused_at(pilot, 40)).session.timeline
        await click_on(pilot, " moves 40")
        await until(pilot, "moves 0 of 40")
        assert line.position == 0


async def test_messages_stay_off_a_moving_board():
    async with running(on(setup=Setup(wrap=True))) as pilot:
        await pilot.press("right")
        for number in range(4):
            pilot.app.complain(f"trouble {number} " * 20)
        await until(pilot, lambda: "trouble" in text_of(pilot))
        assert "trouble" not in "".join(text_of(pilot).splitlines()[2:])


async def test_each_board_has_its_own_high_scores_and_a_maze_is_remembered(home):
    maze = Setup().changed(maze="pillars")
    async with running(on()) as pilot:
        await crash_with(pilot, 1)
        pilot.app.game.director.choose_board(maze)
        pilot.app.game.start(None, 1)
        await until(pilot, "None yet")
        await crash_with(pilot, 1)
    assert len(json.loads((home / "scores.json").read_text())["tables"]) == 2
    async with running() as pilot:
        assert pilot.app.game.director.setup == maze
        assert "▸" not in text_of(pilot) and "moves" in text_of(pilot)


async def test_the_screen_says_who_does_not_suit_the_board_and_who_has_no_guarantee():
    async with running(on("planner", Setup().changed(maze="arcade"))) as pilot:
        await until(pilot, "guarantee")
        await pilot.press("tab")
        await until(pilot, "✕ Its cycle")
