"""Runs a user's file, and turns what goes wrong in it into a message with the file and line."""

import reprlib
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from players.custom.view import View
from players.system.errors import InputError
from players.system.files import FileError, read_text

_MAX_SOURCE_BYTES = 16 * 2**20


class PlayerError(InputError):
    """A user's player raised, or returned something that is not a direction."""


def load_choose(path: Path) -> Callable[[View], Any]:
    try:
        source = read_text(path, _MAX_SOURCE_BYTES)
    except FileError as error:
        raise PlayerError(str(error)) from error
    module = ModuleType(f"snaketui_player_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # for its own helper modules; last, so that they hide none of ours
    try:
        exec(compile(source, str(path), "exec"), module.__dict__)
    except (Exception, SystemExit) as error:
        raise blame(path, error) from error
    choose: Callable[[View], Any] | None = getattr(module, "choose", None)
    if not callable(choose):
        raise PlayerError(f"{path}: a player's file needs a function: def choose(view)")
    return choose


def blame(path: Path, error: BaseException) -> PlayerError:
    """The error, at the deepest line of the user's file that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    cause = str(error)
    if isinstance(error, SyntaxError) and error.filename == str(path):
        lines, cause = [error.lineno], error.msg
    place = f"{path}, line {lines[-1]}" if lines else str(path)
    return PlayerError(f"{place}: {type(error).__name__}: {cause}".removesuffix(": "))


def bad_return(path: Path, choose: Callable[[View], Any], view: View, answer: Any) -> PlayerError:
    """Asks again under a profiler, to find the line that returned."""
    code = getattr(choose, "__code__", None)
    line = code.co_firstlineno if code else 1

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
        f"{path}, line {line}: choose returned {reprlib.repr(answer)}. "
        'It must return "up", "right", "down" or "left".'
    )
