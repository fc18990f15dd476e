"""`snaketui export`: a champion alone, or its network for other tools."""

from pathlib import Path
from typing import Annotated

import typer

from snaketui.cli.options import ExportFormat, file_to_write


def export(
    save: Annotated[str, typer.Argument(metavar="SAVE", help="A save's name, or a path.")],
    to: Annotated[ExportFormat, typer.Option(help="The form to write.")],
    out: Annotated[
        Path, typer.Option(parser=file_to_write, metavar="FILE", help="The file, or - to print it.")
    ],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Write a champion alone, or its network for other tools."""
    from snaketui.cli.run_export import run_export

    run_export(save, to, out, force)
