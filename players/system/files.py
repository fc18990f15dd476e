"""Reading and writing files: whole or not at all, with errors that a person can act on."""

import codecs
import errno
import glob
import os
import re
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from platformdirs import user_cache_path

from players.system.errors import InputError

MAX_FILE_BYTES = 256 * 2**20
FORMAT_VERSION = 2  # the newest that can be read; a file names the oldest that holds it
_PICKLE_STARTS = (b"\x80", b"\x1f\x8b")  # plain, and gzipped as neat-python's checkpoints are
_UTF_16_STARTS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_NEVER_IN_TEXT = re.compile(rb"[\x00-\x08\x0e-\x19]")
_SHARING_SECONDS = 2.0
_FIXES: dict[int | None, str] = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT), " Make room on its disk."),
    **dict.fromkeys(
        (errno.EACCES, errno.EPERM, errno.EROFS),
        " Use another folder; SNAKETUI_HOME moves your saves and scores.",
    ),
}

Loaded = TypeVar("Loaded")


class FileError(InputError):
    """What is wrong with a file. `reason` leaves out the path, for lists that show it already."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path}: {reason}")
        self.reason = reason


class NewerFile(FileError):
    """A file that is not damaged, but in a format from a later release."""


class FileInUse(FileError):
    """A file that another process or thread holds with `exclusive`."""


class Header(msgspec.Struct):
    """The fields that tell what a JSON file is."""

    kind: str | None = None
    version: int | None = None
    network_type: str | None = None  # only in neat-python's exports


def kernels_folder() -> Path:
    return user_cache_path("snaketui") / "kernels"


def is_code(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def check_not_code(path: Path) -> None:
    """For a file that is to be written."""
    if is_code(path):
        raise FileError(path, "a name that ends in .py is for a player's code. Try .json.")


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return as_text(path, read_bytes(path, limit))


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FileError(path, "this is a folder or a device, not a file.")
        if status.st_size > limit:
            raise FileError(path, f"the file is over the limit of {limit // 2**20} MB.")
        return _when_free(path.read_bytes)
    except OSError as error:
        raise FileError(path, f"cannot be read ({error.strerror}).") from error


def as_text(path: Path, data: bytes, needed: str = "a text file") -> str:
    if data.startswith(_PICKLE_STARTS):
        raise FileError(
            path,
            "this is a pickle or an archive, and is never opened, as a pickle can run code. For a "
            "neat-python checkpoint, export the network with neat.export.export_network_json. For "
            'a PyTorch model, use: torch.save(model.state_dict(), "model.pth")',
        )
    if _NEVER_IN_TEXT.search(data, 0, 8192) and not data.startswith(_UTF_16_STARTS):
        raise FileError(path, f"this is a binary file, and what is needed here is {needed}.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise FileError(path, "this is not UTF-8 text. Save it as UTF-8.") from error


def decode(path: Path, text: str, shape: type[Loaded]) -> Loaded:
    """The JSON `text` of a file, checked against `shape` and its `__post_init__`."""
    try:
        return msgspec.json.decode(text, type=shape)
    except msgspec.ValidationError as error:
        raise FileError(path, f"the contents are not valid: {error}") from error
    except (msgspec.DecodeError, RecursionError) as error:
        cause = error if text.strip() else "it is empty"
        raise FileError(path, f"the file is damaged or is not JSON ({cause}).") from error


def check_version(path: Path, header: Header) -> None:
    if header.version is None or header.version < 1:
        raise FileError(path, 'the file has no format "version".')
    if header.version > FORMAT_VERSION:
        raise NewerFile(
            path,
            f"a newer snaketui wrote this file (format {header.version}; this one reads "
            f"{FORMAT_VERSION}). Upgrade snaketui to open it.",
        )


def read_json(path: Path, shape: type[Loaded], kind: str) -> Loaded:
    """One of our own files, which must be of this `kind`."""
    text = read_text(path)
    header = decode(path, text, Header)
    if header.kind != kind:
        raise FileError(path, f'expected a file whose "kind" is "{kind}".')
    check_version(path, header)
    return decode(path, text, shape)


def write_json(path: Path, value: Any) -> None:
    if len(data := as_json(value)) > MAX_FILE_BYTES:  # it could never be opened again
        raise FileError(path, f"cannot be written: it would be over {MAX_FILE_BYTES >> 20} MB.")
    write_whole(path, data)


def as_json(value: Any) -> bytes:
    return _laid_out(msgspec.json.encode(value)) + b"\n"


def _laid_out(encoded: bytes, indent: bytes = b"", width: int = 160) -> bytes:
    """JSON for people: a line for each field or row, and short or flat values on one line."""
    inner = indent + b" "
    if len(encoded) > width and encoded.startswith(b"{"):
        fields = msgspec.json.decode(encoded, type=dict[str, msgspec.Raw])
        lines = [
            msgspec.json.encode(name) + b": " + _laid_out(bytes(value), inner)
            for name, value in fields.items()
        ]
    elif len(encoded) > width and encoded.startswith((b"[{", b"[[")):
        rows = msgspec.json.decode(encoded, type=list[msgspec.Raw])
        if len(encoded) < 12 * len(rows):
            return encoded
        lines = [bytes(row) for row in rows]
    else:
        return encoded
    body = (b",\n" + inner).join(lines)
    return b"".join((encoded[:1], b"\n", inner, body, b"\n", indent, encoded[-1:]))


def write_whole(path: Path, data: bytes) -> None:
    """Replace the file in one step, so that a crash or a full disk leaves the old one."""
    target = Path(os.path.realpath(path))
    temporary = target.parent / f"{_temporary_prefix(target)}{os.urandom(6).hex()}"
    try:
        if target.exists() and not target.is_file():
            raise FileError(path, "this is a folder or a device. Name a file to write.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _when_free(lambda: temporary.replace(target))
    except OSError as error:
        raise _unwritable(path, error) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def _when_free(action: Callable[[], Loaded]) -> Loaded:
    """Windows refuses to replace a file while it is read, and to read it while it is replaced."""
    deadline = time.monotonic() + _SHARING_SECONDS
    while sys.platform == "win32" and time.monotonic() < deadline:
        with suppress(PermissionError):
            return action()
        time.sleep(0.005)
    return action()


def _unwritable(path: Path, error: OSError) -> FileError:
    if sys.platform == "win32" and isinstance(error, PermissionError) and error.filename2:
        return FileError(
            path, "cannot be replaced: another program has it open, or it is read-only."
        )
    if error.errno in (errno.EEXIST, errno.ENOTDIR):
        return FileError(path, "cannot be written, as a folder in its path is really a file.")
    return FileError(path, f"cannot be written ({error.strerror}).{_FIXES.get(error.errno, '')}")


def _temporary_prefix(target: Path) -> str:
    return f".{target.name[:50]}.{zlib.crc32(os.fsencode(target.name)):08x}.tmp-"


@contextmanager
def exclusive(path: Path, wait_seconds: float = 0) -> Iterator[None]:
    """Keep other snaketui processes and threads from writing to `path` meanwhile."""
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(path))
    marker = target.parent / f".{target.name}.lock"
    lock = FileLock(marker, timeout=wait_seconds, thread_local=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise FileInUse(path, "another run is writing to this file. Stop it first.") from error
    except OSError as error:
        raise _unwritable(path, error) from error
    try:
        with suppress(OSError):  # what a killed writer left
            for stale in target.parent.glob(f"{glob.escape(_temporary_prefix(target))}*"):
                stale.unlink()
        yield
    finally:
        # Removed while held: filelock notices a lock on a removed file and tries again.
        with suppress(OSError):
            marker.unlink()
        lock.release()
