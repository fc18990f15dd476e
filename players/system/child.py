"""A Python process that does one job for this one. It stops, goes on and dies with this one."""

import builtins
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from io import TextIOWrapper
from typing import Any, TypeAlias

from players.system import process_tree

Receive: TypeAlias = Callable[[], Any]
Send: TypeAlias = Callable[[Any], None]

GONE = "gone"  # the last message from a child, however it ended
_PROMPT_END = "\0\n"  # a prompt goes with the prints, so as to keep its place among them
_START = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from players.system.child import serve; serve(int(sys.argv[1]))"
)
# With a fixed hash seed, a set of strings has the same order in every child.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:backslashreplace"}


class Child:
    """Runs `job(receive, send)` in a new process. The job and all messages must pickle.

    `on_print` is given each line that the child prints, in a thread of its own. `on_input`
    answers its `input(prompt)` in that thread, with a line or "" for the end of input.
    """

    def __init__(
        self,
        job: Callable[[Receive, Send], None],
        on_print: Callable[[str], object] | None = None,
        on_input: Callable[[str], str] | None = None,
    ) -> None:
        self._on_input = on_input
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, str(os.getpid()), *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if on_print else subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
            creationflags=process_tree.CREATION_FLAGS,
        )
        self._kill_tree = process_tree.killer(self._process)
        self.messages: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._printer = _in_thread(self._pass_on_prints, on_print) if on_print else None
        self._listener = _in_thread(self._listen)
        _in_thread(self._speak)
        self.send((job, bool(on_print and on_input)))

    def send(self, message: Any) -> None:
        """Never waits, even if the child is not reading."""
        self._outbox.put(pickle.dumps(message))

    def has_ended(self, within: float) -> bool:
        self._listener.join(within)
        return not self._listener.is_alive()

    def kill(self) -> None:
        """Ends the child and every process that it started. Never waits."""
        self._kill_tree()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self.messages.put(pickle.load(pipe))
        self._process.wait()
        self.kill()
        if self._printer:
            self._printer.join()
        self.messages.put(GONE)
        self._outbox.put(None)

    def _speak(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while data := self._outbox.get():
                pipe.write(data)
                pipe.flush()

    def _pass_on_prints(self, on_print: Callable[[str], object]) -> None:
        assert self._process.stderr
        with TextIOWrapper(self._process.stderr, "utf-8", "replace") as lines:
            for line in lines:
                if self._on_input and line.endswith(_PROMPT_END):
                    self.send(self._on_input(line.removesuffix(_PROMPT_END)))
                    continue
                with suppress(OSError, ValueError):  # a closed stream must not block the child
                    on_print(line)


def _in_thread(work: Callable[..., None], *arguments: Any) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _refuse_breakpoint(*arguments: Any, **options: Any) -> None:
    raise RuntimeError("breakpoint() has a keyboard only under: snaketui bench --workers 1")


def serve(parent: int) -> None:
    """The child's side. It ends at once after the job, unless that calls `sys.exit` to tidy up."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # what Ctrl+C means is for the parent to decide
    process_tree.tie_to(parent)
    # The messages move off standard input and output, which the job may use.
    inbound, outbound = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def receive() -> Any:
        return pickle.load(inbound)

    def send(message: Any) -> None:
        sys.stderr.flush()
        pickle.dump(message, outbound)
        outbound.flush()

    def ask_parent(prompt: object = "") -> str:
        print(prompt, end=_PROMPT_END, file=sys.stderr, flush=True)
        if not (line := str(receive())):
            raise EOFError
        return line.rstrip("\r\n")

    try:
        job, has_keyboard = receive()
        if has_keyboard:
            builtins.input = ask_parent  # which the debugger reads its commands with
        else:
            sys.breakpointhook = _refuse_breakpoint
        job(receive, send)
    except Exception:
        traceback.print_exc()
    os._exit(0)
