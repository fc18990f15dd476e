"""Opens any file that holds a network or a table: one of our saves, or a neat-python export."""

from pathlib import Path
from typing import NamedTuple

from players.learned.save import Save
from players.learned.storage import ForeignNetwork, load_save
from players.networks.description import Brain
from players.networks.neat_python import read_foreign


class Opened(NamedTuple):
    brain: Brain
    save: Save | None  # None for a network from neat-python


def open_brain(path: Path) -> Opened:
    try:
        save = load_save(path)
    except ForeignNetwork:
        return Opened(read_foreign(path), None)
    return Opened(save.brain(), save)
