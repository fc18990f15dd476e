"""Hands helpers and kernels to Numba."""

from collections.abc import Callable
from typing import Any, cast

import numba
from numba.extending import register_jitable

from players.jit.cache import KernelCache
from players.jit.linking import LinkOnlyCompiler

# No reference counts and no checks for division by zero: hot loops neither allocate nor raise.
# Nothing calls them through C pointers, and leaving those wrappers out saves compiling time.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# Numba's rewrites serve array expressions and mixed tuples, which helpers do without.
_HELPER_OPTIONS = {**_OPTIONS, "pipeline_class": LinkOnlyCompiler, "no_rewrites": True}


def register_helper(function: Callable[..., Any]) -> None:
    register_jitable(**_HELPER_OPTIONS)(function)


def dispatcher_for(function: Callable[..., Any]) -> Callable[..., Any]:
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = KernelCache(f"{function.__module__}.{function.__qualname__}")
    return cast(Callable[..., Any], dispatcher)
