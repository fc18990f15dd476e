"""A user's own senses: a set like any other, whose compiled `read` asks Python for the numbers."""

import copyreg
import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PureWindowsPath
from typing import Any

from players.game.rules import GameState
from players.jit.callback import call_python
from players.jit.kernels import jitable
from players.senses.sense_set import MAX_INPUTS, Input, Senses, SenseSet
from players.senses.sets import senses_named
from players.system.errors import InputError

SENSE, BEFORE_MOVE, REWARD, FITNESS = range(4)  # what `ask` can ask for
MAX_NAME = 40  # characters


@jitable
def ask(question: int, game: GameState, answers: int) -> float:
    """Ask the user's code about a game. `answers` is the address of any array for it to fill."""
    answer = call_python(question, game.trail.ctypes.data, answers)
    if math.isnan(answer):
        raise InputError(
            "This player needs the Python file that it was trained with, which opening a save "
            "never runs. Name the file with --senses."
        )
    return answer


@jitable
def read(game: GameState, senses: Senses) -> None:
    ask(SENSE, game, senses.values.ctypes.data)


@lru_cache(maxsize=64)
def own_senses(source: str, names: tuple[str, ...], yes_or_no: bool = False) -> SenseSet:
    """`source` is the path or name of the function. Making the set runs nothing."""
    name = PureWindowsPath(source).name  # which takes either kind of slash
    inputs = tuple(
        Input(each, f"an input of your own, from {name}", low=-math.inf) for each in names
    )
    return SenseSet(name, "your own senses(view)", inputs, read, yes_or_no=yes_or_no)


def is_own(senses: SenseSet) -> bool:
    return senses.read is read


def names_problem(names: Sequence[Any]) -> str | None:
    """Why these cannot be the names of inputs, if they cannot."""
    if not 1 <= len(names) <= MAX_INPUTS:
        return f"{len(names):,} inputs. There must be from 1 to {MAX_INPUTS}"
    for name in names:
        if not (isinstance(name, str) and name.isprintable() and 0 < len(name) <= MAX_NAME):
            shown = repr(name)[: 2 * MAX_NAME]
            return f"an input called {shown}. A name is text of 1 to {MAX_NAME} characters"
    return "two inputs of one name" if len(set(names)) < len(names) else None


def _by_name(senses: SenseSet) -> tuple[Any, ...]:
    """A set goes to another process by its name, and finds that process's kernels there."""
    if is_own(senses):
        return own_senses, (senses.name, tuple(senses.names), senses.yes_or_no)
    return senses_named, (senses.name,)


copyreg.pickle(SenseSet, _by_name)
