"""Work in threads that never hold up quitting, as Textual's thread workers can."""

import asyncio
import gc
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import cache, partial
from typing import Any, TypeVar

from textual.message_pump import MessagePump

from players.jit.warming import Unwanted, warmed
from players.system.errors import InputError

Made = TypeVar("Made")


def describe_error(error: BaseException) -> str:
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"


def readied(
    make: Callable[[], Made], on_compile: Callable[[], None], wanted: Callable[[], bool]
) -> Made:
    """`warmed`, for the app."""
    made = warmed(make, on_compile, wanted)
    _spare_numba_from_collection()
    return made


@cache
def _spare_numba_from_collection() -> None:
    """Its objects live for good, and scanning them for garbage would stop the screen for 0.2 s."""
    gc.freeze()


class BackgroundJobs:
    """Runs jobs for a screen, one that matters at a time: starting another drops the last."""

    def __init__(self, owner: MessagePump) -> None:
        self._owner = owner
        self._current: object = None

    @property
    def busy(self) -> bool:
        return self._current is not None

    def drop(self) -> None:
        self._current = None

    def run(
        self,
        job: Callable[[], Made],
        done: Callable[[Made], object],
        failed: Callable[[str], object],
        compiling: Callable[[], object] | None = None,
    ) -> None:
        """Do `job` in a thread, then call `done` or `failed` in the owner's turn.

        A job that may need compiling gives a `compiling` callback, and must suit `warmed`.
        """
        ticket = self._current = object()

        def wanted() -> bool:
            return self._current is ticket

        def deliver(callback: Callable[..., object], last: bool, *values: Any) -> None:
            if wanted():
                self._current = None if last else ticket
                callback(*values)

        post = relayed(self._owner, deliver)

        def work() -> None:
            try:
                made = readied(job, partial(post, compiling, False), wanted) if compiling else job()
            except Unwanted:
                return
            except Exception as error:
                post(failed, True, describe_error(error))
            else:
                post(done, True, made)

        threading.Thread(target=work, daemon=True).start()


def relayed(owner: MessagePump, callback: Callable[..., object]) -> Callable[..., None]:
    """A function that any thread may call, to have `callback` called in the owner's turn.

    It never waits, and does nothing once the app has ended.
    """
    loop, context = asyncio.get_running_loop(), copy_context()

    def relay(*values: Any) -> None:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(owner.call_later, callback, *values, context=context)

    return relay
