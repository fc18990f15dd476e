"""Whether one variant really does better than another, from runs that share their seeds."""

from collections.abc import Sequence
from typing import Final, Literal

import numpy as np
from msgspec import Struct

from players.arena.intervals import margin_of_mean

FALSE_ALARMS = 0.05  # the chance of any false claim in one experiment
UNCLEAR: Final = "no clear difference"
_ROUNDING = 1e-9


class Difference(Struct, frozen=True):
    """A variant's figure less the first variant's."""

    mean: float
    low: float | None  # None if the seeds show no spread to make an interval from
    high: float | None
    verdict: Literal["better", "worse", "no clear difference"]


def differences(figures: Sequence[Sequence[float]], lower_wins: bool = False) -> list[Difference]:
    """Each later row against the first, with a column for each seed.

    These are paired t intervals. The comparisons share the chance of a false claim (Bonferroni),
    so that all the intervals hold together 95% of the time.
    """
    first, *others = np.asarray(figures, np.float64)
    return [_difference(other - first, FALSE_ALARMS / len(others), lower_wins) for other in others]


def _difference(gaps: np.ndarray, risk: float, lower_wins: bool) -> Difference:
    mean = float(gaps.mean())
    margin = margin_of_mean(gaps, 1 - risk)
    if margin is None or margin < _ROUNDING:
        # An interval of no width would claim certainty. All that equal gaps show is their sign,
        # and by chance the signs agree as often as that many tossed coins do.
        low = high = None
        clear = abs(mean) > _ROUNDING and 2 * 0.5 ** len(gaps) <= risk
    else:
        low, high = mean - margin, mean + margin
        clear = abs(mean) > margin
    if not clear:
        return Difference(mean, low, high, UNCLEAR)
    return Difference(mean, low, high, "better" if (mean < 0) == lower_wins else "worse")
