"""Finds what a PLAYER or SAVE argument names."""

import os
from collections.abc import Sequence
from pathlib import Path

from players.game.replay import PERSON, Replay
from players.learned.storage import NOT_A_PLAYER, SHIPPED, open_file
from players.roster.built_in import BUILT_IN
from players.roster.contender import Contender
from players.system.errors import InputError
from players.system.files import FileError, is_code, read_text
from players.system.home import user_folders
from players.system.names import file_stem, likely_meant, typed_path


def files_in(folder: Path) -> list[Path]:
    """Python files are left out: only a path that the user names is ever run."""
    try:
        paths = [Path(entry) for entry in os.scandir(folder) if not entry.is_dir()]
    except OSError:
        return []
    return sorted(path for path in paths if not (path.name.startswith(".") or is_code(path)))


TAKEN_NAMES = {PERSON, *BUILT_IN, *(path.stem for path in files_in(SHIPPED))}


def name_of(path: Path) -> str:
    """What a file is called on screen, which is never another player's name.

    It keeps its ending beside a built-in or shipped player, and its folder beside a user's file.
    """
    name = _decoded(path.name).removesuffix(".json")
    folder, own_folders = path.parent, user_folders()
    if folder not in (SHIPPED, *own_folders):  # it may still be one of them, spelled another way
        real = {os.path.realpath(each): each for each in (SHIPPED, *own_folders)}
        folder = real.get(os.path.realpath(folder), folder)
    if folder == SHIPPED:
        return name
    for earlier in own_folders:
        if folder == earlier:
            break
        if os.path.lexists(earlier / f"{name}.json"):
            return _decoded(os.path.join(path.parent, path.name))  # noqa: PTH118 (keeps "./")
    return f"{name}.json" if name in TAKEN_NAMES else name


def replay_stem(replay: Replay) -> str:
    return f"{file_stem(replay.player)[:40]}-{file_stem(replay.setup.board_name)}-seed{replay.seed}"


def _decoded(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def find_file(wanted: str, folders: Sequence[Path] = ()) -> Path:
    """A file by its path, or by its name among the shipped saves and then `folders`."""
    path = typed_path(wanted)
    if os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
        return path
    known = [each for folder in (SHIPPED, *folders) for each in files_in(folder)]
    named = {each.name: each for each in known} | {name_of(each): each for each in known[::-1]}
    if wanted in named:
        return named[wanted]
    if wanted in BUILT_IN:
        raise InputError(f"{wanted} is hand-written, so it has no save. Try: watch {wanted}")
    if path.suffix or path.name != wanted or os.path.lexists(path):
        read_text(path)  # says why not
    close = likely_meant(wanted, [*BUILT_IN, *map(name_of, known)])
    hint = f"Did you mean {close}?" if close else "`snaketui players` lists them."
    raise InputError(f"There is no player, save or file called {wanted!r}. {hint}")


def find_player(wanted: str, folders: Sequence[Path] = ()) -> Contender:
    if wanted in BUILT_IN:
        return Contender.built_in(wanted)
    return contender_at(find_file(wanted, folders))


def find_watchable(wanted: str, folders: Sequence[Path] = ()) -> Contender | Replay:
    if wanted in BUILT_IN:
        return Contender.built_in(wanted)
    return watchable_at(find_file(wanted, folders))


def all_built_in() -> list[Contender]:
    """The hand-written players and the shipped champions."""
    return [*map(Contender.built_in, BUILT_IN), *map(contender_at, files_in(SHIPPED))]


def watchable_at(path: Path) -> Contender | Replay:
    if is_code(path):
        return Contender.from_file(path)
    opened = open_file(path)
    return opened if isinstance(opened, Replay) else Contender.champion(name_of(path), opened)


def contender_at(path: Path) -> Contender:
    found = watchable_at(path)
    if isinstance(found, Replay):
        raise FileError(path, NOT_A_PLAYER)
    return found
