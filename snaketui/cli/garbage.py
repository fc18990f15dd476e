"""For a command that is over in a moment, and mostly imports modules."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collecting() -> Iterator[None]:
    """Imports make many objects and drop few, so looking for garbage in them only takes time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # or Python would look through them all as it exits
        gc.enable()
