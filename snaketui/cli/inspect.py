"""`snaketui inspect`: a save's facts and structure, or its answers to rows of inputs."""

from pathlib import Path
from typing import Annotated

import typer

from players.system.names import typed_path
from snaketui.cli.options import Json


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
            parser=typed_path,
            metavar="FILE",
            help='Print the outputs for {"inputs": [[...], ...]}.',
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Print a save's facts and structure, or feed it rows of inputs."""
    from snaketui.cli.run_inspect import run_inspect

    run_inspect(save, probe, as_json)
