"""`snaketui export`: a champion alone, or its network for other tools."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from players.system.errors import InputError
from snaketui.cli.options import file_to_write
from snaketui.cli.output import say

if TYPE_CHECKING:
    from players.learned.save import Save
    from players.networks.description import Brain


class ExportFormat(StrEnum):
    CHAMPION = "champion"
    DOT = "dot"
    SVG = "svg"
    NEAT_PYTHON = "neat-python"


def export(
    save: Annotated[str, typer.Argument(metavar="SAVE", help="A save's name, or a path.")],
    to: Annotated[ExportFormat, typer.Option(help="The form to write.")],
    out: Annotated[
        Path, typer.Option(parser=file_to_write, metavar="FILE", help="The file, or - to print it.")
    ],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Write a champion alone, or its network for other tools."""
    from players.roster.lookup import find_file
    from players.roster.opening import open_brain
    from players.system.files import FileError, exclusive, write_whole
    from players.system.home import user_folders

    source = find_file(save, user_folders())
    brain, origin = open_brain(source)
    data = (
        _champion(origin)
        if to is ExportFormat.CHAMPION
        else _written_as(to, brain, origin).encode()
    )
    if str(out) == "-":
        sys.stdout.buffer.write(data)
        return
    if os.path.exists(out) and not os.path.isfile(out):  # noqa: PTH110, PTH113 (too long a name)
        raise FileError(out, "this is a folder or a device. Name a file to write.")
    with exclusive(out):
        if out.exists() and out.samefile(source):
            raise FileError(out, "this is the save being exported. Name another file.")
        if out.exists() and not force:
            raise FileError(out, "this exists already. Use --force, or another name.")
        write_whole(out, data)
    say(f"Wrote {out}")


def _champion(save: "Save | None") -> bytes:
    from players.system.files import as_json

    if save is None:
        raise InputError(
            "A neat-python network does not say what its inputs mean, so it cannot be a champion. "
            "Use --to dot, svg or neat-python."
        )
    return as_json(save.champion_only())


def _written_as(form: ExportFormat, network: "Brain", save: "Save | None") -> str:
    from players.networks.description import Table
    from players.networks.drawings import to_dot, to_svg
    from players.networks.neat_python import to_neat_python

    if isinstance(network, Table):
        raise InputError(
            f"A Q-table is not a network, so it has no {form} form. Use --to champion, or "
            "`inspect --json` for its states and values."
        )
    if form is ExportFormat.NEAT_PYTHON:
        return to_neat_python(network, _metadata(save) if save else {})
    title = "neat-python network"
    if save:
        title = f"{save.title} after {save.length} on {save.setup}"
    return (to_dot if form is ExportFormat.DOT else to_svg)(network, title)


def _metadata(save: "Save") -> dict[str, Any]:
    senses = save.sense_set
    return {
        "snaketui_senses": save.senses,
        "inputs_held_at_zero": [senses.names[at] for at in senses.matching(save.settings.off)],
        "score": save.score,
    }
