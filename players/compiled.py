"""The two decorators for compiled code. Importing this module also makes the rules compilable."""

import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from players.game import chance, grid, rules
from players.kernel_cache import KernelCache
from players.linking import LinkOnlyCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

# No reference counts and no checks for division by zero: hot loops neither allocate nor raise.
# Nothing calls them through C pointers, and leaving those wrappers out saves compiling time.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# Numba's rewrites serve array expressions and mixed tuples, which helpers do without.
_HELPER_OPTIONS = {**_OPTIONS, "pipeline_class": LinkOnlyCompiler, "no_rewrites": True}


def jitable(function: Function) -> Function:
    """A helper: compiled into the kernels that call it, and still plain Python to Python.

    It cannot allocate, so it works in arrays and records that it is given.
    """
    return cast(Function, register_jitable(**_HELPER_OPTIONS)(function))


def kernel(function: Function, **options: Any) -> Function:
    """An entry point from Python: compiled on first use, cached, and run without the GIL."""
    dispatcher = numba.njit(nogil=True, **_OPTIONS, **options)(function)
    dispatcher._cache = KernelCache(f"{function.__module__}.{function.__qualname__}")
    return cast(Function, dispatcher)


def specialised(template: Function, name: str, **functions: Callable[..., Any]) -> Function:
    """A kernel that is `template` with some of the functions that it calls replaced.

    Passing functions as arguments would do the same, but Numba could not cache it.
    """
    clone = FunctionType(template.__code__, template.__globals__ | functions)
    clone.__qualname__ = f"{template.__name__}_{name.replace('.', '_')}"
    return kernel(cast(Function, clone))


for _module in (grid, chance, rules):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            jitable(_function)

follow = kernel(rules.follow)
