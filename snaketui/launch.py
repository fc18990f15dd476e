"""Runs the app, and sees that every way out keeps the user's work and restores the terminal."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from players.jit.filling import fill_cache
from players.system.console import on_console_close
from players.system.errors import InputError
from snaketui.app import SnakeApp
from snaketui.wording import printable

# A worker thread that wants the GIL keeps it this long each time the screen lets go of it.
_SWITCH_SECONDS = 0.0005
_FILL_AFTER_SECONDS = 0.5  # the first frame comes first
_HUNG_UP = 129  # the exit status after SIGHUP


class _Complaints(logging.Handler):
    def __init__(self, app: SnakeApp) -> None:
        super().__init__()
        self._app = app

    def emit(self, record: logging.LogRecord) -> None:
        self._app.complain(record.getMessage())


def launch(opening: Callable[[SnakeApp], None]) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("The app needs a terminal. To play without one, use: snaketui bench")
    if not sys.stderr.isatty():
        _draw_on_standard_output()
    sys.setswitchinterval(_SWITCH_SECONDS)
    app = SnakeApp(opening)
    logging.getLogger("players").addHandler(_Complaints(app))
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    loop.call_later(_FILL_AFTER_SECONDS, _fill_cache)
    if os.name == "posix":
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, app.exit)
        signal.signal(signal.SIGHUP, lambda *_: _hang_up(app))
    with on_console_close(lambda: _abandon(app)):
        try:
            app.run(loop=loop)
        finally:
            parting = app.wind_up()
    with suppress(OSError):
        for line in parting:
            print(printable(line, keep_lines=True), file=sys.stderr)
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(app.return_code or 0)  # without waiting for threads that are in compiled code


def _fill_cache() -> None:
    with suppress(OSError):  # without it, each player is compiled when it is picked
        fill_cache("players.roster.precompiling:compile_learners")
        fill_cache("players.roster.precompiling:compile_hand_written")


def _draw_on_standard_output() -> None:
    """Textual draws on file 2, so that becomes the terminal. Messages go where they were sent."""
    sys.stderr = os.fdopen(os.dup(2), "w", 1, encoding="utf-8", errors="backslashreplace")
    os.dup2(1, 2)


def _hang_up(app: SnakeApp) -> None:
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    _abandon(app)


def _abandon(app: SnakeApp) -> None:
    """The terminal has gone, and Textual would wait for ever to write to it."""
    try:
        app.wind_up()
    finally:
        os._exit(_HUNG_UP)
