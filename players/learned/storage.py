"""Opens any file by what it says it is, and finds the shipped champions.

The code for other libraries' networks is imported on first use, as it would slow every start.
"""

from pathlib import Path

from players.game.replay import Replay
from players.game.setup import Setup
from players.learned.kinds import IMPORTED, KINDS, save_type
from players.learned.save import Save
from players.networks.outside.network import OutsideNetwork
from players.system.errors import InputError
from players.system.files import FileError, Header, as_text, check_version, decode, read_bytes
from players.system.quoting import command_line

_IN_WHEEL = Path(__file__).parents[1] / "champions"  # where the build puts the repository's saves/
SHIPPED = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[2] / "saves"
_MODEL_STARTS = b"PK", b"\x80"  # a zip archive, and a pickle
NOT_A_PLAYER = "this is a replay, not a player. Play it back with: snaketui watch"


class NeedsImport(FileError):
    """Another library's network, opened as something to play. It can still be looked at."""

    def __init__(self, path: Path, network: OutsideNetwork, senses: str) -> None:
        command = command_line("snaketui", "import", path, "--senses", "SENSES", "--out", "SAVE")
        super().__init__(
            path,
            f"this {network.made_by} network does not say what its inputs mean. It can be browsed "
            f"and inspected, and it plays once imported, with {senses} as SENSES: {command}",
        )
        self.network = network


def read_any(path: Path) -> Save | Replay | OutsideNetwork:
    """The file as it stands, with nothing assumed."""
    data = read_bytes(path)
    if data.startswith(_MODEL_STARTS):
        from players.networks.outside.reading import is_model, read_model

        if is_model(data):
            return read_model(path, data)
    text = as_text(path, data, "a save, or a network from PyTorch, Stable-Baselines3 or np.savez")
    if not text.lstrip().startswith("{") and text.strip():
        raise FileError(path, "this is not a snaketui save or replay, which are JSON objects.")
    try:
        header = decode(path, text, Header)
    except FileError:
        if '"network_type"' not in text:
            raise
        header = Header(network_type="unread")  # neat-python writes NaN, which JSON lacks
    if header.kind is None and (network := _evolved_elsewhere(path, text, header)):
        return network
    if header.kind not in (*KINDS, IMPORTED, "replay"):
        said = f"its kind is {header.kind[:40]!r}" if header.kind else 'it has no "kind"'
        raise FileError(path, f"this is not a snaketui save or replay: {said}.")
    check_version(path, header)
    if header.kind == IMPORTED:
        from players.learned.imported.format import ImportedSave

        return decode(path, text, ImportedSave)
    if header.kind == "replay":
        return decode(path, text, Replay)
    return decode(path, text, save_type(header.kind))


def _evolved_elsewhere(path: Path, text: str, header: Header) -> OutsideNetwork | None:
    from players.networks.neat_python import read_neat_python
    from players.networks.outside.reading import read_genome

    return read_neat_python(path, text) if header.network_type else read_genome(path, text)


def open_file(path: Path) -> Save | Replay:
    """Another library's network is a save too, if it is known what its inputs mean."""
    found = read_any(path)
    if not isinstance(found, OutsideNetwork):
        return found
    from players.learned.imported.conversion import fitting_senses, save_of
    from players.learned.imported.tutorial import tutorial_save

    if found.is_tutorial:
        return tutorial_save(found)
    if not found.senses:
        raise NeedsImport(path, found, fitting_senses(found))
    try:
        return save_of(found, found.senses, found.outputs, found.setup or Setup())
    except InputError as error:
        raise FileError(path, f"its metadata is not valid: {error}") from error


def load_save(path: Path) -> Save:
    opened = open_file(path)
    if isinstance(opened, Replay):
        raise FileError(path, NOT_A_PLAYER)
    return opened
