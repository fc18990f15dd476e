import json
import shutil

import pytest

from players.learned.storage import SHIPPED
from snaketui.app import SnakeApp
from tests.players.playback.test_timeline import EXAMPLE
from tests.snaketui.driving import running, text_of, type_over, until
from tests.support import ESCAPE, SHOWN_ESCAPE


def on_saves(app):
    app.action_show("saves")


@pytest.fixture
def saves(home):
    folder = home / "saves"
    folder.mkdir(parents=True)
    shutil.copy(SHIPPED / "qtable.json", folder / "mine.json")
    return folder


async def test_files_are_listed_with_their_facts_or_their_fault(saves):
    (saves / f"[bold]x{ESCAPE}31m.json").write_text('{"kind": "neat", "version": 9}')
    (saves / "game.json").write_text(json.dumps(EXAMPLE))
    async with running(on_saves) as pilot:
        await until(pilot, lambda: "…  " not in text_of(pilot))
        rows = {line[1:].split()[0]: line for line in text_of(pilot).splitlines() if line.strip()}
        assert "damaged  a newer snaketui" in rows[f"[bold]x{SHOWN_ESCAPE}31m"]
        assert rows["game"].split()[-8:-4] == ["replay", "classic", "10x10", "1"]
        assert "rabbit 24x14" in rows["mine"]
        assert "shipped" in rows["qtable"]


async def test_renaming_never_takes_a_name_that_is_in_use(saves):
    async with running(on_saves) as pilot:
        await pilot.press("n")
        for name, refusal in [("greedy", "already"), ("../out", "no dot"), ("dqn", "already")]:
            await type_over(pilot, name)
            await pilot.press("enter")
            await until(pilot, refusal)
        await type_over(pilot, "better")
        await pilot.press("enter")
        await until(pilot, "better")
    assert [path.name for path in saves.iterdir()] == ["better.json"]


async def test_deleting_asks_first_and_spares_shipped_saves(saves):
    async with running(on_saves) as pilot:
        await pilot.press("x", "n")
        assert (saves / "mine.json").exists()
        await pilot.press("x", "y")
        await until(pilot, lambda: not (saves / "mine.json").exists())
        await pilot.press("x")
        await until(pilot, "read-only")


async def test_search_then_watch_then_back(saves):
    async with running(on_saves) as pilot:
        await pilot.press("/", *"basel", "enter")
        await until(pilot, "1 file")
        await pilot.press("b")
        await until(pilot, "Q-value")
        assert pilot.app.game.director.name == "dqn-baseline"
        await pilot.press("escape")
        await until(pilot, "1 file")


async def test_enter_looks_inside_and_a_champion_alone_cannot_be_resumed(saves):
    async with running(on_saves, (200, 60)) as pilot:
        await pilot.press("r")
        await until(pilot, "checkpoint to")
        await pilot.press("enter")
        await until(pilot, lambda: type(pilot.app.screen).__name__ == "ViewerScreen")


async def test_resuming_a_replay_says_what_can_be_resumed(home):
    (home / "replays").mkdir(parents=True)
    (home / "replays" / "game.json").write_text(json.dumps(EXAMPLE))
    async with running(on_saves) as pilot:
        await pilot.press("r")
        await until(pilot, "game is a replay, with no checkpoint")


async def test_a_typed_path_opens(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a b").write_text(json.dumps(EXAMPLE))
    async with running(on_saves) as pilot:
        await pilot.press("o", *"no.json", "enter")
        await until(pilot, "no.json: cannot be read")
        await type_over(pilot, "'a b'")
        await pilot.press("enter")
        await until(pilot, "Replay: greedy")


async def test_a_click_chooses_a_file_and_a_double_click_opens_it():
    async with running(on_saves) as pilot:
        await pilot.click("FileList", offset=(3, 1))
        await until(pilot, "▌dqn-baseline")
        await pilot.double_click("FileList", offset=(3, 1))
        await until(pilot, lambda: type(pilot.app.screen).__name__ == "ViewerScreen")


def test_looks(snap_compare):
    async def arrange(pilot):
        await until(pilot, lambda: "shipped" in text_of(pilot) and "…  " not in text_of(pilot))
        await pilot.press("down")

    assert snap_compare(SnakeApp(on_saves), terminal_size=(80, 24), run_before=arrange)
