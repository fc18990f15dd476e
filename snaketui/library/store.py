"""A small JSON file that two copies of the app may change at once."""

import os
from collections.abc import Callable
from typing import Generic, TypeVar

from players.system.files import FileError, NewerFile, exclusive, read_json, write_json
from players.system.home import home
from players.system.names import unused_path

Contents = TypeVar("Contents")

_LOCK_SECONDS = 1.0


class Store(Generic[Contents]):
    """Trouble with the file goes to `complain`, and the app carries on without it."""

    def __init__(
        self, kind: str, shape: type[Contents], complain: Callable[[str], None] = lambda _: None
    ) -> None:
        self._kind = kind
        self._shape = shape
        self._complain = complain
        self._path = home() / f"{kind}.json"
        self._unsaved: list[Callable[[Contents], None]] = []
        self.contents = shape()
        try:
            self.contents = self._read() or self.contents
        except FileError as error:
            complain(str(error))

    def update(self, change: Callable[[Contents], None]) -> None:
        change(self.contents)
        self._unsaved.append(change)
        self.flush()

    def flush(self) -> None:
        """Apply to what is in the file now every change that has not been written yet."""
        if not self._unsaved:
            return
        try:
            with exclusive(self._path, _LOCK_SECONDS):
                if (stored := self._read_or_set_aside()) is not None:
                    for change in self._unsaved:
                        change(stored)
                    self.contents = stored
                write_json(self._path, self.contents)
                self._unsaved.clear()
        except (FileError, OSError) as error:
            self._complain(str(error))

    def _read(self) -> Contents | None:
        exists = os.path.lexists(self._path)
        return read_json(self._path, self._shape, self._kind) if exists else None

    def _read_or_set_aside(self) -> Contents | None:
        try:
            return self._read()
        except FileError as error:
            if isinstance(error, NewerFile) or isinstance(error.__cause__, OSError):
                raise  # not damaged: only out of reach
            kept = self._path.rename(unused_path(home(), f"{self._kind}-damaged"))
            self._complain(f"The damaged {self._kind} file is kept as {kept}.")
            return None
