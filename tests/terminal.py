"""The real command in a pseudo-terminal, for tests of signals and for benchmarks."""

import os
import re
import select
import subprocess
import sys
import time
from pathlib import Path

import pytest

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")

ROOT = Path(__file__).parents[1]
SNAKETUI = (sys.executable, "-m", "snaketui")
_ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=$]*[a-zA-Z]")
# Makes the terminal the command's own, with the signals that a background job inherits as ignored.
_ADOPT = """
import os, signal, sys
os.login_tty(0)
for number in (signal.SIGINT, signal.SIGHUP):
    signal.signal(number, signal.SIG_DFL)
os.execv(sys.argv[1], sys.argv[1:])
"""


class Terminal:
    def __init__(self, *command, size=(80, 24), **environment):
        self.fd, inner = pty.openpty()
        termios.tcsetwinsize(inner, size[::-1])
        self.settings = termios.tcgetattr(self.fd)
        self.output = b""
        self.started = time.perf_counter()
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [sys.executable, "-ISc", _ADOPT, *map(str, command)],
            stdin=inner,
            cwd=ROOT,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | environment,
        )
        os.close(inner)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def type(self, keys):
        os.write(self.fd, keys.encode())

    def read(self, seconds):
        """What comes first within `seconds`."""
        try:
            chunk = (
                os.read(self.fd, 1 << 16) if select.select([self.fd], [], [], seconds)[0] else b""
            )
        except OSError:
            chunk = b""
        self.output = self.output[-(1 << 17) :] + chunk
        return chunk

    def drain(self, seconds):
        deadline = time.perf_counter() + seconds
        while (left := deadline - time.perf_counter()) > 0:
            self.read(left)

    def wait_for(self, pattern, seconds=90):
        """Until new output matches. Returns the time since the command began."""
        seen, deadline = b"", time.perf_counter() + seconds
        while not re.search(pattern.encode(), _ESCAPES.sub(b"", seen)):
            alive = self.process.poll() is None
            chunk = self.read(0.05)
            assert (alive or chunk) and time.perf_counter() < deadline, self.output[-2000:]
            seen = seen[-4000:] + chunk
        return time.perf_counter() - self.started

    def wait_for_exit(self, seconds=30):
        deadline = time.perf_counter() + seconds
        while self.process.poll() is None:
            assert time.perf_counter() < deadline, "it did not end"
            self.read(0.01) if self.fd is not None else time.sleep(0.01)
        while self.fd is not None and self.read(0):
            pass
        return self.process.returncode

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
        self.fd = None

    @property
    def restored(self):
        """Whether the main screen, the cursor and line editing are back."""
        last = self.output.rfind
        shown = last(b"\x1b[?1049l") > last(b"\x1b[?1049h") and last(b"\x1b[?25h") > last(
            b"\x1b[?25l"
        )
        return shown and termios.tcgetattr(self.fd) == self.settings
