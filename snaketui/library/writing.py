"""Writes a file that the user named, without losing one that is there."""

import os
from pathlib import Path

from players.system.files import FileError, exclusive, write_whole


def check_new(path: Path, force: bool, source: Path | None = None) -> None:
    """`source` is the file that the new one is made from."""
    if not os.path.exists(path):  # noqa: PTH110 (Path's raises for a name that is too long)
        return
    if not path.is_file():
        raise FileError(path, "this is a folder or a device. Name a file to write.")
    if source and path.samefile(source):
        raise FileError(path, "this is the file being read. Name another to write.")
    if not force:
        raise FileError(path, "this exists already. Use --force, or another name.")


def write_new(path: Path, data: bytes, force: bool, source: Path | None = None) -> None:
    check_new(path, force, source)  # a device has no folder to hold a lock
    with exclusive(path):
        check_new(path, force, source)
        write_whole(path, data)
