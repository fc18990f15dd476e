"""How long training has taken, and how long it has left."""

import time
from collections import deque

_LONGEST_WAIT = 0.5  # seconds of one lap without the processor; more means that we were suspended
_SPEED_SECONDS = 3.0
_SPACING = 0.02  # between kept readings, as a share of the time so far


class Stopwatch:
    """Times short laps by the clock, without time that was spent suspended or asleep."""

    def __init__(self) -> None:
        self._wall, self._processor = time.perf_counter(), time.process_time()

    def lap(self) -> float:
        """The seconds since the last lap, or since the start."""
        wall, processor = self._wall, self._processor
        self._wall, self._processor = time.perf_counter(), time.process_time()
        return min(self._wall - wall, self._processor - processor + _LONGEST_WAIT)


class Speedometer:
    """How fast a count grows, over the last few seconds, or the last `share` of a long time."""

    def __init__(self, seconds: float, count: float, share: float = 0.0) -> None:
        self._started, self._share = seconds, share
        self._latest = seconds, count
        self._readings = deque([self._latest])

    def note(self, seconds: float, count: float) -> None:
        self._latest, readings = (seconds, count), self._readings
        span = max(_SPEED_SECONDS, self._share * (seconds - self._started))
        if seconds - readings[-1][0] >= _SPACING * span:
            readings.append(self._latest)
        # The span always reaches back to before the count last grew, so a slow one never reads 0.
        while len(readings) > 1 and seconds - readings[1][0] >= span and readings[1][1] < count:
            readings.popleft()

    @property
    def speed(self) -> float:
        (then, before), (now, count) = self._readings[0], self._latest
        return (count - before) / (now - then) if now > then else 0.0
