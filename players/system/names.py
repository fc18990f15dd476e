"""Names for new files, which suit every system and replace nothing."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from players.system.errors import InputError

_MAX_NAME = 100
_NOT_IN_NAMES = '/\\:*?"<>|'
_DEVICE = re.compile(
    r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE
)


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
