"""Opens any file that holds a network or a table: one of our saves, or another library's."""

from pathlib import Path
from typing import NamedTuple

from players.learned.save import Save
from players.learned.storage import NeedsImport, load_save
from players.networks.description import Brain


class Opened(NamedTuple):
    brain: Brain
    save: Save | None  # None for another library's network, if it cannot play as it is


def open_brain(path: Path) -> Opened:
    try:
        save = load_save(path)
    except NeedsImport as error:
        return Opened(error.network.graph(), None)
    return Opened(save.brain(), save)
