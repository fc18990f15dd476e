import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no process groups to stop")

# The child starts a process that leaves its session, and is then stuck in one C call.
JOB = """
import os, subprocess, sys

def job(receive, send):
    sleep = [sys.executable, "-c", "import time; time.sleep(120)"]
    send([os.getpid(), subprocess.Popen(sleep, start_new_session=True).pid])
    sum(range(10**11))
"""
PARENT = """
import os, job
from players.system.child import Child

child = Child(job.job)
print(os.getpid(), *child.messages.get(), flush=True)
input()
child.kill()
input()
"""


@pytest.fixture
def family(tmp_path):
    """The parent's input, and the parent, its child and its grandchild."""
    (tmp_path / "job.py").write_text(JOB)
    command, pipe = [sys.executable, "-c", PARENT], subprocess.PIPE
    group = {"process_group": 0} if os.name == "posix" else {}
    with subprocess.Popen(command, cwd=tmp_path, stdin=pipe, stdout=pipe, **group) as parent:
        members = [psutil.Process(int(pid)) for pid in parent.stdout.readline().split()]
        yield parent.stdin, *members
        for member in members:
            with suppress(psutil.NoSuchProcess):
                member.kill()


def soon(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def have_ended(*processes):
    return soon(lambda: not any(process.is_running() for process in processes))


def test_killing_a_child_ends_what_it_started(family):
    keys, parent, *descendants = family
    keys.write(b"\n")
    keys.flush()
    assert have_ended(*descendants)
    assert parent.is_running()


def test_nothing_outlives_a_parent_that_is_killed(family):
    _, parent, *descendants = family
    parent.kill()
    assert have_ended(*descendants)


@posix_only
def test_a_child_stops_and_goes_on_with_its_parent(family):
    _, parent, child, _ = family
    os.killpg(parent.pid, signal.SIGTSTP)  # as Ctrl+Z does
    assert soon(lambda: child.status() == psutil.STATUS_STOPPED)
    os.killpg(parent.pid, signal.SIGCONT)
    assert soon(lambda: child.status() == psutil.STATUS_RUNNING)


@posix_only
def test_nothing_outlives_a_parent_that_is_killed_while_stopped(family):
    _, parent, *descendants = family
    os.killpg(parent.pid, signal.SIGTSTP)
    parent.kill()
    assert have_ended(*descendants)
