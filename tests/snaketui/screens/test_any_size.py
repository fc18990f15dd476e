"""A window that is dragged small, or a pane that is split, must never end the app."""

import pytest

from tests.snaketui.driving import on, running, text_of, until

SIZES = [(1, 1), (3, 2), (7, 30), (13, 5), (24, 9), (140, 3), (39, 60)]
SCENES = {
    "a person": (on(), [], "lab for the AI"),
    "a dialog": (on(), ["c"], "decides where"),
    "a champion": (on("neat"), ["v"], "Why this move"),
    "the form": (on(), ["2"], "population"),
    "a run": (on(), ["2", "left", "space"], "Epsilon"),
    "the saves": (on(), ["3"], "shipped"),
    "a graph": (on(), ["3", "down", "down", "enter"], "nearer"),
    "a heat map": (on(), ["3", "enter"], "nearer"),
    "a table": (on(), ["3", "end", "enter"], "facing"),
    "the arena": (on(), ["4", "a", "a", "a", "x", "space"], "worst"),
    "a race": (on(), ["4", "r", "enter"], "You"),
}


@pytest.mark.parametrize("scene", SCENES)
async def test_a_screen_comes_back_from_any_size(scene):
    opening, keys, words = SCENES[scene]
    async with running(opening) as pilot:
        await pilot.press(*keys)
        await until(pilot, words)
        for size in SIZES:
            await pilot.resize_terminal(*size)
            await until(pilot, lambda rows=size[1]: text_of(pilot).count("\n") + 1 == rows)
        await pilot.resize_terminal(80, 24)
        await until(pilot, words)
