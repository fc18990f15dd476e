"""Typed text to a checked value and back, by the value's annotation."""

import re
from typing import Any

import msgspec
from msgspec import inspect, structs

from players.system.counts import typed_count
from players.system.errors import InputError


def as_typed(value: Any) -> str:
    """The text that `read_value` reads as this value."""
    if isinstance(value, tuple):
        return "+".join(map(as_typed, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def as_builtin(value: Any) -> Any:
    """NumPy's numbers and arrays as Python's numbers and lists, also inside a list or tuple."""
    if isinstance(value, list | tuple):
        return list(map(as_builtin, value))
    return value.tolist() if hasattr(type(value), "tolist") else value


def read_value(raw: Any, wanted: Any) -> Any:
    """A value from a file, or typed text, as the type `wanted`. A list is typed as `a+b`."""
    bare = _bare(inspect.type_info(wanted))
    value = as_builtin(raw)
    if isinstance(value, str):
        value = value.strip()
        if isinstance(bare, inspect.CollectionType):
            are_names = isinstance(_bare(bare.item_type), inspect.StrType)  # which may hold spaces
            marks = "[+,]" if are_names else r"[+,\s]"
            parts = [part.strip() for part in re.split(marks, value) if part.strip()]
            value = [] if parts == ["none"] else parts
        elif isinstance(bare, inspect.BoolType):
            value = {"yes": True, "on": True, "no": False, "off": False}.get(value.lower(), value)
        elif isinstance(bare, inspect.IntType | inspect.FloatType):
            value = _number(value)
    try:
        return msgspec.convert(value, wanted, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"must be {_expected(bare)}, not {raw!r}.") from error


def read_count(typed: str, most: int) -> int:
    count = typed_count(typed)
    if count is None or not 1 <= count <= most:
        raise InputError(f"must be a whole number from 1 to {most:,}, not {typed!r}.")
    return count


def _number(text: str) -> Any:
    for parse in (int, float):
        try:
            return parse(text)
        except ValueError:
            continue
    return text


def _expected(described: inspect.Type) -> str:
    match described:
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType() | inspect.FloatType():
            noun = "a whole number" if isinstance(described, inspect.IntType) else "a number"
            if described.ge is not None and described.le is not None:
                return f"{noun} from {described.ge:,} to {described.le:,}"
            limits = {
                "at least": described.ge,
                "above": described.gt,
                "at most": described.le,
                "below": described.lt,
            }
            said = [f"{words} {limit:,}" for words, limit in limits.items() if limit is not None]
            return ", ".join([noun, *said])
        case inspect.LiteralType():
            return "one of " + ", ".join(map(str, described.values))
        case inspect.CollectionType():
            most = f" of up to {described.max_length}" if described.max_length else ""
            return f"a list (a+b){most} in which each is {_expected(_bare(described.item_type))}"
    return "a name"


def setting_help(field: structs.FieldInfo) -> str:
    described = inspect.type_info(field.type)
    schema = described.extra_json_schema if isinstance(described, inspect.Metadata) else None
    return str((schema or {}).get("description", ""))


def setting_range(field: structs.FieldInfo) -> str:
    """The values that it may have, in words."""
    return _expected(_bare(inspect.type_info(field.type)))


def setting_options(field: structs.FieldInfo) -> list[str]:
    """Its values as typed, if it has only a few."""
    described = _bare(inspect.type_info(field.type))
    if isinstance(described, inspect.LiteralType):
        return list(map(as_typed, described.values))
    return ["true", "false"] if isinstance(described, inspect.BoolType) else []


def _bare(described: inspect.Type) -> inspect.Type:
    if isinstance(described, inspect.Metadata):
        return _bare(described.type)
    # A union is a list, and the lone item that may stand for it.
    return described.types[0] if isinstance(described, inspect.UnionType) else described
