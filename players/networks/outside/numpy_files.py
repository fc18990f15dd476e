"""What `np.savez` and `np.savez_compressed` write."""

import io
import math
import warnings
from tokenize import TokenError

from numpy.lib import format as npy

from players.networks.outside.archive import Archive
from players.networks.outside.limits import MAX_DIMENSIONS, Refused, damaged
from players.networks.outside.tensors import Storage, Tensor


def read_npz(archive: Archive) -> dict[str, Tensor]:
    """Its arrays of real numbers. Others, such as text, are no part of a network."""
    arrays = {name.removesuffix(".npy"): _array(name, archive.read(name)) for name in archive.names}
    return {name: array for name, array in arrays.items() if array}


def _array(name: str, data: bytes) -> Tensor | None:
    stream = io.BytesIO(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            is_first = npy.read_magic(stream) == (1, 0)
            read_header = npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0
            shape, by_columns, dtype = read_header(stream)
    except (ValueError, TypeError, SyntaxError, TokenError, RecursionError, MemoryError) as error:
        raise damaged(f"{name!r} is not an array") from error
    if dtype.hasobject:
        raise Refused(
            f"{name[:60]!r} holds pickled objects, and opening it could run code. Save each array "
            'by itself: np.savez("model.npz", w1=w1, b1=b1, w2=w2, b2=b2)'
        )
    if dtype.kind not in "fiu" or len(shape) > MAX_DIMENSIONS:
        return None
    axes = range(len(shape))
    strides = tuple(math.prod(shape[:axis] if by_columns else shape[axis + 1 :]) for axis in axes)
    numbers = memoryview(data)[stream.tell() :]
    return Tensor(Storage(dtype.str, math.prod(shape), lambda: numbers), 0, shape, strides)
