"""`snaketui experiment`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from players.system.names import typed_path
from snaketui.cli.options import file_to_write, large_count
from snaketui.cli.training_options import TrainingOptions, with_training_options


@with_training_options
def experiment(
    asked: TrainingOptions,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=A,B",
            help="A setting and its values; the others are compared with the first. "
            "Repeat it for every combination. Inputs go off with off=none,hunger, "
            "and learner=neat,dqn compares learners by --minutes.",
        ),
    ] = None,
    one_at_a_time: Annotated[
        bool, typer.Option("--one-at-a-time", help="Change each setting alone; no combinations.")
    ] = False,
    seeds: Annotated[int, typer.Option(metavar="N", help="Training runs for each variant.")] = 10,
    games: Annotated[
        int,
        typer.Option(
            parser=large_count, metavar="N", help="Unseen games on which each champion is scored."
        ),
    ] = 200,
    measure: Annotated[
        Literal["score", "moves-to-win"],
        typer.Option(metavar="NAME", help="What to compare: score or moves-to-win."),
    ] = "score",
    baseline: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER", help="A fixed player to beat; may be repeated."),
    ] = None,
    champions: Annotated[
        Path | None,
        typer.Option(parser=typed_path, metavar="DIR", help="Keep each run's champion here."),
    ] = None,
    out: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="The file of runs, or its folder; default, your experiments."
        ),
    ] = None,
    csv: Annotated[
        Path | None,
        typer.Option(
            parser=file_to_write, metavar="FILE", help="Write a row for each run, as CSV."
        ),
    ] = None,
    curves: Annotated[
        Path | None,
        typer.Option(
            parser=file_to_write, metavar="FILE", help="Write the learning curves, as CSV."
        ),
    ] = None,
) -> None:
    """Compare settings over many training runs. The same command resumes."""
    from snaketui.cli.run_experiment import run_experiment

    status = run_experiment(
        asked,
        vary=vary or (),
        one_at_a_time=one_at_a_time,
        seeds=seeds,
        games=games,
        measure=measure,
        baselines=baseline or (),
        champions=champions,
        out=out,
        csv=csv,
        curves=curves,
    )
    raise typer.Exit(status)
