"""Typed NumPy records: state that plain Python and compiled code share, and that copies whole."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Self, TypeAlias, cast, get_origin, get_type_hints

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]

# For a number read from a narrow array. Numba's `int` keeps it narrow, and then compiles every
# function that receives it a second time.
wide = cast(Callable[[Any], int], np.int64)

_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}


class Record:
    """Declares a record's fields by annotation.

    A field is an `int`, `float`, `bool`, another `Record`, or `Annotated[Array, dtype, shape]`
    (Numba has no nested arrays of `bool`: use `uint8`).
    The class is only a declaration: `blank()` returns a `numpy.record` with these fields.
    """

    @classmethod
    def blank(cls) -> Self:
        """A new record, all zeros."""
        return cast(Self, cls.table(1)[0])

    @classmethod
    def table(cls, rows: int) -> Array:
        """An array of blank records."""
        return np.zeros(rows, _layout(cast(type, cls)))

    def copy(self) -> Self:
        """Stands for `numpy.record.copy`."""
        raise NotImplementedError


@cache
def _layout(declared: type) -> np.dtype[Any]:
    # Cached, since Numba remembers every dtype object that it is shown.
    return np.dtype((np.record, _fields(declared)))


def _fields(declared: type) -> np.dtype[Any]:
    fields: list[tuple[Any, ...]] = []
    for name, hint in get_type_hints(declared, include_extras=True).items():
        if hasattr(np.record, name):
            raise TypeError(f"numpy.record.{name} would hide the field {declared.__name__}.{name}")
        if get_origin(hint) is Annotated:
            fields.append((name, *hint.__metadata__))
        else:
            fields.append((name, _SCALARS.get(hint) or _fields(hint)))
    return np.dtype(fields, align=True)
