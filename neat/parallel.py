"""Scores genomes side by side, in threads or in processes."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeAlias

from neat.genotype import Genome

Fitness: TypeAlias = Callable[[Genome], float]

_CHUNKS_A_WORKER = 4
_POLL_SECONDS = 0.2

_fitness: Fitness  # in a worker process, which is sent it only once


@contextmanager
def scoring(
    fitness: Fitness, workers: int, processes: bool
) -> Iterator[Callable[[Sequence[Genome]], list[float]]]:
    """Gives a function from genomes to their fitness, in order."""
    if workers < 1:
        raise ValueError(f"workers must be 1 or more, not {workers}")
    if workers == 1:
        yield lambda genomes: list(map(fitness, genomes))
    elif not processes:
        with ThreadPoolExecutor(workers) as threads:
            yield lambda genomes: list(threads.map(fitness, genomes))
    else:
        # Unlike the standard library's workers, loky's do not run the caller's script again, and
        # can be sent lambdas and a notebook's functions. It is too slow to import for every start.
        from loky import ProcessPoolExecutor

        pool = ProcessPoolExecutor(workers, initializer=_set_up, initargs=(fitness, os.getpid()))
        chunks = workers * _CHUNKS_A_WORKER
        try:
            yield lambda genomes: list(
                pool.map(_score, genomes, chunksize=max(1, len(genomes) // chunks))
            )
        except BaseException:
            pool.shutdown(kill_workers=True)
            raise
        pool.shutdown()


def _set_up(fitness: Fitness, parent: int) -> None:
    global _fitness
    _fitness = fitness
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _score(genome: Genome) -> float:
    return _fitness(genome)


def _end_with(parent: int) -> None:
    """A worker whose parent was killed would wait for work for ever."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        watched = psutil.Process(parent)
        while watched.is_running() and watched.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_POLL_SECONDS)
    os._exit(1)
