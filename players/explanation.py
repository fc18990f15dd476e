"""Why a player makes its move, as plain data that any widget can draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from players.game.grid import MOVE_NAMES
from players.game.overlay import Overlay
from players.senses.sense_set import Senses, SenseSet


def best_output(values: Sequence[float]) -> int:
    """The first of equals, as a learner chooses."""
    return max(range(len(values)), key=values.__getitem__)


@dataclass(frozen=True)
class Thought:
    """What went into and came out of a learner for one move."""

    senses: SenseSet
    inputs: Sequence[float]
    outputs: Sequence[float]  # one for each of `moves`
    output_label: str = "output"  # or "Q-value", or "probability"
    activations: Mapping[int, float] = field(default_factory=dict)  # by `Node.id`, inputs too
    moves: Sequence[str] = MOVE_NAMES  # what the outputs mean, which may be `DIRECTION_NAMES`
    chosen: int | None = None  # the output that was followed, if not the first of the highest
    expected: float | None = None  # the rewards that it expects from here on, if it says
    are_chances: bool = False  # the outputs are probabilities

    # What `explain_choice` adds.
    directions: Sequence[int] = ()  # in which each output would send the head
    fatal: Sequence[bool] = ()  # for each output
    deciding: Sequence[int] = ()  # the positions of the inputs that the reason names
    mattered: Sequence[int] = ()  # of those and, in a picture, of the next few
    seen: Senses | None = None  # from which `senses` shows an input on the board

    @property
    def move(self) -> int:
        return best_output(self.outputs) if self.chosen is None else self.chosen

    @property
    def is_fatal(self) -> bool:
        return bool(self.fatal) and self.fatal[self.move]


@dataclass(frozen=True)
class Explanation:
    reason: str = ""  # one short sentence
    facts: Mapping[str, str] = field(default_factory=dict)  # such as {"route": "7 moves"}
    overlays: Sequence[Overlay] = ()
    thought: Thought | None = None
