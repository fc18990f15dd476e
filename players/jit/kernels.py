"""Marks the functions that Numba compiles. Numba itself loads when a kernel is first called."""

import threading
import zlib
from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_new_helpers: list[Callable[..., Any]] = []  # that Numba has not been told of yet
_loading = threading.Lock()  # two threads that import Numba together can see half a module


def jitable(function: Function) -> Function:
    """A helper: compiled into the kernels that call it, and still plain Python to Python.

    It cannot allocate, so it works in arrays and records that it is given.
    """
    _new_helpers.append(function)
    return function


def kernel(function: Function) -> Function:
    """An entry point from Python: compiled on first use, cached, and run without the GIL."""
    compiled: Callable[..., Any] | None = None

    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            with _loading:
                from players.jit import compiler

                while _new_helpers:
                    compiler.register_helper(_new_helpers.pop())
                compiled = compiled or compiler.dispatcher_for(function)
        return compiled(*arguments)

    return cast(Function, call)


def specialised(template: Function, **functions: Callable[..., Any]) -> Function:
    """A copy of `template` in which some of the functions that it calls are replaced.

    Passing functions as arguments would do the same, but Numba could not cache it. The copy's name
    lists the replacements, so that each combination is cached apart.
    """
    copy = FunctionType(template.__code__, template.__globals__ | functions)
    parts = (f"{each.__module__}.{each.__qualname__}" for each in functions.values())
    copy.__qualname__ = f"{template.__name__}_{zlib.crc32(' '.join(parts).encode()):08x}"
    return cast(Function, copy)
