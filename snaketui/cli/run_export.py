"""What `snaketui export` does."""

import os
import sys
from pathlib import Path
from typing import Any

from players.learned.save import Save
from players.networks.description import Brain, Table
from players.networks.drawings import to_dot, to_svg
from players.networks.neat_python import to_neat_python
from players.roster.lookup import find_file
from players.roster.opening import open_brain
from players.system.errors import InputError
from players.system.files import FileError, as_json, exclusive, write_whole
from players.system.home import user_folders
from snaketui.cli.options import ExportFormat
from snaketui.cli.output import say


def run_export(save: str, to: ExportFormat, out: Path, force: bool) -> None:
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


def _champion(save: Save | None) -> bytes:

    if save is None:
        raise InputError(
            "A neat-python network does not say what its inputs mean, so it cannot be a champion. "
            "Use --to dot, svg or neat-python."
        )
    return as_json(save.champion_only())


def _written_as(form: ExportFormat, network: Brain, save: Save | None) -> str:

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


def _metadata(save: Save) -> dict[str, Any]:
    senses = save.sense_set
    return {
        "snaketui_senses": save.senses,
        "inputs_held_at_zero": [senses.names[at] for at in senses.matching(save.settings.off)],
        "score": save.score,
    }
