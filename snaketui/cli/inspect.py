"""`snaketui inspect`: a save's facts and structure, or its answers to rows of inputs."""

from pathlib import Path
from typing import Annotated

import typer

from snaketui.cli.garbage import without_collecting
from snaketui.cli.options import Json, expand_tilde


def inspect(
    save: Annotated[
        str,
        typer.Argument(
            metavar="SAVE", help="A save's name, or the path of a save or other network."
        ),
    ],
    probe: Annotated[
        Path | None,
        typer.Option(
            callback=expand_tilde,
            metavar="FILE",
            help='Print the outputs for {"inputs": [[...], ...]}.',
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Print a save's facts and structure, or feed it rows of inputs."""
    with without_collecting():
        from snaketui.cli.run_inspect import run_inspect

        run_inspect(save, probe, as_json)
