"""Turns what goes wrong in a user's code into a message with their own files and lines."""

import os
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from types import FrameType
from typing import Any

from players.custom.helpers import is_library
from players.custom.view import View
from players.system.errors import InputError

_MOST_CALLERS = 8


class PlayerError(InputError):
    """A user's code raised, or returned something that cannot be used."""


def error_in(path: Path, error: BaseException) -> PlayerError:
    """The error at the user's deepest line, and then the lines of theirs that led there."""
    frames = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    cause = str(error)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames.append((error.filename, error.lineno, ""))
        cause = error.msg
    places = [
        (f"{_shown(file, path)}, line {line}", function)
        for file, line, function in dict.fromkeys(reversed(frames))
        if _shown(file, path) == str(path) or not is_library(file)
    ]
    place = places[0][0] if places else path
    message = f"{place}: {type(error).__name__}: {cause}".removesuffix(": ")
    callers = [
        place if function == "<module>" else f"{place}, in {function}"
        for place, function in places[1:]
    ]
    if len(callers) > _MOST_CALLERS:
        callers[_MOST_CALLERS - 2 : -1] = ["..."]
    return PlayerError(f"{message} (from {'; '.join(callers)})" if callers else message)


def on_seed(error: PlayerError, seed: int) -> PlayerError:
    failed = PlayerError(f"{error} (in the game with seed {seed})")
    failed.__cause__ = error.__cause__
    return failed


def own_traceback(error: PlayerError) -> str:
    """As Python would print what the user's code raised, from their first line on."""
    if (cause := error.__cause__) is None:
        return ""
    frames = cause.__traceback__
    while frames and is_library(frames.tb_frame.f_code.co_filename):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(cause), cause, frames))


def file_of(function: Callable[..., Any]) -> Path:
    """Where a function that was passed from Python was written, or else its name."""
    code = getattr(function, "__code__", None)
    return Path(code.co_filename if code else type(function).__name__)


def bad_return(
    path: Path, function: Callable[..., Any], views: Sequence[View], answer: Any, problem: str
) -> PlayerError:
    """Asks again under a profiler, to find the line that returned."""
    code = getattr(function, "__code__", None)
    file, line = (_shown(code.co_filename, path), code.co_firstlineno) if code else (path, 1)

    def note_return(frame: FrameType, event: str, value: Any) -> None:
        nonlocal line
        if event == "return" and frame.f_code is code and repr(value) == repr(answer):
            line = frame.f_lineno

    previous = sys.getprofile()
    sys.setprofile(note_return)
    try:
        function(*views)
    except (Exception, SystemExit):
        pass  # the first answer is the one to report
    finally:
        sys.setprofile(previous)
    return PlayerError(f"{file}, line {line}: {problem}")


def _shown(file: str, path: Path) -> str:
    """A file in the folder of `path` is named the way that the user named `path`."""
    real, main = Path(os.path.realpath(file)), Path(os.path.realpath(path))
    if real == main:
        return str(path)
    if real.is_relative_to(main.parent) and not (path.is_symlink() or file.startswith("<")):
        return str(path.parent / real.relative_to(main.parent))
    return file
