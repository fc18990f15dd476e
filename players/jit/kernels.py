"""Marks the functions that Numba compiles. Numba itself loads when a kernel is first called."""

import threading
from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

loading_numba = threading.Lock()  # two threads that import it together can see half a module


def jitable(function: Function) -> Function:
    """A helper: compiled into the kernels that call it, and still plain Python to Python.

    It cannot allocate, so it works in arrays and records that it is given. It may be a closure.
    """
    vars(function)["jitable"] = True
    return function


def fastmath(function: Function) -> Function:
    """Lets the compiler reorder this function's own float arithmetic, and so vectorise its sums.

    Goes under `@jitable` or `@kernel`. NaN and infinity keep their meaning, but the last bits of a
    result may differ between processors.
    """
    vars(function)["fastmath"] = True
    return function


def inlined(function: Function) -> Function:
    """Builds a helper into each caller, where passing its arrays would take longer than its work.

    Goes under `@jitable`.
    """
    vars(function)["inlined"] = True
    return function


def kernel(function: Function) -> Function:
    """An entry point from Python: compiled on first use, cached, and run without the GIL."""
    compiled: Callable[..., Any] | None = None

    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            with loading_numba:
                from players.jit.compiler import compile_kernel

                compiled = compiled or compile_kernel(function)
        return compiled(*arguments)

    return cast(Function, call)


def specialised(template: Function, **replacements: Any) -> Function:
    """A helper like `template`, in which some of the functions or constants are replaced.

    Passing functions as arguments would do the same, but such a kernel could not be cached.
    """
    namespace = template.__globals__ | replacements
    copy = FunctionType(
        template.__code__, namespace, None, template.__defaults__, template.__closure__
    )
    vars(copy).update(vars(template))
    return cast(Function, jitable(copy))
