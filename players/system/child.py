"""A Python process that does one job for this one, and dies with it."""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

_START = "import sys; sys.path[:] = sys.argv[1:]; from players.system.child import serve; serve()"
GONE = "gone"  # the last message from a child, however it ended


class Child:
    """Runs `job(receive, send)` in a new process. The job and all messages must pickle."""

    def __init__(self, job: Callable[[Callable[[], Any], Callable[[Any], None]], None]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # out of reach of the terminal, and of Ctrl+C
        )
        self.messages: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        threading.Thread(target=self._speak, daemon=True).start()
        self.send(job)

    def send(self, message: Any) -> None:
        """Never waits, even if the child is not reading."""
        self._outbox.put(pickle.dumps(message))

    def has_ended(self, within: float) -> bool:
        self._listener.join(within)
        return not self._listener.is_alive()

    def kill(self) -> None:
        self._process.kill()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            _relay(pipe, self.messages)
        self._process.wait()
        self.messages.put(GONE)
        self._outbox.put(None)

    def _speak(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while data := self._outbox.get():
                pipe.write(data)
                pipe.flush()


def serve() -> None:
    """The child's side. The pipes move off standard input and output, which the job may use."""
    inbound, outbound = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for standard in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    job = pickle.load(inbound)
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def listen() -> None:
        _relay(inbound, inbox)
        os._exit(0)  # the parent has gone

    def send(message: Any) -> None:
        pickle.dump(message, outbound)
        outbound.flush()

    threading.Thread(target=listen, daemon=True).start()
    try:
        job(inbox.get, send)
    finally:
        os._exit(0)


def _relay(pipe: IO[bytes], inbox: "queue.SimpleQueue[Any]") -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(pipe))
