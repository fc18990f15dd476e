"""Why a player makes its move, as plain data that any widget can draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from players.game.record import Array
from players.senses.sets import SenseSet


class Shape(Enum):
    ROUTE = auto()  # adjacent tiles in the order of travel, from the one after the head
    CYCLE = auto()  # adjacent tiles in the order of travel; the last leads to the first
    AREA = auto()  # tiles in any order: searched, in reach, in view
    WARNING = auto()  # tiles in any order: fatal, or cut off


@dataclass(frozen=True)
class Overlay:
    """Tiles to mark on the board. Later overlays are drawn over earlier ones."""

    shape: Shape
    label: str  # two or three words, for the legend
    tiles: Array


def best_output(values: Sequence[float]) -> int:
    """The first of equals, as a learner chooses."""
    return max(range(len(values)), key=values.__getitem__)


@dataclass(frozen=True)
class Thought:
    """What went into and came out of a learner for one move."""

    senses: SenseSet
    inputs: Sequence[float]
    outputs: Sequence[float]  # left, ahead, right
    output_label: str = "output"  # or "Q-value"
    activations: Mapping[int, float] = field(default_factory=dict)  # by `Node.id`, inputs too

    @property
    def move(self) -> int:
        return best_output(self.outputs)


@dataclass(frozen=True)
class Explanation:
    reason: str = ""  # one short sentence
    facts: Mapping[str, str] = field(default_factory=dict)  # such as {"route": "7 moves"}
    overlays: Sequence[Overlay] = ()
    thought: Thought | None = None
