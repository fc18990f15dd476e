"""Options that mean the same in every command."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def at_home(path: Path | None) -> Path | None:
    """A shell leaves the ~ in `--out=~/run` as it is."""
    return path and Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises for an unknown user)


Rules = Annotated[str | None, Option("--rules", metavar="NAME", help="classic or rabbit.")]
Size = Annotated[str | None, Option("--size", metavar="WxH", help="From 4x4 to 64x64.")]
Seed = Annotated[int | None, Option("--seed", metavar="N", help="The same seed, the same result.")]
Json = Annotated[bool, Option("--json", help="Print one JSON value.")]
Workers = Annotated[
    int | None,
    Option("--workers", min=1, max=256, metavar="N", help="Threads; default, all cores."),
]

Learner = Annotated[str, Argument(metavar="neat|dqn|qtable", help="What to train.")]
Generations = Annotated[
    int | None, Option("--generations", metavar="N", help="For neat: the total to reach.")
]
Steps = Annotated[
    int | None, Option("--steps", metavar="N", help="For dqn and qtable: the total to reach.")
]
Minutes = Annotated[float | None, Option("--minutes", metavar="M", help="Stop after this long.")]
Recipe = Annotated[str | None, Option("--recipe", metavar="NAME", help="A named set of settings.")]
Senses = Annotated[
    str | None, Option("--senses", metavar="NAME", help="What the learner is shown.")
]
Config = Annotated[
    Path | None, Option("--config", callback=at_home, metavar="FILE.toml", help="Settings to use.")
]
Assignments = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="One setting; may be repeated.")
]
