"""Runs the app, and sees that every way out keeps the user's work and restores the terminal."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from players.system.errors import InputError
from snaketui.app import SnakeApp
from snaketui.wording import printable

# A worker thread that wants the GIL keeps it this long each time the screen lets go of it.
_SWITCH_SECONDS = 0.0005


class _Complaints(logging.Handler):
    def __init__(self, app: SnakeApp) -> None:
        super().__init__()
        self._app = app

    def emit(self, record: logging.LogRecord) -> None:
        self._app.complain(record.getMessage())


def launch(opening: Callable[[SnakeApp], None]) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("The app needs a terminal. To play without one, use: snaketui bench")
    sys.setswitchinterval(_SWITCH_SECONDS)
    app = SnakeApp(opening)
    logging.getLogger("players").addHandler(_Complaints(app))
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    if os.name == "posix":
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, app.exit)
        signal.signal(signal.SIGHUP, lambda *_: _abandon(app))
    try:
        app.run(loop=loop)
    finally:
        parting = app.wind_up()
    for line in parting:
        print(printable(line, keep_lines=True), file=sys.stderr)
    _leave(app.return_code or 0)


def _abandon(app: SnakeApp) -> None:
    """The terminal has gone, and Textual would wait for ever to write to it."""
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        app.wind_up()
    finally:
        os._exit(128 + signal.SIGHUP)


def _leave(status: int) -> None:
    """Without waiting for threads that are loading or playing compiled code."""
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(status)
