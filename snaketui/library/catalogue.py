"""The shipped and the user's saves and replays: listed at once, and read one by one."""

import os
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from players.game.replay import Replay
from players.learned.storage import SHIPPED, NeedsImport, open_file
from players.networks.outside.network import OutsideNetwork
from players.roster.contender import Contender
from players.roster.lookup import TAKEN_NAMES, contender_at, files_in, name_of
from players.system.errors import InputError
from players.system.files import FileError, exclusive
from players.system.home import user_folders
from players.system.names import check_name
from snaketui.wording import ENDINGS

_MODEL_ENDINGS = (".pth", ".pt", ".zip", ".npz")


class Entry(NamedTuple):
    """What the folder tells about a file. Any change to the file makes a different entry."""

    path: Path
    name: str
    size: int
    modified: float

    @property
    def shipped(self) -> bool:
        return self.path.parent == SHIPPED

    def contender(self) -> Contender:
        return contender_at(self.path)


class Details(NamedTuple):
    kind: str  # a learner's, "replay", "foreign" or "damaged"
    summary: str  # for a damaged file, what is wrong
    board: str = ""
    score: float | None = None
    resumable: bool = False


_read: dict[Path, tuple[Entry, Details]] = {}


def entry_for(path: Path) -> Entry:
    try:
        status = path.stat()
    except OSError:
        return Entry(path, name_of(path), 0, 0)
    return Entry(path, name_of(path), status.st_size, status.st_mtime)


def entries_in(*folders: Path) -> list[Entry]:
    """Shipped files by name, the user's newest first."""
    found = [entry_for(path) for folder in folders for path in files_in(folder)]
    return sorted(found, key=lambda e: (1, 0, e.name) if e.shipped else (0, -e.modified, e.name))


def all_entries() -> list[Entry]:
    return entries_in(SHIPPED, *user_folders())


def known_details(entry: Entry) -> Details | None:
    """Without reading the file."""
    read_as, found = _read.get(entry.path, (None, None))
    return found if read_as == entry else None


def details(entry: Entry) -> Details:
    found = known_details(entry) or _details_of(entry.path)
    _read[entry.path] = entry, found
    return found


def _details_of(path: Path) -> Details:
    try:
        opened = open_file(path)
    except NeedsImport as error:
        return _foreign_details(error.network)
    except FileError as error:
        return Details("damaged", error.reason)
    if isinstance(opened, Replay):
        summary = f"{opened.player}, seed {opened.seed}: {len(opened.moves):,} moves"
        return Details(
            "replay", f"{summary}, {ENDINGS[opened.outcome]}", str(opened.setup), opened.score
        )
    summary = Contender.champion("", opened).summary
    if assumed := getattr(opened, "assumed", ""):  # only an imported save has this
        summary = f"Assumed to be {assumed}"
    return Details(opened.kind, summary, str(opened.setup), opened.score, bool(opened.checkpoint))


def _foreign_details(network: OutsideNetwork) -> Details:
    shape = f"{network.input_count:,} inputs and {network.output_count:,} outputs"
    summary = f"A {network.made_by} network with {shape}. To play, it needs `snaketui import`."
    return Details("foreign", summary)


def rename(entry: Entry, name: str) -> Path:
    """Never replaces another file."""
    name = name.removesuffix(".json")
    check_name(name)
    is_model = entry.path.suffix in _MODEL_ENDINGS  # its ending is part of its name
    name = name.removesuffix(entry.path.suffix) + entry.path.suffix if is_model else name
    target = entry.path.with_name(name if is_model else f"{name}.json")
    if target.name == entry.path.name:
        return target
    if name in {*TAKEN_NAMES, *(other.name for other in all_entries() if other.path != entry.path)}:
        raise InputError(f"There is already a player or file called {name}.")
    # Where case does not count, a new case names the same file, and so the same lock.
    with exclusive(entry.path), nullcontext() if os.path.lexists(target) else exclusive(target):
        try:
            if os.path.lexists(target) and not target.samefile(entry.path):
                raise InputError(f"There is already a file called {target.name}.")
            return entry.path.rename(target)
        except OSError as error:
            raise FileError(entry.path, f"cannot be renamed ({error.strerror}).") from error


def delete(entry: Entry) -> None:
    with exclusive(entry.path):
        try:
            entry.path.unlink(missing_ok=True)
        except OSError as error:
            raise FileError(entry.path, f"cannot be deleted ({error.strerror}).") from error
