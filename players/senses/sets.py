"""The sense sets: every input's name and meaning, in the order that a learner sees them.

A set never changes once a released save names it. A changed set gets a new name.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from players.game.grid import DIRECTION_NAMES, MOVE_NAMES
from players.system.errors import InputError

MAX_INPUTS = 128
WINDOW = "window"  # the group of inputs that form a square around the head, row by row
WINDOW_REACH = 2  # tiles from the head to the square's edge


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

_BASIC = (
    *(Input("danger", "1 if the move is fatal", move) for move in ("ahead", "right", "left")),
    *(Input(f"facing-{way}", f"1 if the snake is heading {way}") for way in DIRECTION_NAMES),
    *(Input(f"fruit-{way}", f"1 if the fruit is further {way}") for way in DIRECTION_NAMES),
)
_FRUIT_OFFSET = (
    Input("fruit-x", "columns from the head to the fruit, over the width", low=-1),
    Input("fruit-y", "rows from the head to the fruit, over the height", low=-1),
)


def _window_tile(across: int, down: int) -> Input:
    """Named by compass: "n2e1" is two tiles north of the head and one east."""
    legs = (("s" if down > 0 else "n", abs(down)), ("e" if across > 0 else "w", abs(across)))
    label = "".join(f"{way}{tiles}" for way, tiles in legs if tiles) or "head"
    return Input(label, "1 if the tile is wall or body, and not the leaving tail", WINDOW)


_SPAN = range(-WINDOW_REACH, WINDOW_REACH + 1)
_WINDOW_TILES = tuple(_window_tile(across, down) for down in _SPAN for across in _SPAN)

OPEN, LANES, BASIC, BASIC_AND_WINDOW = range(4)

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
        SenseSet("basic", BASIC, "danger, heading and the way to the fruit, as yes or no", _BASIC),
        SenseSet(
            "window",
            BASIC_AND_WINDOW,
            "the basic senses, each move's room, and the 5x5 tiles around the head",
            _BASIC + for_each_move(_ROOM) + _WINDOW_TILES + _FRUIT_OFFSET,
        ),
    )
}


def senses_named(name: str) -> SenseSet:
    if name not in SENSE_SETS:
        raise InputError(f"There are no senses called {name!r}. Choose: {', '.join(SENSE_SETS)}.")
    return SENSE_SETS[name]
