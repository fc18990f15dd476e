"""The loops over rows of float32 in which a layered network spends its time.

Each is shaped so that the compiler can use vector instructions without reordering a sum.
"""

import numpy as np

from players.game.record import Array
from players.jit.kernels import inlined, jitable
from players.networks.layered.architecture import BLOCK

ZERO, ONE = np.float32(0), np.float32(1)
SWEEP = 8  # rows that `sum_rows` adds in one sweep


@jitable
@inlined
def sum_rows(
    out: Array, columns: int, matrix: Array, rows: Array, scales: Array, count: int
) -> None:
    """Add `scales[:count] @ matrix[rows[:count]]` to `out`. The lists need `SWEEP` spare places."""
    for spare in range(SWEEP):
        place = np.uint64(count + spare)
        rows[place], scales[place] = 0, ZERO
    for sweep in range((count + SWEEP - 1) // SWEEP):
        at = np.uint32(sweep * SWEEP)
        a, b, c, d = rows[at], rows[at + 1], rows[at + 2], rows[at + 3]
        e, f, g, h = rows[at + 4], rows[at + 5], rows[at + 6], rows[at + 7]
        sa, sb, sc, sd = scales[at], scales[at + 1], scales[at + 2], scales[at + 3]
        se, sf, sg, sh = scales[at + 4], scales[at + 5], scales[at + 6], scales[at + 7]
        for j in range(columns):
            half = out[j] + sa * matrix[a, j] + sb * matrix[b, j] + sc * matrix[c, j]
            half = half + sd * matrix[d, j] + se * matrix[e, j] + sf * matrix[f, j]
            out[j] = half + sg * matrix[g, j] + sh * matrix[h, j]


@jitable
@inlined
def add_scaled(out: Array, scale: np.float32, row: Array, columns: int) -> None:
    for j in range(columns):
        out[j] += scale * row[j]


@jitable
@inlined
def dot(left: Array, right: Array, columns: int, lanes: Array) -> np.float32:
    """Summed in `BLOCK` lanes, which are then folded in half again and again."""
    for j in range(len(lanes)):
        lanes[j] = left[j] * right[j]
    for block in range(1, columns // BLOCK):
        for j in range(len(lanes)):
            lanes[j] += left[block * BLOCK + j] * right[block * BLOCK + j]
    total: np.float32 = (_fold(lanes, 0) + _fold(lanes, 2)) + (_fold(lanes, 1) + _fold(lanes, 3))
    return total


@jitable
@inlined
def _fold(lanes: Array, j: int) -> np.float32:
    """The sum of every fourth lane from `j` on."""
    low = (lanes[j] + lanes[j + 16]) + (lanes[j + 8] + lanes[j + 24])
    total: np.float32 = low + ((lanes[j + 4] + lanes[j + 20]) + (lanes[j + 12] + lanes[j + 28]))
    return total


@jitable
@inlined
def clear(row: Array) -> None:
    for j in range(len(row)):
        row[j] = ZERO
