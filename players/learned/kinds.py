"""The learners, by the `kind` in their saves. A new one is a package with a `format.SAVE`."""

from importlib import import_module
from typing import TYPE_CHECKING

from players.system.errors import InputError

if TYPE_CHECKING:
    from players.learned.save import Save

KINDS = ("neat", "dqn", "qtable")


def learner(kind: str) -> "type[Save]":
    if kind not in KINDS:
        raise InputError(f"There is no learner called {kind!r}. Choose: {', '.join(KINDS)}.")
    save: type[Save] = import_module(f"players.learned.{kind}.format").SAVE
    return save
