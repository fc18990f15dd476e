"""Snapshots. After a wanted change, look at the report and run pytest with --snapshot-update."""

import pytest

from players.game.setup import Setup
from snaketui.app import SnakeApp
from tests.snaketui.driving import on, paused_at, text_of, until

WIDE_MAZE = Setup(width=76, height=19, walls=tuple((x, y) for x in (20, 55) for y in range(4, 15)))
SCENES = {
    "new game": (on(), (80, 24), None, ()),
    "help": (on(), (80, 24), None, ("?",)),
    "open picker": (on(), (80, 24), None, ("tab",)),
    "searched tiles in light": (on("astar"), (80, 24), 60, ("ctrl+t",)),
    "a full board": (on("tour", Setup("classic", 16, 14)), (80, 24), 10**6, ()),
    "half blocks": (on("shortcut", Setup("classic", 30, 30)), (80, 24), 9000, ()),
    "window senses": (on("dqn-baseline"), (80, 24), 150, ()),
    "a wrapping maze": (on("bfs", Setup().changed(maze="rooms", wrap=True)), (80, 24), 330, ()),
    "a wide maze": (on("bfs", WIDE_MAZE), (80, 24), 900, ()),
    "settings": (on(), (80, 24), None, ("ctrl+k",)),
    "large": (on("safe"), (160, 48), 420, ()),
}


@pytest.mark.parametrize("scene", SCENES)
def test_looks(snap_compare, scene):
    opening, size, move, keys = SCENES[scene]

    async def arrange(pilot):
        await pilot.pause()
        if move is not None:
            await paused_at(pilot, move)
        await pilot.press(*keys)
        await until(pilot, lambda: not pilot.app.game.query_one("Picker")._reader.busy)
        board = pilot.app.game.query_one("PlayedBoard")
        await until(pilot, lambda: board.settled == pilot.app.game.director.session.timeline.over)

    assert snap_compare(SnakeApp(opening), terminal_size=size, run_before=arrange)


def test_the_end_card(snap_compare):
    async def arrange(pilot):
        await pilot.press("right")
        await until(pilot, "New best!")

    app = SnakeApp(on(setup=Setup(), seed=1))
    assert snap_compare(app, terminal_size=(68, 24), run_before=arrange)  # too narrow for a date


def test_a_race(snap_compare):
    async def arrange(pilot):
        await pilot.press("4", "down", "down", "r", "right", "right", "enter", *["plus"] * 8)
        await until(pilot, "wins by")
        await until(
            pilot, lambda: all(each.settled for each in pilot.app.screen.query("BoardView"))
        )

    assert snap_compare(SnakeApp(on(seed=2)), run_before=arrange)


def test_the_arena(snap_compare):
    async def arrange(pilot):
        await pilot.press("4", "a", "x", "down", "x", "down", "down", "down", "down", "x", "space")
        await until(pilot, lambda: "42.7%" in text_of(pilot) and "Space play" in text_of(pilot))
        for standing in pilot.app.screen.query_one("Standings").items:
            standing.moves_a_second = 1e6  # the one figure that differs from run to run
        await pilot.press("x", "x")

    assert snap_compare(SnakeApp(on(seed=0)), run_before=arrange)
