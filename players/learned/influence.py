"""Which inputs put a learner's move ahead of the runner-up, found by asking it again without them.

An input that each move has, such as `room`, is made equal for the two moves: both get one's value,
then both the other's, and the two leads are averaged. Lines of sight are compared as they would be
if the snake faced each way. Any other input is set to 0. The inputs named are those whose loss
shrinks the lead more than any other choice of as many.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from players.game.grid import AHEAD, MOVES
from players.game.record import Array
from players.senses.sense_set import SenseSet

MOST_NAMED = 3
_ENOUGH = 0.8  # of the shrinking that is to be had: naming more inputs would add little
_NEGLIGIBLE = 0.05  # of the lead
_MINOR = 0.25  # of the strongest
_MOST_CHOICES = 200  # of two or of three, so that a frame stays cheap
_MOST_WORK = 4_000_000  # choices x weights


class Rater(NamedTuple):
    """A learner as a function. It is given some inputs' positions and rows of values for them, with
    every other input at 0, and gives a row of outputs for each."""

    rate: Callable[[Array, Array], Array]
    weights: int  # how much work a row is


class Cause(NamedTuple):
    """One thing that the learner may have gone by."""

    positions: tuple[int, ...]  # of its inputs; if `paired`, the move's and then the runner-up's
    worded_as: int | None = None  # the input whose words describe a pair

    @property
    def paired(self) -> bool:
        return self.worded_as is not None


class Influence(NamedTuple):
    named: list[Cause]  # the strongest first
    share: float  # of the lead, that goes with them
    alone: dict[Cause, float]  # the share that goes with each by itself, the greatest first

    def strongest(self, count: int) -> list[Cause]:
        """Those that are named, and then the others that count for much by themselves."""
        least = max(_NEGLIGIBLE, _MINOR * max(self.alone.values(), default=0))
        strong = (each for each, share in self.alone.items() if share >= least)
        return list(dict.fromkeys([*self.named, *strong]))[:count]


def differences(senses: SenseSet, values: Array, moves: tuple[int, int]) -> list[Cause]:
    """`moves` are the chosen one and the runner-up. A snake of one tile may have a fourth: back."""
    found = []
    paired: set[int] = set()
    if max(moves) < MOVES:
        for positions in senses.counterparts:
            paired.update(positions)
            pair = positions[moves[0]], positions[moves[1]]
            if values[pair[0]] != values[pair[1]]:
                found.append(Cause(pair, worded_as=positions[AHEAD]))
    together: dict[object, list[int]] = {}
    for position in np.flatnonzero(values).tolist():
        each = senses.inputs[position]
        if not (position in paired or each.steady):
            together.setdefault(each.about or position, []).append(position)
    return found + [Cause(tuple(positions)) for positions in together.values()]


def weigh(
    rater: Rater,
    values: Array,
    candidates: Sequence[Cause],
    outputs: tuple[int, int],
    inputs_turn: bool = False,
) -> Influence:
    """`outputs` are the chosen move's and the runner-up's."""
    chosen, runner_up = outputs
    columns, owners, changed = _changes(values, candidates)

    def leads(choices: Array) -> Array:
        """By version, and choice."""
        rows = np.where(choices[:, owners].swapaxes(0, 1), changed[:, None], values[columns])
        rated = rater.rate(columns, rows.reshape(len(owners) * len(choices), len(columns)))
        first, second = (rated[:, at].reshape(len(owners), -1) for at in outputs)
        if (
            inputs_turn and len(owners) > 1
        ):  # a line that is changed for one move stays for the other
            first[0], second[1] = before[chosen], before[runner_up]
        return np.asarray(first - second)

    with np.errstate(all="ignore"):
        (before,) = rater.rate(columns, values[None, columns])
        lead = float(before[chosen] - before[runner_up])
        best: list[tuple[float, Array]] = []
        alone = np.zeros(len(candidates))
        for size in _sizes(len(candidates), rater.weights) if 0 < lead < np.inf else ():
            choices = _choices(len(candidates), size)
            shares = np.nan_to_num(1 - leads(choices).mean(axis=0) / lead)
            alone = shares if size == 1 else alone
            best.append((min(1.0, shares.max()), choices[shares.argmax()]))
            if shares.max() >= _ENOUGH:
                break
    order = np.argsort(-alone, kind="stable").tolist()
    ranked = {candidates[index]: float(alone[index]) for index in order}
    most = max((share for share, _ in best), default=0.0)
    if most < _NEGLIGIBLE:
        return Influence([], 0.0, ranked)
    share, choice = next(each for each in best if each[0] >= _ENOUGH * most)
    return Influence([candidates[index] for index in order if choice[index]], share, ranked)


def _changes(values: Array, candidates: Sequence[Cause]) -> tuple[Array, Array, Array]:
    """The inputs that are not always 0; and by version and input, the candidate that changes it
    and its value then. With pairs there are two versions: the runner-up gets the move's values in
    the first, and the move gets the runner-up's in the second.
    """
    in_pairs = [each.positions for each in candidates if each.paired]
    columns = np.union1d(np.flatnonzero(values), np.array(in_pairs, np.int64))
    column_of = {position: column for column, position in enumerate(columns.tolist())}
    owners = np.full((2 if in_pairs else 1, len(columns)), len(candidates))
    changed = np.zeros(owners.shape)
    for index, each in enumerate(candidates):
        own = [column_of[position] for position in each.positions]
        if each.paired:
            owners[(0, 1), own[::-1]], changed[(0, 1), own[::-1]] = index, values[[*each.positions]]
        else:
            owners[:, own] = index
    return columns, owners, changed


def _sizes(count: int, weights: int) -> list[int]:
    """Those for which every choice can be tried."""
    most = min(_MOST_CHOICES, _MOST_WORK // max(1, weights))
    sizes = range(1, min(count, MOST_NAMED) + 1)
    return [size for size in sizes if size == 1 or max(comb(count, 2), comb(count, size)) <= most]


@lru_cache(maxsize=256)
def _choices(count: int, size: int) -> Array:
    """A row of flags for each choice of `size` among `count`, and a last column that is unset."""
    picked = np.array(list(combinations(range(count), size)), np.int64)
    flags = np.zeros((len(picked), count + 1), bool)
    np.put_along_axis(flags, picked, True, axis=1)
    return flags
