"""Which of a run's senses, reward and fitness are the user's own. Nothing here runs them."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from players.system.errors import InputError
from players.system.files import FileError, is_code
from players.system.names import typed_path

Code: TypeAlias = Path | Callable[..., Any]

SIGNATURES = {
    "senses": "senses(view)",
    "reward": "reward(before, after)",
    "fitness": "fitness(view)",
}
LIMITS = {"senses": 1e9, "reward": 1e6, "fitness": 1e100}  # either side of 0


class OwnCode(NamedTuple):
    """Each is a file or function that the user has named. None is ever taken from a save."""

    senses: Code | None = None
    reward: Code | None = None
    fitness: Code | None = None

    @property
    def given(self) -> dict[str, Code]:
        return {role: code for role, code in self._asdict().items() if code is not None}

    @property
    def is_in_files(self) -> bool:
        return any(isinstance(code, Path) for code in self)


def names_code(value: Any) -> bool:
    """Whether this is meant as a function or a Python file, and not as a built-in name."""
    return callable(value) or is_code(Path(_typed(value)))


def read_code(role: str, value: Any) -> Code:
    """A function as it is, or a file's path, checked."""
    if callable(value):
        return value  # type: ignore[no-any-return]
    if not names_code(value):
        raise InputError(f"{value!r} is no Python file. Name one that has: def {SIGNATURES[role]}")
    path = typed_path(_typed(value))
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
        raise FileError(path, "there is no such file.")
    return path


def _typed(value: Any) -> str:
    """A file that is dragged onto a terminal arrives in quotes."""
    return str(value).strip().strip("'\"")


def source_of(code: Code | None) -> str:
    """As a save records it: a file's whole path, or a function's name with brackets."""
    if code is None:
        return ""
    if isinstance(code, Path):
        return os.fsencode(code.resolve()).decode(errors="replace")
    return f"{getattr(code, '__name__', type(code).__name__)}()"
