"""Options that mean the same in every command."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from players.system.counts import typed_count
from players.system.errors import InputError
from players.system.names import typed_path


def is_folder(typed: str) -> bool:
    """A last slash means a folder, even a new one. `Path` would drop it."""
    return os.path.basename(typed) in ("", ".", "..") or os.path.isdir(typed_path(typed))  # noqa: PTH112, PTH119


def file_to_write(typed: str) -> Path:
    if is_folder(typed):
        raise InputError(f"{typed!r} is a folder. Name a file to write.")
    return typed_path(typed)


def large_count(typed: str | int) -> int:
    if (count := typed_count(str(typed))) is not None:
        return count
    raise BadParameter(f"{typed!r} is not a whole number, such as 50000, 50k or 2M.")


Rules = Annotated[str | None, Option("--rules", metavar="NAME", help="classic or rabbit.")]
Size = Annotated[str | None, Option("--size", metavar="WxH", help="From 4x4 to 100x100.")]
Wrap = Annotated[
    bool | None, Option("--wrap/--no-wrap", help="Leave by one edge and come in at the opposite.")
]
Maze = Annotated[
    str | None,
    Option("--maze", metavar="NAME|FILE", help="Play in a maze; `snaketui mazes` lists them."),
]
Seed = Annotated[
    int | None,
    Option(
        "--seed",
        metavar="N",
        help="The same seed, the same result. Many games or runs count up from it.",
    ),
]
OwnSenses = Annotated[
    str | None,
    Option("--senses", metavar="FILE.py", help="For a save that was trained on your own senses."),
]
Json = Annotated[bool, Option("--json", help="Print one JSON value.")]
Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]
Workers = Annotated[
    int | None,
    Option("--workers", min=1, max=256, metavar="N", help="Cores to use; default, all."),
]

# What was typed for --rules, --size, --wrap and --maze, in the order of `Setup.changed`.
BoardOptions = tuple[str | None, str | None, bool | None, str | None]
REPLAY_HAS_ITS_OWN = "A replay has its own rules, board and seed. Leave those options out."


class ExportFormat(StrEnum):
    GIF = "gif"
    CURVES = "curves"
    CHAMPION = "champion"
    DOT = "dot"
    SVG = "svg"
    NEAT_PYTHON = "neat-python"
