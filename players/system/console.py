"""Notices that a Windows console is being closed. Other systems send SIGHUP for that."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_CLOSING_EVENTS = (2, 5, 6)  # the window is closed, the user logs off, the machine shuts down
_GRACE_SECONDS = 5  # that Windows gives a closed console's process


@contextmanager
def on_console_close(callback: Callable[[], object]) -> Iterator[None]:
    """Calls back in a thread of its own, after which the process has a few seconds to end."""
    if sys.platform == "win32":
        import ctypes

        def handle(event: int) -> bool:
            if event in _CLOSING_EVENTS:
                callback()
                time.sleep(_GRACE_SECONDS)  # Windows ends the process as soon as this returns
            return event in _CLOSING_EVENTS

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield
