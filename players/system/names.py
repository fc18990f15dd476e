"""File names: those that users type, and new ones that suit every system and replace nothing."""

import difflib
import glob
import os
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from players.system.errors import InputError

_MAX_NAME = 100
_NOT_IN_NAMES = '/\\:*?"<>|'
_DEVICE = re.compile(
    r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE
)


def typed_path(typed: str | Path) -> Path:
    """With any ~ expanded, which a shell leaves alone in `--out=~/run`."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's raises for an unknown user)


def likely_meant(typed: str, known: Sequence[str]) -> str | None:
    """A file here that has this name and an ending, or else the known name that is closest."""
    files = sorted(glob.glob(f"{glob.escape(typed)}.*")) if typed else []  # noqa: PTH207
    return next(iter(files or difflib.get_close_matches(typed, known, 1)), None)


def check_name(name: str) -> None:
    """For a name that the user types. Windows' rules hold everywhere, since saves get copied."""
    if not 0 < len(name) <= _MAX_NAME or name.startswith((".", "-")) or not name.isprintable():
        raise InputError(f"A name has 1 to {_MAX_NAME} characters, and no dot or dash first.")
    if stray := set(name) & set(_NOT_IN_NAMES):
        raise InputError(f"A name cannot contain {min(stray)}")
    check_not_device(name)


def check_not_device(name: str) -> None:
    if device := _DEVICE.fullmatch(name):
        raise InputError(f"Windows keeps the name {device[1]} for a device. Choose another.")


def file_stem(text: str) -> str:
    """The start of a name that is safe on any file system, made from any text."""
    return re.sub(r"[^\w+-]+", "-", text).strip("-")[:80] or "game"


def unused_paths(folder: Path, stem: str, ending: str = ".json") -> Iterator[Path]:
    """`stem-1.json`, `stem-2.json` and so on, without those that exist."""
    paths = (folder / f"{file_stem(stem)}-{number}{ending}" for number in count(1))
    return (path for path in paths if not os.path.lexists(path))


def unused_path(folder: Path, stem: str, ending: str = ".json") -> Path:
    return next(unused_paths(folder, stem, ending))
