"""A tensor in a file: its shape is known at once, and its numbers are read only if needed."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from players.game.record import Array
from players.networks.outside.limits import MAX_BYTES, MAX_DIMENSIONS, damaged

BFLOAT16 = "bfloat16"  # which NumPy lacks: the upper half of a float32


@dataclass(frozen=True, eq=False)
class Storage:
    """A flat run of numbers, which several tensors may share."""

    number_type: str  # as NumPy writes it, such as "<f4", or `BFLOAT16`
    count: int
    load: Callable[[], bytes | memoryview]

    def __post_init__(self) -> None:
        _check_counts((self.count,))

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype("<u2" if self.number_type == BFLOAT16 else self.number_type)

    @property
    def byte_count(self) -> int:
        return self.count * self.dtype.itemsize


@dataclass(frozen=True, eq=False)
class Tensor:
    """A view of a storage. The offset and the strides count numbers, not bytes."""

    storage: Storage
    offset: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]

    def __post_init__(self) -> None:
        for counts in ((self.offset,), self.shape, self.strides):
            _check_counts(counts)
        if not isinstance(self.storage, Storage) or len(self.shape) != len(self.strides):
            raise damaged("a tensor is not described as one")
        reach = sum((size - 1) * step for size, step in zip(self.shape, self.strides, strict=True))
        if math.prod(self.shape) and self.offset + reach >= self.storage.count:
            raise damaged("a tensor reaches beyond its numbers")

    def read(self) -> Array:
        """As float64. A stride may be 0, so check the shape first: the file does not bound it."""
        storage, data = self.storage, self.storage.load()
        if len(data) < storage.byte_count:
            raise damaged("a tensor's numbers are cut short")
        size = storage.dtype.itemsize
        strides = [step * size for step in self.strides]
        view: Array = np.ndarray(self.shape, storage.dtype, data, self.offset * size, strides)
        if storage.number_type == BFLOAT16:
            view = (view.astype("<u4") << 16).view("<f4")
        with np.errstate(all="ignore"):
            return view.astype(np.float64)


def _check_counts(counts: Any) -> None:
    if not (
        isinstance(counts, tuple)
        and len(counts) <= MAX_DIMENSIONS
        and all(type(count) is int and 0 <= count <= MAX_BYTES for count in counts)
    ):
        raise damaged("a tensor has an impossible size")
