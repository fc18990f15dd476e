"""`snaketui train`."""

from typing import Annotated

import typer

from snaketui.cli.training_options import TrainingOptions, with_training_options


@with_training_options
def train(
    asked: TrainingOptions,
    out: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The checkpoint, or its folder; default, your saves."),
    ] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="FILE", help="A checkpoint to go on from.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file at --out.")] = False,
) -> None:
    """Train a player. Ctrl+C stops with a checkpoint."""
    from snaketui.cli.run_training import run_training

    raise typer.Exit(run_training(asked, out, resume, force))
