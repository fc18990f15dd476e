import json
import re

import pytest

from players.game.grid import DOWN, LEFT, RIGHT, UP
from players.game.replay import PERSON
from players.game.setup import Setup
from players.learned.storage import SHIPPED
from players.scripted.greedy import greedy_move
from snaketui.screens.dialogs import Confirm
from tests.snaketui.driving import click_on, on, paused_at, running, text_of, type_over, until

SIZES = [(80, 24), (200, 60)]


async def eat_then_crash(pilot):
    """Steer at the fruit between beats, so that the test does not race the clock."""
    director = pilot.app.game.director
    line = director.session.timeline
    while line.game.score < 2:
        line.steer(greedy_move(line.game))
    await pilot.press(("up", "right", "down", "left")[line.game.heading])
    await until(pilot, "Hit the wall")
    return line


@pytest.mark.parametrize("keys", ["up right down left", "w d s a", "k l j h", "W D S A"])
async def test_each_set_of_keys_steers_and_the_first_starts_the_game(keys, monkeypatch):
    async with running(on()) as pilot:
        asked = []
        assert "Steer to start" in text_of(pilot)
        monkeypatch.setattr(pilot.app.game.director.session, "steer", asked.append)
        await pilot.press(*keys.split())
        assert asked == [UP, RIGHT, DOWN, LEFT]


async def test_the_end_names_its_cause_and_the_high_score_is_there_next_time(home):
    async with running(on()) as pilot:
        score = (await eat_then_crash(pilot)).game.score
        assert "new best" in text_of(pilot)
        await pilot.press("enter")
        await until(pilot, "Steer to start")
    async with running(on()) as pilot:
        assert f" 1 {score:>4}" in text_of(pilot)
        await pilot.press("plus")
        await until(pilot, "None yet")
    assert list(json.loads((home / "scores.json").read_text())["tables"]) == [
        "classic 10x10 normal"
    ]


async def test_a_game_that_a_player_helped_with_sets_no_high_score(home):
    async with running(on("greedy")) as pilot:
        director = await paused_at(pilot, 30)
        await pilot.press("t")
        assert director.session.timeline.mover == PERSON
        await pilot.press("t", "space", "t")
        assert (await eat_then_crash(pilot)).game.score > 0
    assert not (home / "scores.json").exists()


async def test_rules_size_speed_and_theme_are_remembered():
    async with running() as pilot:
        await pilot.press("c", "right")
        await click_on(pilot, " size ")
        await type_over(pilot, "7x7")
        await until(pilot, "need a width")
        await type_over(pilot, "12x9")
        await click_on(pilot, " speed  ")
        await pilot.press("right", "enter", "ctrl+t")
    async with running() as pilot:
        assert "rabbit 12x9" in text_of(pilot)
        assert "fast" in text_of(pilot)
        assert pilot.app.theme == "light"


async def test_stepping_home_and_end_move_through_a_watched_game():
    async with running(on("greedy")) as pilot:
        line = (await paused_at(pilot, 10)).session.timeline
        for key, move in [(".", 11), (",", 10), (",", 9), ("home", 0), ("end", 11)]:
            await pilot.press(key)
            await until(pilot, lambda move=move: line.position == move)
        await pilot.press("end")
        await until(pilot, lambda: line.over)
        await pilot.press(",")
        await until(pilot, "Every move is fatal")
        assert "games 1 " in text_of(pilot)


async def test_another_player_gets_the_same_seed_and_n_a_new_one():
    async with running(on("greedy", seed=7)) as pilot:
        await paused_at(pilot, 3)
        await pilot.press("]")
        director = await paused_at(pilot, 3)
        assert (director.name, director.seed) == ("bfs", 7)
        assert "tiles searched" in text_of(pilot)
        await pilot.press("n")
        assert director.seed == 8


async def test_the_picker_says_how_each_plays_and_gives_the_focus_back():
    async with running() as pilot:
        await pilot.press("tab")
        await until(pilot, "The safe move that ends nearest the fruit")
        await pilot.press("down", "down", "enter")
        assert (await paused_at(pilot, 1)).name == "greedy"
        assert type(pilot.app.focused).__name__ == "PlayedBoard"


async def test_turbo_plays_game_after_game():
    async with running(on("greedy")) as pilot:
        director = await paused_at(pilot, 0)
        await pilot.press(*["plus"] * 8, "space")
        await until(pilot, lambda: director.results.games > 50)
        assert "turbo" in text_of(pilot)


async def test_a_player_that_cannot_play_the_board_says_why():
    async with running(on("tour", Setup("classic", 9, 9))) as pilot:
        assert "two odd sides" in " ".join(text_of(pilot).split())
        await pilot.press("space", ".", "t", "r", "end")
        assert pilot.app.game.director.session.timeline.position == 0


