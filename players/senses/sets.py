"""The sense sets: every input's name and meaning, in the order that a learner sees them.

A set never changes once a released save names it. A changed set gets a new name.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from players.game.errors import InputError
from players.game.grid import MOVE_NAMES

MAX_INPUTS = 128
WINDOW = "window"  # the group of inputs that form a square around the head, row by row


@dataclass(frozen=True)
class Input:
    label: str
    meaning: str
    group: str = ""  # one of `MOVE_NAMES`, `WINDOW`, or "" for the game as a whole
    low: float = 0  # every input is from `low` to 1

    @property
    def name(self) -> str:
        return f"{self.group}.{self.label}" if self.group else self.label


@dataclass(frozen=True)
class SenseSet:
    name: str
    code: int  # what compiled code knows it by
    summary: str
    inputs: tuple[Input, ...]

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.inputs]

    def matching(self, wanted: Iterable[str]) -> list[int]:
        """The positions of inputs by name ("left.room"), label ("room") or group ("window")."""
        found: set[int] = set()
        for word in wanted:
            hits = {
                index
                for index, each in enumerate(self.inputs)
                if word and word in (each.name, each.label, each.group)
            }
            if not hits:
                known = dict.fromkeys(WINDOW if i.group == WINDOW else i.label for i in self.inputs)
                raise InputError(
                    f"The {self.name} senses have no input {word!r}. They have: {', '.join(known)}."
                )
            found |= hits
        return sorted(found)


def for_each_move(*meanings: tuple[str, str]) -> tuple[Input, ...]:
    return tuple(Input(label, meaning, move) for move in MOVE_NAMES for label, meaning in meanings)


_ROOM = ("room", "the share of the free tiles that the head can still reach")
_TAIL = ("tail", "1 if the head can still reach its tail")
_NEARER = ("nearer", "1 if the move ends nearer the fruit")
_BLOCKED = ("blocked", "the share of the three tiles beyond that are wall or body")
_LANE = ("lane", "1 if the move follows the one-way streets")
_WHOLE = ("whole", "1 if the free tiles stay in one piece")
_WHOLE_GAME = (
    Input("length", "the snake's length over the board's tiles"),
    Input("hunger", "moves since the last fruit over the stall limit"),
    Input("distance", "moves to the fruit on an empty board, over width + height - 2"),
)

OPEN, LANES = range(2)

SENSE_SETS = {
    senses.name: senses
    for senses in (
        SenseSet(
            "open",
            OPEN,
            "what each move leaves in reach",
            for_each_move(_ROOM, _TAIL, _NEARER, _BLOCKED, _WHOLE) + _WHOLE_GAME,
        ),
        SenseSet(
            "lanes",
            LANES,
            "what each move leaves in reach, and one-way streets",
            for_each_move(_ROOM, _TAIL, _NEARER, _LANE, _WHOLE) + _WHOLE_GAME,
        ),
    )
}


def senses_named(name: str) -> SenseSet:
    if name not in SENSE_SETS:
        raise InputError(f"There are no senses called {name!r}. Choose: {', '.join(SENSE_SETS)}.")
    return SENSE_SETS[name]
