"""Requests to stop a command, taken at a moment when its work can be saved."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from players.system.console import on_console_close

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # each system has some of them


@contextmanager
def stop_signals(received: list[int]) -> Iterator[None]:
    """Adds requests to stop to `received`, so that training ends between two slices."""
    names = _STOP_SIGNALS if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    # A signal that is ignored, as under nohup, stays ignored.
    heeded = [n for n in numbers if n == signal.SIGINT or signal.getsignal(n) != signal.SIG_IGN]
    before = {n: signal.signal(n, lambda number, _: received.append(number)) for n in heeded}
    try:
        with on_console_close(lambda: received.append(signal.SIGTERM)):
            yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
