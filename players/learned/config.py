"""Reads the file of `--config`: TOML, or a config of neat-python's."""

import os
import tomllib
from pathlib import Path
from typing import Any

from players.custom.own_code import OwnCode, names_code
from players.learned.kinds import KINDS
from players.learned.neat.neat_python_config import is_neat_python, translate
from players.system.errors import InputError
from players.system.files import FileError, read_text

_MAX_BYTES = 2**20


def read_config(path: Path, kind: str) -> tuple[dict[str, Any], list[str]]:
    """The choices for `make_plan`, and the keys of neat-python's that have no counterpart here."""
    text = read_text(path, _MAX_BYTES)
    try:
        if not is_neat_python(text):
            return _with_files_beside(path, _read_toml(text, kind)), []
        if kind != "neat":
            raise InputError(f"this is a neat-python config. It suits neat, but not {kind}.")
        return translate(text)
    except InputError as error:
        raise FileError(path, str(error)) from error


def _read_toml(text: str, kind: str) -> dict[str, Any]:
    """The top level, under `[settings]`, under the learner's own section."""
    try:
        choices = _tidied(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"this is not valid TOML: {error}") from error
    if choices and choices.keys() <= set(KINDS) - {kind}:
        raise InputError(f"this has settings for {' and '.join(choices)}, but none for {kind}.")
    for section in ("settings", kind):
        if isinstance(choices.get(section), dict):
            choices |= _tidied(choices.pop(section))
    sections = [name for name, value in choices.items() if isinstance(value, dict)]
    if unknown := [name for name in sections if name not in KINDS]:
        known = ", ".join(f"[{name}]" for name in ("settings", *KINDS))
        raise InputError(f"there is no section [{unknown[0]}]. Choose: {known}.")
    return {key: value for key, value in choices.items() if key not in sections}


def _with_files_beside(path: Path, choices: dict[str, Any]) -> dict[str, Any]:
    """A maze or Python file that lies beside the config is found from any working folder."""
    keys = "maze", *(role for role in OwnCode._fields if names_code(choices.get(role)))
    beside = {key: path.parent / str(choices.get(key, "")) for key in keys}
    return choices | {key: str(file) for key, file in beside.items() if os.path.isfile(file)}  # noqa: PTH113


def _tidied(table: dict[str, Any]) -> dict[str, Any]:
    return {key.lower().replace("-", "_"): value for key, value in table.items()}
