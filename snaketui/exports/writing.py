"""Writes a file that the user named, without losing one that is there."""

import os
import sys
from pathlib import Path

from players.system.files import FileError, exclusive, write_whole

PRINTED = Path("-")


def check_new(path: Path, force: bool | None, source: Path | None = None) -> None:
    """`force` is None where there is no such option. `source` is what the file is made from."""
    if path == PRINTED or not os.path.exists(path):  # noqa: PTH110 (Path's raises for a long name)
        return
    if not path.is_file():
        raise FileError(path, "this is a folder or a device. Name a file to write.")
    if source and path.samefile(source):
        raise FileError(path, "this is the file being read. Name another to write.")
    if not force:
        advice = "Choose another name." if force is None else "Use --force, or another name."
        raise FileError(path, f"this exists already. {advice}")


def write_new(path: Path, data: bytes, force: bool | None, source: Path | None = None) -> None:
    if path == PRINTED:
        sys.stdout.buffer.write(data)
        return
    check_new(path, force, source)  # a device has no folder to hold a lock
    with exclusive(path):
        check_new(path, force, source)
        write_whole(path, data)
