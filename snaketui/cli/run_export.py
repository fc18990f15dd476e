"""What `snaketui export` does."""

from pathlib import Path
from typing import Any

from players.learned.save import Save
from players.learned.storage import NeedsImport, load_save
from players.networks.description import Brain, Table
from players.networks.drawings import to_dot, to_svg
from players.networks.neat_python import to_neat_python
from players.roster.lookup import find_file, name_of
from players.roster.opening import open_brain
from players.system.errors import InputError
from players.system.files import as_json
from players.system.home import user_folders
from snaketui.cli.options import ExportFormat
from snaketui.cli.output import say
from snaketui.exports.curves import curves_file
from snaketui.exports.writing import PRINTED, write_new
from snaketui.wording import printable


def run_export(save: str, to: ExportFormat, out: Path, force: bool) -> None:
    source = find_file(save, user_folders())
    if to is ExportFormat.CURVES:
        ending = ".csv" if out == PRINTED else out.suffix
        data = curves_file(_save_at(source), name_of(source), ending)
    elif to is ExportFormat.CHAMPION:
        data = as_json(_save_at(source).champion_only())
    else:
        data = _written_as(to, *open_brain(source)).encode()
    write_new(out, data, force, source)
    if out != PRINTED:
        say(f"Wrote {out}")


def _save_at(path: Path) -> Save:
    try:
        return load_save(path)
    except NeedsImport as error:
        raise InputError(
            "This network does not say what its inputs mean, so it has no curves and cannot be a "
            "champion. Use `snaketui import`, or --to dot, svg or neat-python."
        ) from error


def _written_as(form: ExportFormat, network: Brain, save: Save | None) -> str:
    if isinstance(network, Table):
        raise InputError(
            f"A Q-table is not a network, so it has no {form} form. Use --to champion, or "
            "`inspect --json` for its states and values."
        )
    if form is ExportFormat.NEAT_PYTHON:
        return to_neat_python(network, _metadata(save) if save else {})
    title = f"{save.title} {save.origin}" if save else f"{network.made_by} network"
    return (to_dot if form is ExportFormat.DOT else to_svg)(network, printable(title))


def _metadata(save: Save) -> dict[str, Any]:
    senses = save.sense_set
    return {
        "snaketui_senses": senses.name,
        "snaketui_board": save.setup,
        "inputs_held_at_zero": [senses.names[at] for at in senses.matching(save.settings.off)],
        "score": save.score,
    }
