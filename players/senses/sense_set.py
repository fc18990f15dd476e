"""What a sense set is: named inputs, and the function that fills them in from a game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np

from players.game.board import is_wall
from players.game.grid import MOVE_NAMES, turned
from players.game.overlay import Overlay, Shape
from players.game.record import Array, Record
from players.game.rules import Game, next_tile
from players.game.setup import Setup
from players.jit.kernels import specialised
from players.senses.outlook import Outlook
from players.system.errors import InputError

MAX_INPUTS = 128


@dataclass(frozen=True)
class Input:
    label: str
    meaning: str  # a plain sentence
    group: str = ""  # one of `MOVE_NAMES`, a name of the set's own, or "" for the whole game
    low: float = 0  # every input is from `low` to 1

    @property
    def name(self) -> str:
        return f"{self.group}.{self.label}" if self.group else self.label


def for_each_move(*meanings: tuple[str, str]) -> tuple[Input, ...]:
    return tuple(Input(label, meaning, move) for move in MOVE_NAMES for label, meaning in meanings)


class Senses(Record):
    """One learner's eyes: sensing leaves the inputs in `values[:count]`."""

    count: int
    values: Annotated[Array, np.float64, MAX_INPUTS]
    off_count: int
    off: Annotated[Array, np.int64, MAX_INPUTS]  # positions of inputs that are held at 0
    outlook: Outlook


def read(game: Game, senses: Senses) -> None:
    """Fill in every input. Each set supplies its own `read`."""
    raise NotImplementedError


def sense(game: Game, senses: Senses) -> None:
    """Code that calls this is `specialised` with a set's own `SenseSet.sense`."""
    senses.outlook.is_current = False
    read(game, senses)
    for index in range(senses.off_count):
        senses.values[senses.off[index]] = 0


@dataclass(frozen=True, eq=False)
class SenseSet:
    """A set never changes once a released save names it. A changed set gets a new name."""

    name: str
    summary: str
    inputs: tuple[Input, ...]
    read: Callable[[Game, Senses], None]  # `jitable`
    draw: Callable[[Game, Senses, int], list[Overlay]]  # what it saw, given the chosen move
    caveat: Callable[[Setup], str | None] = lambda setup: None  # why a board does not suit it
    # If one network can rate each move in turn: for each move, the positions of its inputs.
    move_inputs: tuple[tuple[int, ...], ...] = ()
    yes_or_no: bool = False  # every input is 0 or 1

    @cached_property
    def sense(self) -> Callable[[Game, Senses], None]:
        """The `jitable` function that senses a game with this set."""
        return specialised(sense, read=self.read)

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.inputs]

    def new_senses(self, off: Iterable[str] = ()) -> Senses:
        senses, switched_off = Senses.blank(), self.matching(off)
        senses.count, senses.off_count = len(self.inputs), len(switched_off)
        senses.off[: len(switched_off)] = switched_off
        return senses

    def overlays(self, game: Game, senses: Senses, move: int) -> list[Overlay]:
        """For `senses` as sensing left them, and the move that was chosen."""
        overlays, tile = self.draw(game, senses, move), next_tile(game, turned(game.heading, move))
        if not is_wall(game, tile):
            overlays.append(Overlay(Shape.ROUTE, "next move", np.array([tile])))
        return overlays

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
                known = dict.fromkeys(
                    each.label if each.group in ("", *MOVE_NAMES) else each.group
                    for each in self.inputs
                )
                raise InputError(
                    f"The {self.name} senses have no input {word!r}. They have: {', '.join(known)}."
                )
            found |= hits
        return sorted(found)
