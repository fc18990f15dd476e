"""Gets compiled code ready without holding the GIL for long, as compiling here would."""

import gc
import os
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from players.jit.kernels import loading_numba
from players.system.child import Child, Receive, Send
from players.system.files import kernels_folder

Made = TypeVar("Made")


class Unwanted(Exception):
    """The caller lost interest while its code was compiling."""


def warmed(
    make: Callable[[], Made],
    on_compile: Callable[[], None] = lambda: None,
    wanted: Callable[[], bool] = lambda: True,
) -> Made:
    """Call `make`, having a child process compile first whatever it needs that is not cached.

    `make` must pickle, and must do no harm by being called again. Call this from a thread.
    """

    def start_compiling() -> Child:
        on_compile()
        return Child(partial(_compile, make))

    # With no cache, the child need not wait for this process to load Numba and find that out.
    child = None if os.path.lexists(kernels_folder()) else start_compiling()
    with loading_numba:
        from players.jit.cache import NotCompiled, without_compiling
    try:
        with without_compiling():
            return make()
    except NotCompiled:
        child = child or start_compiling()
    while not child.has_ended(within=0.05):
        if not wanted():
            child.kill()
            raise Unwanted
    return make()


def _compile(make: Callable[[], Any], receive: Receive, send: Send) -> None:
    gc.disable()  # a tenth of the compiler's time, in a process that is about to end
    make()
