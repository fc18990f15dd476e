import subprocess
import sys

import pytest

from players.learned.storage import load_save

# `CtrlRoutine` is what Windows runs, in a new thread, when the console's window is closed.
PROGRAM = """
import ctypes, os, sys, threading, time
from snaketui.cli import main

def close_console():
    while not os.path.exists(sys.argv[-1]):
        time.sleep(0.05)
    started = time.monotonic()
    ctypes.windll.kernel32.CtrlRoutine(2)
    if time.monotonic() - started < 4:  # Windows ends a process whose handlers have returned
        os._exit(1)

threading.Thread(target=close_console, daemon=True).start()
main()
"""


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere a closed terminal sends SIGHUP")
def test_closing_the_console_leaves_the_last_checkpoint(tmp_path):
    words = ["train", "qtable", "--steps", str(10**12), "--out", tmp_path / "run.json"]
    ended = subprocess.run([sys.executable, "-c", PROGRAM, *words], capture_output=True, timeout=90)
    assert b"Stopped at" in ended.stderr
    assert load_save(tmp_path / "run.json").checkpoint
