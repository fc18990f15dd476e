"""Tiles that a player or a sense set marks on the board."""

from dataclasses import dataclass
from enum import Enum, auto

from players.game.record import Array


class Shape(Enum):
    ROUTE = auto()  # adjacent tiles in the order of travel, from the one after the head
    CYCLE = auto()  # adjacent tiles in the order of travel; the last leads to the first
    AREA = auto()  # tiles in any order: searched, in reach, in view
    WARNING = auto()  # tiles in any order: fatal, or cut off
    OTHER_AREA = auto()  # a second area, to be told from the first
    FOCUS = auto()  # tiles in any order, of any kind: those that a reason is about
    ARROWS = auto()  # tiles in any order, each with its `ways`


@dataclass(frozen=True)
class Overlay:
    """Tiles to mark on the board. Later overlays are drawn over earlier ones."""

    shape: Shape
    label: str  # two or three words, for the legend
    tiles: Array
    ways: Array | None = None  # for each tile of `ARROWS`, a bit for each direction
