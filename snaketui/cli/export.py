"""`snaketui export`: a game, a run's curves, a champion alone, or its network for other tools."""

from pathlib import Path
from typing import Annotated

import typer

from players.system.errors import InputError
from snaketui.cli.garbage import without_collecting
from snaketui.cli.options import (
    ExportFormat,
    Force,
    Maze,
    OwnSenses,
    Rules,
    Seed,
    Size,
    Wrap,
    file_to_write,
)


def export(
    subject: Annotated[
        str,
        typer.Argument(metavar="SAVE", help="A save. For a GIF, a replay or any player."),
    ],
    to: Annotated[ExportFormat, typer.Option(help="The form to write.")],
    out: Annotated[
        Path,
        typer.Option(
            parser=file_to_write,
            metavar="FILE",
            help="The file, or - to print it. Curves are CSV or SVG, by its ending.",
        ),
    ],
    force: Force = False,
    rules: Rules = None,
    size: Size = None,
    wrap: Wrap = None,
    maze: Maze = None,
    seed: Seed = None,
    senses: OwnSenses = None,
    seconds: Annotated[
        int | None,
        typer.Option(min=5, max=600, metavar="N", help="A GIF's greatest length; default, 65."),
    ] = None,
    theme: Annotated[
        str | None, typer.Option(metavar="NAME", help="A GIF's colours; default, the app's.")
    ] = None,
) -> None:
    """Write a game as a GIF, a run's curves, a champion alone, or its network for other tools."""
    board = rules, size, wrap, maze
    if to is ExportFormat.GIF:
        from snaketui.cli.run_gif import run_gif

        run_gif(subject, out, force, board, seed, senses, seconds, theme)
        return
    if {*board, seed, senses, seconds, theme} != {None}:
        raise InputError("A board, --seed, --senses, --seconds and --theme are only for --to gif.")
    with without_collecting():
        from snaketui.cli.run_export import run_export

        run_export(subject, to, out, force)
