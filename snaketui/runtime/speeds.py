"""How fast a game runs, in moves a second."""

import math
from collections.abc import Iterable

TURBO = math.inf
RISING = "rising"

PLAY_SPEEDS = {"easy": 4.0, "normal": 7.0, "fast": 11.0, "expert": 16.0, RISING: 5.0}
WATCH_SPEEDS = {
    **{f"{rate}/s": float(rate) for rate in (1, 2, 4, 8, 15, 30, 60, 120, 300, 1000, 5000)},
    "turbo": TURBO,
}

_RISING_LIMIT = 18.0
_RISING_FRUITS = 45  # about two thirds of the way to the limit after this many


def play_rate(speed: str, score: int) -> float:
    start = PLAY_SPEEDS[speed]
    if speed != RISING:
        return start
    return _RISING_LIMIT - (_RISING_LIMIT - start) * math.exp(-score / _RISING_FRUITS)


def watch_speed_beside(rate: float, by: int) -> str:
    """The next one above this rate if `by` is positive, and else the next below."""
    if by > 0:
        return next(name for name, each in WATCH_SPEEDS.items() if each > rate)
    return next(name for name, each in reversed(WATCH_SPEEDS.items()) if each < rate)


def shifted(speeds: Iterable[str], current: str, by: int) -> str:
    """The speed `by` places along, stopping at the ends."""
    names = list(speeds)
    return names[max(0, min(len(names) - 1, names.index(current) + by))]
