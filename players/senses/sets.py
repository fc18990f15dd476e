"""The built-in sense sets. A new one is a module with `SENSES`, named in this list."""

from players.senses import basic, lanes, rays, reach, sight, streets, tutorial, window
from players.senses.sense_set import SenseSet
from players.system.errors import InputError

SENSE_SETS: dict[str, SenseSet] = {
    module.SENSES.name: module.SENSES
    for module in (reach, lanes, streets, rays, basic, tutorial, window, sight)
}


def senses_named(name: str) -> SenseSet:
    if name not in SENSE_SETS:
        raise InputError(f"There are no senses called {name!r}. Choose: {', '.join(SENSE_SETS)}.")
    return SENSE_SETS[name]
