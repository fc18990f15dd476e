"""Which inputs put a learner's move ahead of the runner-up, found by asking it again without them.

An input that each move has, such as `room`, is made equal for the two moves: both get one's value,
then both the other's, and the two leads are averaged. Any other input is set to 0. The inputs named
are those whose loss shrinks the lead more than any other choice of as many.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from players.game.grid import MOVES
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
    paired: bool = False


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
        for positions in senses.for_each_move.values():
            paired.update(positions)
            pair = positions[moves[0]], positions[moves[1]]
            if values[pair[0]] != values[pair[1]]:
                found.append(Cause(pair, paired=True))
    together: dict[object, list[int]] = {}
    for position in np.flatnonzero(values).tolist():
        each = senses.inputs[position]
        # One network rates each move of such a set, and these inputs are the same for all three.
        is_common = bool(senses.move_inputs) and not each.group
        if not (position in paired or is_common or each.steady):
            together.setdefault(each.about or position, []).append(position)
    return found + [Cause(tuple(positions)) for positions in together.values()]


def weigh(
    rater: Rater, values: Array, candidates: Sequence[Cause], chosen: int, runner_up: int
) -> Influence:
    """`chosen` and `runner_up` are outputs."""
    in_pairs = [each.positions for each in candidates if each.paired]
    columns = np.union1d(np.flatnonzero(values), np.array(in_pairs, np.int64))
    column_of = {position: column for column, position in enumerate(columns.tolist())}
    owners = np.full(len(columns), len(candidates))  # the candidate that each column is part of
    levelled = np.zeros((2 if in_pairs else 1, 1, len(columns)))
    for index, (positions, paired) in enumerate(candidates):
        own = [column_of[position] for position in positions]
        owners[own] = index
        if paired:
            levelled[:, 0, own] = values[list(positions), None]

    def leads(choices: Array) -> Array:
        rows = np.where(choices[:, owners], levelled, values[columns])
        outputs = rater.rate(columns, rows.reshape(len(levelled) * len(choices), len(columns)))
        return np.asarray((outputs[:, chosen] - outputs[:, runner_up]).reshape(len(levelled), -1))

    with np.errstate(all="ignore"):
        lead = float(leads(_choices(len(candidates), 0)).mean())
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
