"""Sees that a child, and all that it starts, ends when its parent does, however that ends.

A child that is stuck in one C call cannot notice anything, so something outside it must: a job
object on Windows, and a supervising process elsewhere.
"""

import ctypes
import os
import signal
import subprocess
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress

if sys.platform == "win32":
    CREATION_FLAGS = subprocess.CREATE_NO_WINDOW  # away from the console, and so from Ctrl+C

    _EXTENDED_LIMIT_INFORMATION = 9
    _KILL_ON_JOB_CLOSE = 0x2000
    _SET_QUOTA_AND_TERMINATE = 0x0101

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, on 64 bits."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", ctypes.c_uint32),
            ("other_limits", ctypes.c_uint64 * 15),
        )

    def killer(process: "subprocess.Popen[bytes]") -> Callable[[], object]:
        """A function that ends the tree by closing its job, as Windows does when we end."""
        windows, handle = ctypes.WinDLL("kernel32"), ctypes.c_void_p
        windows.CreateJobObjectW.restype = windows.OpenProcess.restype = handle
        job, limits = handle(windows.CreateJobObjectW(None, None)), _JobLimits()
        limits.flags = _KILL_ON_JOB_CLOSE
        windows.SetInformationJobObject(
            job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        member = handle(windows.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, process.pid))
        windows.AssignProcessToJobObject(job, member)
        windows.CloseHandle(member)
        return weakref.finalize(process, windows.CloseHandle, job)  # which closes it only once

    def tie_to(parent: int) -> None:
        """The parent's job object has done this."""

else:
    CREATION_FLAGS = 0

    _WAKING_SIGNALS = {signal.SIGTERM, signal.SIGCHLD, signal.SIGALRM}
    _POLL_SECONDS = 0.1
    _PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36

    def killer(process: "subprocess.Popen[bytes]") -> Callable[[], object]:
        """A function that has the supervisor end the tree."""
        return process.terminate

    def tie_to(parent: int) -> None:
        """Split this new process into a supervisor and a worker. Only the worker returns.

        The worker stays in the parent's process group, so Ctrl+Z and `fg` reach both. The
        supervisor leaves it, so that nothing sent to the group keeps it from its work.
        """
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, _WAKING_SIGNALS)
        _on_linux(_PR_SET_CHILD_SUBREAPER, 1)  # the worker's orphans stay in the tree
        if worker := os.fork():
            try:
                _supervise(parent, worker)
            finally:
                os._exit(0)
        _on_linux(_PR_SET_PDEATHSIG, signal.SIGKILL)  # should the supervisor be killed
        # When the whole group is asked to end, the parent goes first. Ignoring the signal
        # instead would be inherited, and the worker could not end its own children.
        signal.signal(signal.SIGTERM, lambda *_: None)
        os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)

    def _supervise(parent: int, worker: int) -> None:
        os.setsid()
        os.closerange(0, 3)  # the pipes are the worker's
        signal.setitimer(signal.ITIMER_REAL, _POLL_SECONDS, _POLL_SECONDS)
        while os.getppid() == parent and signal.sigwait(_WAKING_SIGNALS) != signal.SIGTERM:
            if os.waitpid(-1, os.WNOHANG)[0] == worker:
                break
        _kill_descendants()

    def _kill_descendants() -> None:
        with suppress(ChildProcessError):  # none is left
            while True:
                os.waitpid(-1, os.WNOHANG)
                import psutil  # slow to import, and a child that ends by itself never needs it

                for process in psutil.Process().children(recursive=True):
                    with suppress(psutil.Error):
                        process.kill()
                os.wait()

    def _on_linux(option: int, value: int) -> None:
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value))
