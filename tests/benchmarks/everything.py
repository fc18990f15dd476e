"""Prints the tables of docs/performance.md. It needs Linux, and an otherwise idle machine.

python -m tests.benchmarks.everything [PART ...] [--peer PYTHON] [--minutes M]
"""

import argparse
import os
import subprocess
import sys
from functools import partial

from players.roster.lookup import all_built_in
from tests.benchmarks import app, exchange, playing, training
from tests.terminal import ROOT


def script(name, *options):
    print(flush=True)
    subprocess.run(
        [sys.executable, "-m", f"tests.benchmarks.{name}", *options], cwd=ROOT, check=True
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all")
    parser.add_argument("--peer", metavar="PYTHON", help="an interpreter that has neat-python")
    parser.add_argument("--minutes", type=float, default=1, help="for each run of `soak`")
    options = parser.parse_args()
    peer = ("--peer", options.peer) if options.peer else ()
    own = (
        *(app.start_up, app.first_use, app.first_launch),
        *(app.frames, app.keys, app.screens, app.training_in_the_app),
        *(playing.scores, playing.searches, playing.rates, playing.planner),
        *(playing.cores, playing.rewind),
        *(training.trainers, training.kills),
        exchange.exchange,
    )
    parts = {
        **{part.__name__: part for part in own},
        "soak": partial(app.soak, options.minutes),
        "viewer": partial(script, "viewer"),
        "gym": partial(script, "gym_steps"),
        "ppo": partial(script, "ppo_training", "default"),
        "own_code": partial(script, "own_code"),
        "stepwise": partial(script, "stepwise_training", "recipes"),
        "neat_library": partial(script, "neat_library", *peer),
    }
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no part {', '.join(unknown)}; choose from {', '.join(parts)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for contender in all_built_in():
        contender.load()
    for name in options.parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
