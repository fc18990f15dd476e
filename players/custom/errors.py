"""Turns what goes wrong in a user's code into a message with their own files and lines."""

import os
import reprlib
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

from players.custom.helpers import is_library
from players.custom.view import View
from players.system.errors import InputError

_MOST_CALLERS = 8


class PlayerError(InputError):
    """A user's player raised, or returned something that is not a direction."""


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


def bad_return(path: Path, choose: Callable[[View], Any], view: View, answer: Any) -> PlayerError:
    """Asks again under a profiler, to find the line that returned."""
    code = getattr(choose, "__code__", None)
    file, line = (_shown(code.co_filename, path), code.co_firstlineno) if code else (path, 1)

    def note_return(frame: FrameType, event: str, value: Any) -> None:
        nonlocal line
        if event == "return" and frame.f_code is code and repr(value) == repr(answer):
            line = frame.f_lineno

    previous = sys.getprofile()
    sys.setprofile(note_return)
    try:
        choose(view)
    except (Exception, SystemExit):
        pass  # the first answer is the one to report
    finally:
        sys.setprofile(previous)
    return PlayerError(
        f"{file}, line {line}: choose returned {reprlib.repr(answer)}. "
        'It must return "up", "right", "down" or "left".'
    )


def _shown(file: str, path: Path) -> str:
    """A file in the folder of `path` is named the way that the user named `path`."""
    real, main = Path(os.path.realpath(file)), Path(os.path.realpath(path))
    if real == main:
        return str(path)
    if real.is_relative_to(main.parent) and not (path.is_symlink() or file.startswith("<")):
        return str(path.parent / real.relative_to(main.parent))
    return file
