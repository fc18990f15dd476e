"""The one way by which compiled code calls Python.

Kernels reach it by a linker's symbol. An address would differ in each process, and so could not be
cached.
"""

import ctypes
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Handler: TypeAlias = Callable[[int, int, int], float]

SYMBOL = "snaketui_call_python"

_handler: Handler | None = None
_failures: list[BaseException] = []


def call_python(first: int, second: int, third: int) -> float:
    """The handler's answer. NaN if there is no handler or it failed, and the caller must raise."""
    try:
        return _handler(first, second, third) if _handler else math.nan
    except BaseException as error:  # none can pass through compiled code
        _failures.append(error)
        return math.nan


ENTRY = ctypes.CFUNCTYPE(ctypes.c_double, *[ctypes.c_int64] * 3)(call_python)


@contextmanager
def handled_by(handler: Handler) -> Iterator[None]:
    """For all threads. What the handler raises comes out here, in place of the caller's error."""
    global _handler
    earlier, _handler = _handler, handler
    try:
        yield
    except Exception:
        if _failures:
            raise _failures[0] from _failures[0].__cause__
        raise
    finally:
        _handler = earlier
        _failures.clear()
