"""`snaketui export`: a game, a run's curves, a champion alone, or its network for other tools."""

from pathlib import Path
from typing import Annotated

import typer

from players.system.errors import InputError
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

# The forms that may have each of these endings. Any other ending is the user's own affair.
_FORMS = {
    ".gif": [ExportFormat.GIF],
    ".csv": [ExportFormat.CURVES],
    ".dot": [ExportFormat.DOT],
    ".svg": [ExportFormat.CURVES, ExportFormat.SVG],
    ".json": [ExportFormat.CHAMPION, ExportFormat.NEAT_PYTHON],
    **{ending: [] for ending in (".png", ".jpg", ".jpeg", ".pdf", ".mp4", ".webm", ".pth", ".py")},
}


def export(
    subject: Annotated[
        str,
        typer.Argument(metavar="SAVE", help="A save. For a GIF, a replay or any player."),
    ],
    out: Annotated[
        Path,
        typer.Option(
            parser=file_to_write,
            metavar="FILE",
            help="The file, or - to print it. Curves are CSV or SVG, by its ending.",
        ),
    ],
    to: Annotated[
        ExportFormat | None,
        typer.Option(help="The form to write. A .gif, .csv or .dot needs none."),
    ] = None,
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
    board, to = (rules, size, wrap, maze), _form_for(out, to)
    if to is ExportFormat.GIF:
        from snaketui.cli.run_gif import run_gif

        run_gif(subject, out, force, board, seed, senses, seconds, theme)
        return
    if {*board, seed, senses, seconds, theme} != {None}:
        raise InputError("A board, --seed, --senses, --seconds and --theme are only for --to gif.")
    from snaketui.cli.run_export import run_export

    run_export(subject, to, out, force)


def _form_for(out: Path, asked: ExportFormat | None) -> ExportFormat:
    """A file whose ending belies its contents would open nowhere."""
    fitting = _FORMS.get(out.suffix.lower(), list(ExportFormat))
    if asked is None and len(fitting) != 1:
        raise InputError(f"Say what to write with --to: {', '.join(fitting or ExportFormat)}.")
    if asked and asked not in fitting:
        endings = " or ".join(ending for ending, forms in _FORMS.items() if asked in forms)
        raise InputError(f"--to {asked} cannot write a {out.suffix}. End the name in {endings}.")
    return asked or fitting[0]