async def test_a_board_that_cannot_fit_pauses_and_says_what_it_needs():
    async with running(on("greedy", Setup("classic", 64, 64))) as pilot:
        director = pilot.app.game.director
        await until(pilot, lambda: director.ready)
        assert "66x36" in text_of(pilot)
        await pilot.pause(0.3)
        assert director.session.timeline.position == 0
        await pilot.resize_terminal(66, 36)
        await until(pilot, lambda: director.session.timeline.position > 2)


async def test_a_saved_replay_plays_back_to_the_same_end(home):
    async with running(on("bfs")) as pilot:
        played = (await paused_at(pilot, 10**6)).session.timeline
        await pilot.press("ctrl+s", "ctrl+s")
    first, second = sorted((home / "replays").iterdir())
    assert first.read_bytes() == second.read_bytes()
    async with running(on(str(first))) as pilot:
        again = (await paused_at(pilot, 10**6)).session.timeline
        assert again.replay() == played.replay()
        assert "Replay: bfs" in text_of(pilot)


async def test_q_asks_only_while_a_persons_game_is_on():
    async with running(on(setup=Setup("classic", 40, 20))) as pilot:
        await pilot.press("right", "q")
        assert isinstance(pilot.app.screen, Confirm)
        await pilot.press("n")
        await until(pilot, "Paused")
        await pilot.press("r", "y", "q")
        assert pilot.app.return_code == 0


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("champion", sorted(path.stem for path in SHIPPED.iterdir()))
async def test_a_champion_shows_every_input_and_follows_a_rewind(champion, size):
    async with running(on(champion), size) as pilot:
        director = await paused_at(pilot, 20)
        inputs = director.contender.save.sense_set.inputs
        labels = {each.label.partition("-")[0] for each in inputs if each.group != "window"}
        if director.contender.save.sense_set.sparse:  # thousands of inputs, shown as a picture
            labels = {"What it sees"}
        await until(pilot, lambda: all(label in text_of(pilot) for label in labels))
        before = text_of(pilot)
        assert all(word in before for word in ("left", "ahead", "right", "Why this move"))
        await paused_at(pilot, 60)
        assert text_of(pilot) != before
        await paused_at(pilot, 20)
        assert without_timeline(text_of(pilot)) == without_timeline(before)


def without_timeline(text):
    return [line for line in text.splitlines() if not re.search(r"moves \d", line)]


async def test_the_app_lives_on_when_a_users_player_fails_or_hangs(tmp_path):
    path = tmp_path / "[b]mine.py"
    path.write_text("def choose(view):\n    raise ValueError('[red]\\x1b[2Jno')")
    async with running(on(str(path)), (200, 60)) as pilot:
        await until(pilot, r"line 2: ValueError: [red]\x1b[2Jno")
        path.write_text("def choose(view):\n    while True: pass")
        await pilot.press("r")
        await pilot.pause(0.3)
        await pilot.press("?")
        await until(pilot, "Everywhere")


async def test_r_runs_a_helper_as_it_is_on_disk(tmp_path):
    (tmp_path / "way.py").write_text("WAY = 'left'")
    (path := tmp_path / "mine.py").write_text("import way\ndef choose(view): return way.WAY")
    async with running(on(str(path))) as pilot:

        def moves():
            return pilot.app.game.director.session.timeline.replay().moves

        await until(pilot, lambda: moves().startswith("L"))
        (tmp_path / "way.py").write_text("WAY = 'down'")
        await pilot.press("r")
        await until(pilot, lambda: moves().startswith("D"))


async def test_damaged_scores_are_reported_and_kept(home):
    home.mkdir()
    (home / "scores.json").write_text("{oops")
    async with running(on(), (200, 60)) as pilot:
        await until(pilot, "damaged")
        await eat_then_crash(pilot)
    assert (home / "scores-damaged-1.json").read_text() == "{oops"
    assert json.loads((home / "scores.json").read_text())["tables"]


@pytest.mark.parametrize("size", [(1, 1), (12, 5), (40, 12), (60, 30), (300, 20), (90, 100)])
async def test_no_terminal_is_too_odd(size):
    async with running(on("qtable")) as pilot:
        line = (await paused_at(pilot, 9)).session.timeline
        await pilot.resize_terminal(*size)
        await pilot.press("v", "tab", "escape", "?", "escape", "2", "3", "4", "1")
        assert line.position == 9


async def test_nothing_keeps_the_colours_of_the_last_theme():
    async with running(on()) as pilot:
        await pilot.press("ctrl+t")
        await until(pilot, "Steer to start")
        switched = pilot.app.export_screenshot()
    async with running(on()) as pilot:
        await until(pilot, "Steer to start")
        started = pilot.app.export_screenshot()
    assert set(re.findall("#[0-9a-f]{6}", switched)) == set(re.findall("#[0-9a-f]{6}", started))
