"""Typed NumPy records: state that plain Python and compiled code share, and that copies whole."""

from collections.abc import Callable
from operator import itemgetter
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeAlias, cast, get_origin, get_type_hints

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]

# For a number read from a narrow array. Numba's `int` keeps it narrow, and then compiles every
# function that receives it a second time.
wide = cast(Callable[[Any], int], np.int64)

_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}

if TYPE_CHECKING:

    class _Scalar:
        def copy(self) -> Self: ...

else:
    _Scalar = np.void


class Record(_Scalar):
    """A NumPy structured scalar whose fields are declared by annotation.

    A field is an `int`, `float`, `bool`, another `Record`, or `Annotated[Array, dtype, shape]`
    (Numba has no nested arrays of `bool`: use `uint8`).
    """

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        fields: list[tuple[Any, ...]] = []
        for name, hint in get_type_hints(cls, include_extras=True).items():
            if get_origin(hint) is Annotated:
                fields.append((name, *hint.__metadata__))
            else:
                fields.append((name, _SCALARS.get(hint) or _FIELDS[hint]))
            setattr(cls, name, _field(name, _LAYOUTS.get(hint)))
        _FIELDS[cls] = np.dtype(fields, align=True)
        _LAYOUTS[cls] = np.dtype((cls, _FIELDS[cls]))

    @classmethod
    def blank(cls) -> Self:
        """A new record, all zeros."""
        return cast(Self, cls.table(1)[0])

    @classmethod
    def table(cls, rows: int) -> Array:
        """An array of blank records."""
        return np.zeros(rows, _LAYOUTS[cls])

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cast(Self, np.frombuffer(bytearray(data), _LAYOUTS[cls])[0])

    def __reduce__(self) -> tuple[Any, ...]:
        """NumPy's own way would give back a record that drops whatever is written to it."""
        return self.from_bytes, (self.as_table().tobytes(),)

    def as_table(self) -> Array:
        """The same memory as a table of one row, which a kernel takes several times faster."""
        return np.asarray(self).reshape(1).view(_LAYOUTS[type(self)])

    def take_fields(self, source: object) -> None:
        """Copy each field for which `source` has an attribute of the same name."""
        for name in _FIELDS[type(self)].names or ():
            if hasattr(source, name):
                setattr(self, name, getattr(source, name))


_FIELDS: dict[type, np.dtype[Any]] = {}
_LAYOUTS: dict[type, np.dtype[Any]] = {}  # made once, as Numba remembers each one that it is shown


def _field(name: str, nested: np.dtype[Any] | None) -> property:
    """Several times faster than `numpy.record`'s own attributes."""

    def get_nested(record: Any) -> Any:
        return record[name].view(nested)

    def put(record: Any, value: Any) -> None:
        record[name] = value

    return property(itemgetter(name) if nested is None else get_nested, put)
