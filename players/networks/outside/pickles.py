"""Reads a pickle as data. Python's own unpickler is never used, and nothing is ever imported.

A pickle is a program for a stack machine. This machine builds only numbers, text, lists and dicts,
and where the program names a class or a function, it looks in the table that it was given.
"""

import pickletools
import warnings
from collections.abc import Callable, Mapping
from itertools import islice
from typing import IO, Any

from players.networks.outside.limits import MAX_PICKLE_STEPS, Refused, damaged

_LITERALS = {
    *("NONE", "BININT", "BININT1", "BININT2", "LONG1", "BINFLOAT", "SHORT_BINSTRING", "BINSTRING"),
    *("SHORT_BINUNICODE", "BINUNICODE", "SHORT_BINBYTES", "BINBYTES", "BYTEARRAY8"),
}
_FRESH: dict[str, Callable[[], Any]] = {
    "NEWTRUE": lambda: True,
    "NEWFALSE": bool,
    "EMPTY_TUPLE": tuple,
    "EMPTY_LIST": list,
    "EMPTY_DICT": dict,
}
_MOST_ARGUMENTS = 8
_TUPLE_SIZES = {"TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}


class NotAllowed(Refused):
    """The pickle names something that is not in the table."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


def read_pickle(
    stream: IO[bytes], allowed: Mapping[str, Any], persistent: Callable[[Any], Any]
) -> Any:
    """The next pickle in the stream. `allowed` has what stands in for each "module.name"."""
    machine = _Machine(allowed, persistent)
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd escapes in a damaged file's text
            for opcode, argument, _ in islice(pickletools.genops(stream), MAX_PICKLE_STEPS):
                if opcode.name == "STOP":
                    return machine.stack.pop()
                machine.step(opcode.name, argument)
    except Refused:
        raise
    except (LookupError, OverflowError, TypeError, ValueError) as error:
        raise damaged(error) from error
    raise Refused(f"its pickle has more than the limit of {MAX_PICKLE_STEPS:,} steps.")


class _Machine:
    def __init__(self, allowed: Mapping[str, Any], persistent: Callable[[Any], Any]) -> None:
        self.stack: list[Any] = []
        self._allowed, self._persistent = allowed, persistent
        self._marks: list[int] = []
        self._memo: dict[int, Any] = {}

    def step(self, name: str, argument: Any) -> None:
        stack = self.stack
        match name:
            case "PROTO" | "FRAME":
                pass
            case _ if name in _LITERALS:
                stack.append(argument)
            case _ if name in _FRESH:
                stack.append(_FRESH[name]())
            case "MARK":
                self._marks.append(len(stack))
            case "TUPLE" | "TUPLE1" | "TUPLE2" | "TUPLE3":
                stack.append(tuple(self._take(_TUPLE_SIZES.get(name))))
            case "APPEND" | "APPENDS":
                items = self._take(1 if name == "APPEND" else None)
                list.extend(stack[-1], items)
            case "SETITEM" | "SETITEMS":
                items = self._take(2 if name == "SETITEM" else None)
                for key, value in zip(items[::2], items[1::2], strict=True):
                    dict.__setitem__(stack[-1], _as_key(key), value)
            case "BINPUT" | "LONG_BINPUT" | "MEMOIZE":
                self._memo[len(self._memo) if argument is None else argument] = stack[-1]
            case "BINGET" | "LONG_BINGET":
                stack.append(self._memo[argument])
            case "GLOBAL":
                stack.append(self._find(*argument.split(" ", 1)))
            case "STACK_GLOBAL":
                stack.append(self._find(*self._take(2)))
            case "BINPERSID":
                stack.append(self._persistent(stack.pop()))
            case "REDUCE":
                stand_in, arguments = self._take(2)  # only the table holds anything callable
                if len(arguments) > _MOST_ARGUMENTS:
                    raise ValueError("a call has too many arguments")
                stack.append(stand_in(*arguments))
            case "BUILD":
                stack.pop()  # an object's attributes, such as a state dict's `_metadata`
            case _:
                raise NotAllowed(f"the pickle instruction {name}")

    def _take(self, count: int | None) -> list[Any]:
        """The top of the stack: this many items, or all since the last mark."""
        start = self._marks.pop() if count is None else len(self.stack) - count
        if not 0 <= start <= len(self.stack):
            raise ValueError("its pickle takes more than it gave")
        items = self.stack[start:]
        del self.stack[start:]
        return items

    def _find(self, module: str, name: str) -> Any:
        full_name = ".".join((module, name))
        if full_name not in self._allowed:
            raise NotAllowed(full_name[:100])
        return self._allowed[full_name]


def _as_key(key: Any) -> str:
    """Only names matter. Hashing anything else, such as tuples within tuples, can take for ever."""
    return key if isinstance(key, str) else str(key) if isinstance(key, int) else ""
