"""Checks what callers pass to `players.api` and `players.gym`. NumPy's values count as Python's."""

import os
import reprlib
from collections.abc import Callable, Sequence
from typing import Annotated, Any, SupportsIndex, TypeAlias

from msgspec import Meta

from players.game.maze_file import Maze
from players.game.record import Array
from players.game.setup import check_seed
from players.system.errors import InputError
from players.system.values import as_builtin, read_value

FileName: TypeAlias = str | os.PathLike[str]
Size: TypeAlias = str | Sequence[SupportsIndex] | Array  # "12x8" or (12, 8)


def wrong_argument(name: str, wanted: str, value: Any) -> InputError:
    return InputError(f"{name} must be {wanted}, not {reprlib.repr(value)}.")


def read_argument(name: str, value: Any, wanted: Any) -> Any:
    try:
        return read_value(value, wanted)
    except InputError as error:
        raise InputError(f"{name} {error}") from None


def read_number_of(name: str, value: Any, most: int) -> int:
    return int(read_argument(name, value, Annotated[int, Meta(ge=1, le=most)]))


def read_seed(seed: Any) -> int:
    return check_seed(read_argument("seed", seed, int))


def read_setup_options(**given: Any) -> dict[str, Any]:
    """Those of `rules`, `size`, `wrap` and `maze` that are not None, for `Setup.changed`."""
    readers: dict[str, Callable[[Any], Any]] = {
        "rules": lambda rules: read_argument("rules", rules, str),
        "size": _read_size,
        "wrap": lambda wrap: read_argument("wrap", wrap, bool),
        "maze": _read_maze,
    }
    return {name: readers[name](value) for name, value in given.items() if value is not None}


def _read_size(size: Any) -> str:
    match as_builtin(size):
        case str(typed):
            return typed
        case [width, height]:
            return f"{read_argument('width', width, int)}x{read_argument('height', height, int)}"
    raise wrong_argument("size", 'a width and a height, such as "12x8" or (12, 8)', size)


def _read_maze(maze: Any) -> str | Maze:
    return maze if isinstance(maze, Maze) else read_file_name("maze", maze, "a name or a path")


def read_file_name(name: str, value: Any, wanted: str) -> str:
    if not isinstance(value, str | bytes | os.PathLike) or "\0" in (text := os.fsdecode(value)):
        raise wrong_argument(name, wanted, value)
    return str(text)
