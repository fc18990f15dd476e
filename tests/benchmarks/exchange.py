"""Importing, inspecting and exporting, as whole commands."""

from functools import partial
from itertools import pairwise

import numpy as np

from players import api
from tests.benchmarks.measuring import row, scratch_home, seconds_of, snaketui, table
from tests.brains import MODELS

_GAMES = (
    ("planner", {}),
    ("greedy", {"maze": "arcade", "wrap": True}),
    ("planner", {"size": "20x20"}),
    ("planner", {"size": "100x100"}),
)


def exchange():
    with scratch_home() as home:
        out = "--out", home / "out.svg", "--force"
        sizes, random = (11, 1024, 1024, 3), np.random.default_rng(0)
        np.savez(home / "large.npz", *(random.normal(size=pair) for pair in pairwise(sizes)))
        table("Command", "Seconds")
        for label, words in {
            "inspect neat": ("inspect", "neat"),
            "inspect model.pth": ("inspect", MODELS / "model.pth"),
            "export neat --to curves": ("export", "neat", "--to", "curves", *out),
            "import a small PPO": ("import", MODELS / "ppo.zip", "--senses", "basic", *out),
            "import a million weights": ("import", home / "large.npz", "--senses", "basic", *out),
        }.items():
            row(label, f"{seconds_of(partial(snaketui, *words), 3):.2f}")

        table("GIF of a replay", "Moves", "Seconds", "MB")
        for player, board in _GAMES:
            replay, gif = api.play(player, seed=1, **board), home / "game.gif"
            api.write(home / "game.json", replay, overwrite=True)
            words = "export", home / "game.json", "--to", "gif", "--out", gif, "--force"
            seconds, size = seconds_of(partial(snaketui, *words), 3), gif.stat().st_size / 1e6
            row(
                f"{player}, {replay.setup}",
                f"{len(replay.moves):,}",
                f"{seconds:.1f}",
                f"{size:.1f}",
            )
