"""An even beat on the app's event loop."""

import asyncio
from collections.abc import Callable


class Metronome:
    """Calls `beat`, which returns the seconds to the next call, or None to stop.

    Each call is timed from when the last was due, so the beat does not drift; after a hitch it
    starts afresh rather than catching up.
    """

    _BREATH = 0.004  # left for keys and drawing when the beats come back to back

    def __init__(self, beat: Callable[[], float | None], call: Callable[..., object]) -> None:
        """`call` runs a function in its widget's turn, as `Widget.call_later` does."""
        self._beat = beat
        self._call = call
        self._timer: asyncio.TimerHandle | None = None

    @property
    def running(self) -> bool:
        return self._timer is not None

    def start(self, delay: float = 0) -> None:
        self._schedule(asyncio.get_running_loop().time() + delay)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _schedule(self, due: float) -> None:
        self.stop()
        loop = asyncio.get_running_loop()
        self._timer = loop.call_at(due, lambda: self._call(self._ring, self._timer))

    def _ring(self, timer: asyncio.TimerHandle) -> None:
        if timer is not self._timer:
            return
        now = asyncio.get_running_loop().time
        late = now() - timer.when()
        seconds = self._beat()
        if seconds is None:
            self.stop()
        elif timer is self._timer:
            start = timer.when() + (late if late > seconds / 2 else 0)
            self._schedule(max(start + seconds, now() + self._BREATH))
