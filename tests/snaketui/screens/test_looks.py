"""Snapshots. After a wanted change, look at the report and run pytest with --snapshot-update."""

import pytest

from players.game.setup import Setup
from snaketui.app import SnakeApp
from tests.snaketui.driving import on, paused_at, until

SCENES = {
    "new game": (on(), (80, 24), None, ()),
    "help": (on(), (80, 24), None, ("?",)),
    "open picker": (on(), (80, 24), None, ("tab",)),
    "searched tiles in light": (on("astar"), (80, 24), 60, ("ctrl+t",)),
    "a full board": (on("tour", Setup("classic", 16, 14)), (80, 24), 10**6, ()),
    "half blocks": (on("shortcut", Setup("classic", 30, 30)), (80, 24), 9000, ()),
    "window senses": (on("dqn-baseline"), (80, 24), 150, ()),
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

    assert snap_compare(SnakeApp(opening), terminal_size=size, run_before=arrange)
