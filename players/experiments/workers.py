"""Runs trials side by side. Each worker is a process, since NEAT's breeding holds the GIL."""

import queue
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from players.experiments.design import Design
from players.experiments.trial import Trial, run_trial
from players.learned.own_training import prepare
from players.system.child import GONE, Child
from players.system.errors import InputError


class WorkerLost(InputError):
    """A worker process was ended from outside."""


class Workers:
    """Starts on `tasks`, each a variant and a seed, in order. Its workers die with this process."""

    def __init__(
        self,
        design: Design,
        tasks: Sequence[tuple[int, int]],
        cores: int,
        champions: Path | None = None,
    ) -> None:
        self._tasks = deque(tasks)
        self._results: queue.SimpleQueue[Trial | Exception] = queue.SimpleQueue()
        count = min(cores, len(tasks))
        self._children = [
            Child(partial(_serve, design, cores // count, champions), _pass_on)
            for _ in range(count)
        ]
        self._shares = dict.fromkeys(self._children, 0.0)
        for child in self._children:
            threading.Thread(target=self._keep_busy, args=(child,), daemon=True).start()

    @property
    def under_way(self) -> float:
        """How much of the unfinished trials is done, in trials."""
        return sum(self._shares.values())

    def next_trial(self, within: float) -> Trial | None:
        """A finished trial, if there is one in time. Raises what went wrong in a worker."""
        try:
            result = self._results.get(timeout=within)
        except queue.Empty:
            return None
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        for child in self._children:
            child.kill()

    def _keep_busy(self, child: Child) -> None:
        with suppress(IndexError):  # no task is left
            while True:
                child.send(self._tasks.popleft())
                while isinstance(message := child.messages.get(), float):
                    self._shares[child] = message
                self._shares[child] = 0.0
                if message == GONE:
                    message = WorkerLost(
                        "A worker process was killed, perhaps for lack of memory. The finished "
                        "runs are kept: run the same command again, with fewer --workers."
                    )
                self._results.put(message)
                if not isinstance(message, Trial):
                    return


def _pass_on(printed: str) -> None:
    sys.stderr.write(printed)


def _serve(
    design: Design,
    threads: int,
    champions: Path | None,
    receive: Callable[[], Any],
    send: Callable[[Any], None],
) -> None:
    _read_own_code(design)
    try:
        while True:
            variant, seed = receive()
            send(run_trial(design, variant, seed, threads, send, champions))
    except InputError as error:  # in the user's code, or in writing a champion
        send(InputError(f"{design.variants[variant].label}, seed {seed}: {error}"))
    except Exception:
        send(RuntimeError(f"A run failed in its worker:\n{traceback.format_exc()}"))


def _read_own_code(design: Design) -> None:
    """A process reads each file once, so no later edit can reach some runs and not others."""
    for variant in {each.code: at for at, each in enumerate(design.variants) if each.code}.values():
        with suppress(InputError):  # the variant's first run reports it
            prepare(design.plan(variant, 0))
