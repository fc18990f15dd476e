"""Hashes of all that Numba reads when it compiles a function, and of nothing else.

Comments, line numbers and the file's other functions play no part, so editing them costs no
compiling.
"""

import dis
import hashlib
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import EnumType
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np


def digest(*parts: Any) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def fingerprint(function: Callable[..., Any], of_helper: Callable[[Any], str]) -> str:
    """Covers the code and the values that it names. `of_helper` gives each helper's fingerprint."""
    code = function.__code__
    attributes = frozenset(name for each in _code_within(code) for name in each.co_names)

    def describe(value: Any, names: frozenset[str] = attributes) -> Any:
        if isinstance(value, ModuleType):  # as in `rules.step`
            used = sorted(names & vars(value).keys())
            return [(name, describe(getattr(value, name), names - {name})) for name in used]
        if isinstance(value, CodeType):
            constants = [each for each in value.co_consts if not _is_docstring(each, function)]
            variables = value.co_argcount, value.co_varnames, value.co_freevars, value.co_names
            return value.co_code, value.co_exceptiontable, variables, [*map(describe, constants)]
        if isinstance(value, tuple):
            return getattr(value, "_fields", None), [*map(describe, value)]
        if inspect.isfunction(value) and hasattr(value, "jitable"):
            return of_helper(value)
        return _describe_constant(value)

    named = [function.__globals__.get(name) for name in _global_names(code)]
    enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
    return digest(describe((code, function.__defaults__, *named, *enclosed)))


def _is_docstring(constant: Any, function: Callable[..., Any]) -> bool:
    return isinstance(constant, str) and constant == function.__doc__


def _code_within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_within(constant)


def _global_names(code: CodeType) -> list[str]:
    steps = (step for each in _code_within(code) for step in dis.get_instructions(each))
    return sorted({step.argval for step in steps if step.opname == "LOAD_GLOBAL"})


def _describe_constant(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.descr, value.shape, value.tobytes()
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
    if isinstance(value, EnumType):
        return repr(value.__members__)
    if isinstance(value, type):
        fields = getattr(value, "_fields", None), getattr(value, "_field_defaults", None)
        return value.__module__, value.__qualname__, fields
    if callable(value):
        # Numba knows it by other means, such as an `overload`, which stands in the same file.
        with suppress(TypeError, OSError):
            return value.__name__, Path(inspect.getfile(inspect.unwrap(value))).read_bytes()
        return value.__name__
    return repr(value)
