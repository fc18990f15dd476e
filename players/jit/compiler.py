"""Hands a kernel, and the helpers that it reaches, to Numba."""

import ctypes
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any, cast

import llvmlite.binding
import numba
import numpy as np
from numba.extending import overload

from players.jit import callback
from players.jit.cache import WITHOUT_REFERENCE_COUNTS, describe_type, keep_on_disk
from players.jit.fingerprint import digest, fingerprint

# Hot loops neither allocate nor raise, so they count no references and check for no zero divisor.
_OPTIONS = {**WITHOUT_REFERENCE_COUNTS, "error_model": "numpy"}
_FASTMATH = ("arcp", "contract", "nsz", "reassoc")  # LLVM's flags that leave NaN and infinity alone


llvmlite.binding.add_symbol(callback.SYMBOL, ctypes.cast(callback.ENTRY, ctypes.c_void_p).value)


def _call_python(first: Any, second: Any, third: Any) -> Callable[..., Any]:
    entry = numba.types.ExternalFunction(callback.SYMBOL, numba.float64(*[numba.int64] * 3))

    def call(first: Any, second: Any, third: Any) -> Any:
        return entry(first, second, third)

    return call


overload(callback.call_python, jit_options=_OPTIONS)(_call_python)


def compile_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Each signature is loaded from the cache, or else compiled, when it is first called."""
    if numba.config.DISABLE_JIT:
        return np.errstate(all="ignore")(function)  # compiled integers wrap in silence too
    key = _key(function)
    dispatcher = numba.njit(nogil=True, **_options(function))(_named(function, key))
    keep_on_disk(dispatcher, function.__name__, key)
    return cast(Callable[..., Any], dispatcher)


@cache
def _register_helper(function: Callable[..., Any]) -> str:
    """Lets compiled code call it, and returns its key."""
    key = _key(function)

    def implementation(*types: Any, **named_types: Any) -> Callable[..., Any]:
        return _named(function, digest(key, [*map(describe_type, types)], named_types))

    overload(function, jit_options=_options(function), strict=False)(implementation)
    return key


def _key(function: Callable[..., Any]) -> str:
    inline = hasattr(function, "inlined")
    return digest(
        fingerprint(function, _register_helper), _OPTIONS, _fastmath_flags(function), inline
    )


def _fastmath_flags(function: Callable[..., Any]) -> tuple[str, ...]:
    return _FASTMATH if hasattr(function, "fastmath") else ()


def _options(function: Callable[..., Any]) -> dict[str, Any]:
    fastmath = set(_fastmath_flags(function)) or False
    return {**_OPTIONS, "fastmath": fastmath, "forceinline": hasattr(function, "inlined")}


def _named(function: Callable[..., Any], key: str) -> Callable[..., Any]:
    """A copy with a name of its own: cached kernels share any machine code that has one name."""
    copy = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    copy.__qualname__ = f"{function.__name__}_{key}"
    return copy
