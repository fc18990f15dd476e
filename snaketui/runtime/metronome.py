"""An even beat on the app's event loop."""

import asyncio
from collections.abc import Callable
from typing import NoReturn

from textual.message_pump import MessagePump

# When beats come back to back, each waits this long, and then for this many turns of the loop: a
# key needs one for every widget that it passes through.
_BREATH = 0.004
_BREATH_TURNS = 40


class Metronome:
    """Calls `beat`, which returns the seconds to the next call, or None to stop.

    Each call is timed from when the last was due, so the beat does not drift; after a hitch it
    starts afresh rather than catching up. It skips Textual's message queue, which would add a sixth
    to the cost of a frame, except to pass an error on to `owner`.
    """

    def __init__(self, beat: Callable[[], float | None], owner: MessagePump) -> None:
        self._beat = beat
        self._owner = owner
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

    def _schedule(self, due: float, turns: int = 0) -> None:
        self.stop()
        self._timer = asyncio.get_running_loop().call_at(due, self._ring, due, turns)

    def _ring(self, due: float, turns: int) -> None:
        if turns:
            self._schedule(due, turns - 1)
            return
        timer, now = self._timer, asyncio.get_running_loop().time
        late = now() - due
        try:
            seconds = self._beat()
        except Exception as error:
            self._owner.call_later(_raise, error)
            seconds = None
        if seconds is None:
            self.stop()
        elif timer is self._timer:
            start = due + (late if late > seconds / 2 else 0)
            breathless = start + seconds < now() + _BREATH
            self._schedule(max(start + seconds, now() + _BREATH), breathless * _BREATH_TURNS)


def _raise(error: Exception) -> NoReturn:
    raise error
