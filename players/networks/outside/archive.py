"""A zip archive in memory, which unpacks no more than a limit however it is built."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from players.networks.outside.limits import MAX_BYTES, MAX_MEMBERS, Refused, damaged

ZIP_START = b"PK\x03\x04"
_DIRECTORY_ENTRY = b"PK\x01\x02"


class Archive:
    def __init__(self, data: bytes) -> None:
        if data.count(_DIRECTORY_ENTRY) > MAX_MEMBERS:  # before zipfile makes an object for each
            raise Refused(f"the archive holds more than the limit of {MAX_MEMBERS:,} files.")
        with _as_damage():
            self._zip = ZipFile(io.BytesIO(data))
        self._members = {member.filename: member for member in self._zip.infolist()}
        if sum(member.file_size for member in self._members.values()) > MAX_BYTES:
            raise Refused(f"the archive unpacks to more than the limit of {MAX_BYTES >> 20} MB.")
        self._unpacked: dict[str, bytes] = {}

    @property
    def names(self) -> list[str]:
        return list(self._members)

    def read(self, name: str) -> bytes:
        if name not in self._unpacked:
            member = self._members.get(name)
            if member is None:
                raise damaged(f"it lacks {name!r}")
            # zipfile unpacks the other methods without a bound.
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Refused("the archive is compressed by another method than deflate.")
            with _as_damage(), self._zip.open(member) as file:
                self._unpacked[name] = file.read(member.file_size)
        return self._unpacked[name]


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, OverflowError, RuntimeError, ValueError, zlib.error) as error:
        raise damaged(error) from error
