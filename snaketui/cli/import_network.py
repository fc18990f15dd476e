"""`snaketui import`: another library's network, as a save that plays."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from snaketui.cli.options import Force, Maze, Rules, Size, Wrap, file_to_write


class Activation(StrEnum):
    RELU = "relu"
    TANH = "tanh"
    SIGMOID = "sigmoid"


def import_network(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="A PyTorch state dict, a Stable-Baselines3 zip, an .npz, a neat-python export, "
            "or a genome or snapshot of the neat library.",
        ),
    ],
    out: Annotated[
        Path, typer.Option(parser=file_to_write, metavar="SAVE", help="The save to write.")
    ],
    senses: Annotated[
        str | None, typer.Option(metavar="NAME|FILE.py", help="The inputs that it learned with.")
    ] = None,
    outputs: Annotated[
        str | None,
        typer.Option(
            metavar="LIST",
            help="What its outputs mean, in order: left,ahead,right (the default) or "
            "up,right,down,left, in any order.",
        ),
    ] = None,
    activation: Annotated[
        Activation | None,
        typer.Option(
            case_sensitive=False,
            help="The hidden layers' function, where the file does not say; default, relu.",
        ),
    ] = None,
    rules: Rules = None,
    size: Size = None,
    wrap: Wrap = None,
    maze: Maze = None,
    force: Force = False,
) -> None:
    """Turn another library's network into a save that plays."""
    from snaketui.cli.run_import import run_import

    board = rules, size, wrap, maze
    run_import(file, out, senses, outputs, activation.value if activation else None, board, force)
