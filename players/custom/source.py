"""Runs a user's Python file as a module. This takes over the process, so give it its own."""

import os
import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from players.custom.errors import PlayerError, error_in
from players.custom.helpers import Helpers
from players.system.files import FileError, read_text

_MAX_SOURCE_BYTES = 16 * 2**20


@cache
def _text_of(path: Path) -> str:
    return read_text(path, _MAX_SOURCE_BYTES)


class Source:
    """The file as it was on disk when this process first read it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = path.resolve()
        self._working_folder = Path.cwd()
        self._code = self._compile()
        self._helpers = Helpers(self._file)
        self._name = self._module_name()
        self._module = ModuleType(self._name)

    @property
    def files(self) -> set[Path]:
        return {self._file, *self._helpers.files}

    def run(self) -> None:
        """Run the file and its helper modules from the top, as if for the first time."""
        self._helpers.forget()
        os.chdir(self._working_folder)
        sys.argv = [str(self.path)]
        self._module = ModuleType(self._name)
        self._module.__file__ = str(self._file)
        # Pickles that the file wrote when it was run as a script look in __main__ for its classes.
        sys.modules[self._name] = sys.modules["__main__"] = self._module
        self.call(exec, self._code, vars(self._module))

    def function(self, name: str) -> Callable[..., Any] | None:
        found = getattr(self._module, name, None)
        return found if callable(found) else None

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except BaseException as error:
            raise error_in(self.path, error) from error

    def _compile(self) -> CodeType:
        try:
            text = _text_of(self.path)
        except FileError as error:
            raise PlayerError(str(error)) from error
        code: CodeType = self.call(compile, text, str(self._file), "exec")
        return code

    def _module_name(self) -> str:
        """The file's own, so that helpers can import it, unless that would hide a library."""
        name = self._file.stem
        if name.isidentifier() and name not in sys.modules:
            folder = sys.path.pop(0)
            other = find_spec(name)
            sys.path.insert(0, folder)
            if other is None or other.origin == str(self._file):
                return name
        return f"snaketui_player_{name}"
