"""Trainers at small and large budgets, their files, and what `kill -9` leaves."""

import random
import subprocess
import time
from functools import partial

from players.learned.storage import load_save
from players.system.files import write_json
from snaketui.wording import compact
from tests.benchmarks.measuring import row, scratch_home, seconds_of, snaketui, snaketui_json, table
from tests.terminal import ROOT, SNAKETUI

RUNS = [
    "neat --generations 10",
    "neat --generations 3 --set population=1500",
    "neat --generations 10 --size 6x6",
    "neat --generations 2 --size 100x100",
    "neat --generations 10 --maze rooms --wrap",
    "ppo --steps 1000000",
    "ppo --steps 1000000 --maze rooms --wrap",
    "ppo --steps 200000 --size 100x100",
    "dqn --steps 50000",
    "dqn --steps 50000 --rules classic --size 6x6",
    "dqn --steps 50000 --size 64x64",
    "dqn --recipe baseline --steps 50000",
    "dqn --recipe baseline --steps 100000 --set replay=200000 --set hidden=256",
    "qtable --steps 50000",
    "qtable --steps 5000000",
]
# Autosaves as fast as it can, so that most kills land in the middle of a write.
EAGER = """
import players.learned.run as run, snaketui.cli
run.AUTOSAVE_SECONDS, run._SLICE_SECONDS = 0, 0.001
snaketui.cli.main()
"""


def trainers():
    table(
        "`train`",
        "Seconds",
        "Moves a second",
        "Checkpoint",
        "Save",
        "Load",
        "`inspect`",
        "`export`",
    )
    for words in RUNS:
        with scratch_home() as home:
            path = home / "run"
            run = snaketui_json("train", *words.split(), "--out", path)
            actions = (
                partial(write_json, home / "copy", load_save(path)),
                partial(load_save, path),
                partial(snaketui, "inspect", path),
                partial(
                    snaketui, "export", path, "--to", "champion", "--out", home / "out", "--force"
                ),
            )
            times = (f"{1000 * seconds_of(action, 1):.0f} ms" for action in actions)
            rate, size = compact(run["moves"] / run["seconds"]), compact(path.stat().st_size)
            row(f"`{words}`", f"{run['seconds']:.2f}", rate, f"{size}B", *times)


def kills(count=40):
    table("`kill -9` at a random moment", "Kills", "Saves that resumed")
    for kind, unit, share in (
        ("neat", "generations", 0.25),
        ("ppo", "steps", 0.25),
        ("dqn", "steps", 0.25),
        ("qtable", "steps", 0.25),
    ):
        with scratch_home() as home:
            path, resumed = home / "run", 0
            snaketui("train", kind, f"--{unit}", 1, "--out", path)
            for _ in range(round(count * share)):
                written = path.stat().st_mtime_ns
                words = "train", kind, f"--{unit}", str(10**9), "--resume", path
                with subprocess.Popen([SNAKETUI[0], "-c", EAGER, *words], cwd=ROOT) as process:
                    while path.stat().st_mtime_ns == written and process.poll() is None:
                        time.sleep(0.01)
                    time.sleep(random.uniform(0, 0.3))
                    resumed += process.poll() is None
                    process.kill()
                assert load_save(path).checkpoint
            row(kind, round(count * share), resumed)
