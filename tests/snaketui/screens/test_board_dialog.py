import pytest

from players.game.maze_file import Maze
from players.game.setup import Setup
from snaketui.app import SnakeApp
from snaketui.screens.board_dialog import BoardDialog
from tests.snaketui.driving import running, text_of, until


@pytest.fixture(autouse=True)
def without_nsnake(monkeypatch):
    monkeypatch.setattr("players.game.maze_folders._NSNAKE_FOLDERS", ())


def asking(setup, answers):
    return lambda app: app.push_screen(BoardDialog(setup, 1), answers.append)


@pytest.mark.parametrize(
    ("keys", "options"),
    [
        ("down right down right", {"maze": "pillars", "wrap": True}),
        ("down right up right", {"maze": "pillars", "rules": "rabbit"}),
        ("down right left", {}),
        ("down right down down 8 x 9", {"size": "8x9"}),
    ],
)
async def test_a_maze_sets_the_size_and_another_size_ends_it(keys, options):
    answers = []
    async with running(asking(Setup(), answers)) as pilot:
        await pilot.press(*keys.split(), "enter")
    assert answers[0].setup == Setup().changed(**options)


async def test_a_maze_that_has_no_file_is_kept():
    answers, setup = [], Setup.in_maze(Maze("pond", 6, 6, ((1, 1),), (3, 3)))
    async with running(asking(setup, answers)) as pilot:
        await pilot.press("down", "right", "left", "enter")
    assert answers[0].setup == setup


async def test_your_own_mazes_are_offered_and_a_broken_one_gives_its_cause(home):
    (home / "mazes").mkdir(parents=True)
    (home / "mazes" / "[b]good.txt").write_text("....\n.#..\n....\n....\n")
    (home / "mazes" / "worse.txt").write_text("start\n....\n")
    answers = []
    async with running(asking(Setup(), answers)) as pilot:
        await pilot.press("down", "left", "enter")
        await until(pilot, "line 1: `start` has no `end`")
        assert not answers
        rows = text_of(pilot).splitlines()
        y = next(y for y, row in enumerate(rows) if "[b]good" in row)
        corner = pilot.app.screen.query_one("MazeGallery").region
        await pilot.click("MazeGallery", (rows[y].index("[b]good") - corner.x, y - corner.y))
        await pilot.press("enter")
    assert answers[0].setup.walls == ((1, 1),)


def test_looks(snap_compare):
    app = SnakeApp(asking(Setup().changed(maze="rooms", wrap=True), []))
    assert snap_compare(app, press=["down"], terminal_size=(80, 24))
