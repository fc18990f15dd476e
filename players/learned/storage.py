"""Opens any of our files by what it says it is, and finds the shipped champions."""

from pathlib import Path

from players.game.replay import Replay
from players.learned.kinds import KINDS, save_type
from players.learned.save import Save
from players.system.files import FileError, Header, check_version, decode, read_text

_IN_WHEEL = Path(__file__).parents[1] / "champions"  # where the build puts the repository's saves/
SHIPPED = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[2] / "saves"
NOT_A_PLAYER = "this is a replay, not a player. Play it back with: snaketui watch"
_FOREIGN = (
    "this neat-python network does not say what its inputs mean, so it cannot play or train. "
    "It can be browsed and inspected."
)


class ForeignNetwork(FileError):
    """A neat-python export, opened as something to play."""


def open_file(path: Path) -> Save | Replay:
    text = read_text(path)
    if not text.lstrip().startswith("{") and text.strip():
        raise FileError(path, "this is not a snaketui save or replay, which are JSON objects.")
    try:
        header = decode(path, text, Header)
    except FileError as error:
        if '"network_type"' in text:  # neat-python writes NaN and Infinity, which JSON lacks
            raise ForeignNetwork(path, _FOREIGN) from error
        raise
    if header.kind is None and header.network_type:
        raise ForeignNetwork(path, _FOREIGN)
    if header.kind not in (*KINDS, "replay"):
        said = f"its kind is {header.kind[:40]!r}" if header.kind else 'it has no "kind"'
        raise FileError(path, f"this is not a snaketui save or replay: {said}.")
    check_version(path, header)
    if header.kind == "replay":
        return decode(path, text, Replay)
    return decode(path, text, save_type(str(header.kind)))


def load_save(path: Path) -> Save:
    opened = open_file(path)
    if isinstance(opened, Replay):
        raise FileError(path, NOT_A_PLAYER)
    return opened
