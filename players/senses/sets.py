"""The built-in sense sets. A new one is a module with `SENSES`, and a line here."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from players.senses.sense_set import SenseSet
from players.system.errors import InputError

_MODULES = {
    "open": "reach",
    "lanes": "lanes",
    "streets": "streets",
    "rays": "rays",
    "basic": "basic",
    "tutorial": "tutorial",
    "window": "window",
    "sight": "sight",
}


class _SenseSets(Mapping[str, SenseSet]):
    """Each is imported on first use, as naming the thousands of inputs would slow every start."""

    def __getitem__(self, name: str) -> SenseSet:
        found: SenseSet = import_module(f"{__package__}.{_MODULES[name]}").SENSES
        return found

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


SENSE_SETS = _SenseSets()


def senses_named(name: str) -> SenseSet:
    if name not in _MODULES:
        raise InputError(f"There are no senses called {name!r}. Choose: {', '.join(_MODULES)}.")
    return SENSE_SETS[name]
