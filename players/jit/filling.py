"""Fills the kernel cache ahead of need, in a process that takes only idle time."""

import os
import sys
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from players.system.child import Child, Receive, Send
from players.system.files import exclusive, kernels_folder, write_whole

_LOWEST_NICENESS = 19


def fill_cache(compiler: str) -> Child:
    """Has a child call `compiler`, a "module:function", unless that was done for this install.

    The child ends with this process, and the next one goes on from the kernels that it left.
    """
    return Child(partial(_fill, compiler))


def _fill(compiler: str, receive: Receive, send: Send) -> None:
    import psutil  # only the child pays for it

    if sys.platform == "win32":
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        psutil.Process().nice(_LOWEST_NICENESS)
    if sys.platform == "linux":
        # A process that is only nice keeps its core, and a trainer's threads then share the rest.
        with suppress(OSError):  # some sandboxes forbid it
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    marker = kernels_folder() / f"filled-{_stamp(compiler):08x}"
    if not marker.exists():
        with exclusive(marker):  # fails if another app is at it, or nothing could be kept
            resolve_name(compiler)()
            write_whole(marker, b"")


def _stamp(compiler: str) -> int:
    """Changes whenever a kernel might have. It is far quicker to find than the kernels' keys."""
    from importlib.metadata import version  # only the child pays for it

    root = Path(__file__).parents[2]
    sources = sorted([*root.glob("players/**/*.py"), *root.glob("neat/*.py")])
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    versions = compiler, sys.version, *map(version, ("numba", "llvmlite", "numpy"))
    return zlib.crc32(repr((versions, settings, [each.read_bytes() for each in sources])).encode())
