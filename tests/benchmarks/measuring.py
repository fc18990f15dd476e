"""What the timing scripts share."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.terminal import ROOT, SNAKETUI


@contextmanager
def scratch_home(empty_cache=False, **preferences):
    """An empty home for the commands run meanwhile, and if asked an empty compile cache."""
    before = dict(os.environ)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SNAKETUI_HOME"] = folder
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        if empty_cache:
            os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        settings = {"kind": "settings", "version": 1, **preferences}
        Path(folder, "settings.json").write_text(json.dumps(settings))
        try:
            yield Path(folder)
        finally:
            os.environ.clear()
            os.environ.update(before)


def snaketui(*words):
    return subprocess.run(
        [*SNAKETUI, *map(str, words)], cwd=ROOT, capture_output=True, check=True
    ).stdout


def snaketui_json(*words):
    return json.loads(snaketui(*words, "--json"))


def seconds_of(action, repeats=1):
    """The median."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def cpu_seconds(process):
    tasks = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def megabytes(process):
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * 4096 / 1e6


def table(*headers):
    print(f"\n| {' | '.join(headers)} |\n|{'---|' * len(headers)}")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
