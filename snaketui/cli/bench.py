"""`snaketui bench`."""

from pathlib import Path
from typing import Annotated

import typer

from players.system.names import typed_path
from snaketui.cli.options import (
    Force,
    Json,
    Maze,
    OwnSenses,
    Rules,
    Seed,
    Size,
    Workers,
    Wrap,
    file_to_write,
    large_count,
)


def bench(
    players: Annotated[
        list[str] | None,
        typer.Argument(
            help="Built-in names, saves or Python files; default, all that are built in."
        ),
    ] = None,
    games: Annotated[
        int, typer.Option(parser=large_count, metavar="N", help="Games for each player.")
    ] = 1000,
    rules: Rules = None,
    size: Size = None,
    wrap: Wrap = None,
    maze: Maze = None,
    seed: Seed = None,
    workers: Workers = None,
    senses: OwnSenses = None,
    replays: Annotated[
        Path | None,
        typer.Option(parser=typed_path, metavar="DIR", help="Write each game's replay here."),
    ] = None,
    json: Json = False,
    csv: Annotated[
        Path | None,
        typer.Option(
            parser=file_to_write, metavar="FILE", help="Write the table as CSV, or print it with -."
        ),
    ] = None,
    force: Force = False,
) -> None:
    """Play many games without a screen, and compare the players."""
    from snaketui.cli.run_bench import run_bench

    board = rules, size, wrap, maze
    run_bench(players, games, board, seed, workers, senses, replays, json, csv, force)
