"""What a sense set is: named inputs, and the function that fills them in from a game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Annotated, TypeAlias

import numpy as np

from players.game.grid import AHEAD, MOVE_NAMES, Point
from players.game.overlay import Overlay
from players.game.record import Array, Record
from players.game.rules import GameState
from players.game.setup import Setup
from players.jit.kernels import jitable, kernel, specialised
from players.senses.outlook import Outlook
from players.senses.showing import lit, tile_after
from players.senses.street_map import StreetMap
from players.system.errors import InputError

MAX_INPUTS = 128
MAX_SPARSE_INPUTS = 4200
MAX_ONES = 736  # of those, at once

Show: TypeAlias = Callable[[GameState, "Senses", int], list[Overlay]]


@dataclass(frozen=True)
class Input:
    label: str
    meaning: str  # a plain sentence
    group: str = ""  # one of `MOVE_NAMES`, a name of the set's own, or "" for the whole game
    low: float = 0  # every input is from `low` to 1
    place: Point | None = None  # of its tile in the set's `picture`: right of the head, and below
    zone: str = ""  # one more word by which it can be switched off
    _: KW_ONLY
    # Its clause in a reason, from its value. If each move has this input, the value is how much
    # higher it is for the chosen move than for the runner-up.
    says: Callable[[float], str] | None = None
    show: Show | None = None  # on the board, given the move that it belongs to
    about: str = ""  # inputs that are about one thing are weighed, and named, as one
    steady: bool = False  # it hardly ever changes, and so is no reason for a move

    @property
    def name(self) -> str:
        return f"{self.group}.{self.label}" if self.group else self.label


def saying(if_positive: str, otherwise: str = "") -> Callable[[float], str]:
    return lambda value: if_positive if value > 0 else otherwise


def for_each_move(*inputs: Input) -> tuple[Input, ...]:
    return tuple(replace(each, group=move) for move in MOVE_NAMES for each in inputs)


class Senses(Record):
    """One learner's eyes: sensing leaves the inputs in `values[:count]`.

    A sparse set has thousands, all yes or no. It lists those that are 1 in `ones[:one_count]`.
    """

    count: int
    values: Annotated[Array, np.float64, MAX_INPUTS]
    is_sparse: bool
    has_off: bool
    one_count: int
    outlook: Outlook
    streets: StreetMap
    ones: Annotated[Array, np.uint16, MAX_ONES]
    is_off: Annotated[Array, np.uint8, MAX_SPARSE_INPUTS]  # the input is held at 0


def read(game: GameState, senses: Senses) -> None:
    """Fill in every input. Each set supplies its own `read`."""
    raise NotImplementedError


def sense(game: GameState, senses: Senses) -> None:
    """Code that calls this is `specialised` with a set's own `SenseSet.sense`."""
    senses.outlook.is_current = False
    read(game, senses)
    if senses.has_off:
        _switch_off(senses)


@jitable
def _switch_off(senses: Senses) -> None:
    kept = 0
    for place in range(senses.one_count):
        one = senses.ones[place]
        senses.ones[kept] = one
        kept += not senses.is_off[one]
    senses.one_count = kept
    for index in range(0 if senses.is_sparse else senses.count):
        if senses.is_off[index]:
            senses.values[index] = 0


@jitable
def copy_values(senses: Senses, values: Array) -> None:
    """Every input, of either kind of set."""
    for index in range(senses.count):
        values[index] = 0 if senses.is_sparse else senses.values[index]
    for place in range(senses.one_count):
        values[senses.ones[place]] = 1


_copy_values = kernel(copy_values)


@dataclass(frozen=True, eq=False)
class SenseSet:
    """A set never changes once a released save names it. A changed set gets a new name."""

    name: str
    summary: str
    inputs: tuple[Input, ...]
    read: Callable[[GameState, Senses], None]  # `jitable`
    draw: Show = lambda game, senses, move: []  # what is always marked, given the chosen move
    caveat: Callable[[Setup], str | None] = lambda setup: None  # why a board does not suit it
    # If one network can rate each move in turn: for each move, the positions of its inputs.
    move_inputs: tuple[tuple[int, ...], ...] = ()
    yes_or_no: bool = False  # every input is 0 or 1
    sparse: bool = False  # see `Senses`
    tied_to_board: bool = False  # what is learned from it on one board is no use on another
    # The inputs that have a `place`, as rows of text. @ in the middle is the head, ^>v< the body,
    # o the tail, * fruit, # whatever blocks, . floor, and a space is off the board.
    picture: Callable[[Sequence[float]], list[str]] | None = None
    caption: str = ""  # for the picture

    @cached_property
    def sense(self) -> Callable[[GameState, Senses], None]:
        """The `jitable` function that senses a game with this set."""
        return specialised(sense, read=self.read)

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.inputs]

    def new_senses(self, off: Iterable[str] = ()) -> Senses:
        senses, switched_off = Senses.blank(), self.matching(off)
        senses.count, senses.is_sparse = len(self.inputs), self.sparse
        senses.has_off, senses.is_off[switched_off] = bool(switched_off), True
        return senses

    def values_of(self, senses: Senses) -> Array:
        values = np.empty(len(self.inputs))
        _copy_values(senses, values)
        return values

    @cached_property
    def for_each_move(self) -> dict[str, tuple[int, ...]]:
        """By label, the positions of the inputs that all three moves have: left, ahead, right."""
        found = {(each.label, each.group): at for at, each in enumerate(self.inputs)}
        return {
            label: tuple(found[label, move] for move in MOVE_NAMES)
            for label in dict.fromkeys(each.label for each in self.inputs)
            if all((label, move) in found for move in MOVE_NAMES)
        }

    @cached_property
    def counterparts(self) -> list[tuple[int, ...]]:
        """The positions of inputs that say the same thing of left, of ahead and of right."""
        return list(zip(*self.move_inputs, strict=True)) or list(self.for_each_move.values())

    @cached_property
    def inputs_turn(self) -> bool:
        """Whether one input says different things of different moves, as a line of sight does."""
        return sum(len(set(each)) for each in self.counterparts) > len(self.inputs)

    def show(self, game: GameState, senses: Senses, position: int) -> list[Overlay]:
        """One input on the board. By default, a move's input lights that move's tile."""
        each = self.inputs[position]
        if each.group not in MOVE_NAMES:
            return each.show(game, senses, AHEAD) if each.show else []
        move = MOVE_NAMES.index(each.group)
        if each.show:
            return each.show(game, senses, move)
        return lit(game, each.name, [tile_after(game, move)])

    def matching(self, wanted: Iterable[str]) -> list[int]:
        """The positions of inputs by name ("left.room"), label ("room") or group ("window")."""
        found: set[int] = set()
        for word in wanted:
            hits = {
                index
                for index, each in enumerate(self.inputs)
                if word and word in (each.name, each.label, each.group, each.zone)
            }
            if not hits:
                known = dict.fromkeys(
                    each.label if each.group in ("", *MOVE_NAMES) else each.group
                    for each in self.inputs
                ) | dict.fromkeys(each.zone for each in self.inputs if each.zone)
                raise InputError(
                    f"The {self.name} senses have no input {word!r}. They have: {', '.join(known)}."
                )
            found |= hits
        return sorted(found)
