"""Makes the chance in a user's code follow the game's seed."""

import gc
import os
import pickle
import random
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.random import BitGenerator, RandomState

from players.game.chance import derive

_NUMPY, _ENTROPY = range(2)  # streams of a seed

_entropy = random.Random()  # stands in for the system's, where unseeded generators get their seeds
_one_user = threading.RLock()  # the generators are the whole process's


def seed_chance(seed: int) -> None:
    """Seed `random`, `numpy.random`, and any generator that is made from now on without a seed."""
    random.seed(seed)
    np.random.seed(derive(seed, _NUMPY) % 2**32)
    _entropy.seed(derive(seed, _ENTROPY))


def chance_state() -> object:
    """A value that changes with any draw."""
    return random.getstate(), _entropy.getstate(), pickle.dumps(np.random.get_state(legacy=False))


@contextmanager
def kept_chance() -> Iterator[None]:
    """Undoes whatever is drawn or seeded meanwhile."""
    states = random.getstate(), _entropy.getstate(), np.random.get_state(legacy=False)
    try:
        yield
    finally:
        random.setstate(states[0])
        _entropy.setstate(states[1])
        np.random.set_state(states[2])


@contextmanager
def borrowed_chance(every_thread: bool = False) -> Iterator[None]:
    """Lets `seed_chance` stand in for the system's entropy, and afterwards puts everything back.

    Other threads keep the real entropy, which they may need for secrets, unless `every_thread`.
    """
    with _one_user, kept_chance():
        owner, urandom, seed = threading.get_ident(), os.urandom, random.Random.seed
        is_lent = True  # a stand-in may be kept, by `from os import urandom`

        def is_ours() -> bool:
            return is_lent and (every_thread or threading.get_ident() == owner)

        def seeded_urandom(size: int, /) -> bytes:
            return _entropy.randbytes(size) if is_ours() else urandom(size)

        def seeded_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
            seed(self, _entropy.getrandbits(128) if a is None and is_ours() else a, version)

        stand_ins: list[tuple[Any, str, Any]] = [
            (os, "urandom", seeded_urandom),
            (random, "_urandom", seeded_urandom),  # behind SystemRandom, `secrets` and NumPy
            (random.Random, "seed", seeded_seed),
            (random, "seed", seeded_seed.__get__(random.seed.__self__)),  # type: ignore[attr-defined]
        ]
        originals = [(holder, name, getattr(holder, name)) for holder, name, _ in stand_ins]
        try:
            for stand_in in stand_ins:
                setattr(*stand_in)
            yield
        finally:
            is_lent = False
            for original in originals:
                setattr(*original)


class KeptGenerators:
    """The generators that `load` makes and keeps, which outlive a game and so need seeding too.

    This is for a process of the user's own: all older objects are hidden from garbage collection.
    """

    def __init__(self, load: Callable[[], object]) -> None:
        gc.freeze()
        load()
        made = [each for each in gc.get_objects() if _is_generator(type(each))]
        # Each is told from the others by its first state, as the order of objects may vary.
        self._generators = [(each, zlib.crc32(pickle.dumps(_state_of(each)))) for each in made]

    def __len__(self) -> int:
        return len(self._generators)

    def state(self) -> bytes:
        return pickle.dumps([_state_of(generator) for generator, _ in self._generators])

    def seed(self, seed: int) -> None:
        for generator, stream in self._generators:
            if isinstance(generator, random.Random):
                generator.seed(derive(seed, stream))
            elif isinstance(generator, RandomState):  # its bit generator is in the list too
                generator.set_state(generator.get_state(legacy=False) | {"has_gauss": 0})
            else:
                generator.state = type(generator)(derive(seed, stream)).state


def _is_generator(kind: type) -> bool:
    has_state = not issubclass(kind, random.SystemRandom)
    return has_state and issubclass(kind, random.Random | RandomState | BitGenerator)


def _state_of(generator: Any) -> object:
    if isinstance(generator, random.Random):
        return generator.getstate()
    return generator.state if isinstance(generator, BitGenerator) else None
