"""An object that lives in a child process, where it can neither freeze nor crash this one."""

import queue
import sys
import time
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any

from players.system.child import GONE, Child, Receive, Send
from players.system.errors import InputError

_POLL_SECONDS = 0.05
_PATIENCE_SECONDS = 2.0  # with a call, once its caller wants to stop
_EXIT_SECONDS = 2.0  # for `atexit` functions, and to write open files


class NoAnswer(InputError):
    """The process ended, or had to be ended."""


class Remote:
    """The child makes the object with `make()`. One thread at a time may call it."""

    def __init__(
        self,
        make: Callable[[], Any],
        on_print: Callable[[str], object] | None = None,
        is_stopping: Callable[[], bool] = lambda: False,
    ) -> None:
        self._child = Child(partial(_serve, make), on_print)
        self._is_stopping = is_stopping
        self._is_idle = False

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """`function(the object, *arguments)`, there. What it raises is raised here."""
        self._is_idle = False
        self._child.send((function, arguments))
        result, error = self._answer()
        self._is_idle = True
        if error:
            raise error
        return result

    def close(self) -> None:
        """Ends the process, politely if it is idle."""
        try:
            self._child.send(None)
            self._child.has_ended(within=_EXIT_SECONDS if self._is_idle else 0)
        finally:
            self._child.kill()

    def _answer(self) -> Any:
        asked_at = time.monotonic()
        while not (self._is_stopping() and time.monotonic() - asked_at > _PATIENCE_SECONDS):
            try:
                answer = self._child.messages.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if answer == GONE:
                self._child.messages.put(GONE)  # for any later call
                raise NoAnswer("its process ended without an answer.")
            return answer
        self._child.kill()
        raise NoAnswer(f"it was stopped after {time.monotonic() - asked_at:.0f} s with no answer.")


def _serve(make: Callable[[], Any], receive: Receive, send: Send) -> None:
    try:
        made = make()
    except Exception as error:
        send((None, _with_traceback(error)))
        return
    while request := receive():
        function, arguments = request
        try:
            send((function(made, *arguments), None))
        except Exception as error:
            send((None, _with_traceback(error)))
    sys.exit()  # as a script would


def _with_traceback(error: Exception) -> Exception:
    """Pickling would lose it."""
    if not isinstance(error, InputError):
        error.add_note(traceback.format_exc())
    return error
