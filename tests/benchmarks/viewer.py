"""CPU time of the network viewer, and of the live view beside the board.

    python -m tests.benchmarks.viewer

Opening runs from the network in memory to the first full frame, and a key from its handling to
the frame after it. The live view is timed from `show` to its finished lines.
"""

import asyncio
import os
import statistics
import tempfile
import time

import numpy as np
from textual.app import App

from neat.network import Network as Runner
from players.explanation import Thought
from players.networks.description import Table
from players.networks.genomes import genome_of
from players.networks.probing import probe
from snaketui.app import SnakeApp
from snaketui.screens.viewer.screen import ViewerScreen
from snaketui.widgets.live_brain import LiveBrain
from tests.brains import LANES, dqn_save, qtable_save, tangle

KEYS = ["down", "right", "right", "down", "plus", "plus", *["down", "right", "up", "left"] * 5]


async def milliseconds(pilot, action):
    started = time.process_time()
    await action()
    await pilot.pause(0.03)
    return 1000 * (time.process_time() - started)


async def time_viewer(name, brain, size):
    save = qtable_save() if isinstance(brain, Table) else None  # no games are played meanwhile
    app = SnakeApp(lambda app: None)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        opening = await milliseconds(
            pilot, lambda: app.push_screen(ViewerScreen(name, brain, save))
        )
        keys = [await milliseconds(pilot, lambda key=key: pilot.press(key)) for key in KEYS]
    print(
        f"viewer {name:18} {size[0]}x{size[1]}: opens in {opening:.0f} ms; "
        f"a key takes {statistics.median(keys):.0f} ms, at most {max(keys):.0f}"
    )


def thoughts(brain):
    for inputs in np.random.default_rng(0).integers(0, 2, (200, len(brain.inputs))).tolist():
        if isinstance(brain, Table):
            yield Thought(LANES, inputs, probe(brain, [inputs])[0])
        else:
            runner = Runner(genome_of(brain), compiled=False)
            yield Thought(LANES, inputs, runner.activate(inputs), "", runner.node_values())


async def time_live(name, brain, size):
    async with App().run_test(size=size) as pilot:
        await pilot.app.mount(live := LiveBrain())
        await pilot.pause()
        moves = list(thoughts(brain))
        started = time.process_time()
        for thought in moves:
            live.show(brain, thought)
        each = 1000 * (time.process_time() - started) / len(moves)
    print(f"live   {name:18} {size[0]}x{size[1]}: {each:.1f} ms a move")


async def main():
    brains = {
        "20 hidden nodes": tangle(20),
        "200 hidden nodes": tangle(200),
        "DQN": dqn_save(hidden=32).brain(),
        "Q-table": qtable_save().brain(),
    }
    for name, brain in brains.items():
        for size in ((28, 14), (80, 35)):
            await time_live(name, brain, size)
    for name, brain in (brains | {"19,000 hidden nodes": tangle(19_000)}).items():
        for size in ((80, 24), (200, 60)):
            await time_viewer(name, brain, size)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["SNAKETUI_HOME"]:
        asyncio.run(main())
