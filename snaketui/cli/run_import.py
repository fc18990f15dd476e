"""What `snaketui import` does."""

from pathlib import Path

from players.game.grid import MOVE_NAMES
from players.game.setup import Setup
from players.learned.imported.conversion import fitting_senses, read_outputs, save_of
from players.learned.imported.format import ImportedSave
from players.learned.imported.tutorial import TUTORIAL_BOARD, TUTORIAL_OUTPUTS
from players.learned.storage import read_any
from players.networks.layered.architecture import ActivationName
from players.networks.outside.network import OutsideNetwork
from players.roster.lookup import find_file
from players.system.errors import InputError
from players.system.files import FileError, as_json, check_not_code
from players.system.home import user_folders
from players.system.quoting import command_line
from snaketui.cli.options import BoardOptions
from snaketui.cli.output import say
from snaketui.exports.writing import PRINTED, write_new


def run_import(
    file: str,
    out: Path,
    senses: str | None,
    outputs: str | None,
    activation: ActivationName | None,
    board: BoardOptions,
    force: bool,
) -> None:
    check_not_code(out)
    source = find_file(file, user_folders())
    network = read_any(source)
    if not isinstance(network, OutsideNetwork):
        command = command_line("snaketui", "watch", file)
        raise FileError(source, f"this is snaketui's own, and needs no importing. Try: {command}")
    if not (senses := senses or network.senses):
        choices = fitting_senses(network)
        raise InputError(f"Say what its {network.input_count:,} inputs are: --senses {choices}")
    meanings = read_outputs(outputs) if outputs is not None else network.outputs or MOVE_NAMES
    home = network.setup or (TUTORIAL_BOARD if network.is_tutorial else Setup())
    save = save_of(network, senses, meanings, home.changed(*board), activation)
    write_new(out, as_json(save), force, source)
    if out == PRINTED:
        return
    say(f"Wrote {out}: {_summary(save)}.")
    if network.layers and not (activation or network.activation):
        say("The file does not name its activation, so relu is assumed. --activation changes that.")
    if network.left_out:
        say(f"Left out, as serving only training: {', '.join(network.left_out[:12])}")
    if network.is_tutorial and outputs is None:
        typed = ",".join(TUTORIAL_OUTPUTS)
        say(f"This looks like the PyTorch tutorial's model, which needs: --outputs {typed}")
    own = ("--senses", senses) if save.inputs else ()
    say(f"Watch it with: {command_line('snaketui', 'watch', out, *own)}")


def _summary(save: ImportedSave) -> str:
    settings, shape = save.settings, ""
    if settings.hidden:
        sizes = len(save.sense_set.inputs), *settings.hidden, len(settings.outputs)
        shape = f" ({' → '.join(map(str, sizes))}, {settings.activation})"
    return (
        f"a {save.made_by} network{shape} with the {save.sense_set.name} senses and the outputs "
        f"{', '.join(settings.outputs)}, on {save.setup}"
    )
