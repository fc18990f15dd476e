"""One step of a flat network, written once for both Python and Numba.

A flat network is `cells` (one for each node to compute, in order), `links` (each cell's incoming
edges, side by side) and `values` (one slot a node, then working room). Compiled, cells and links
are record arrays; interpreted, they are lists of named tuples. Functions, their scaling and their
clamps are those of neat-python, so that networks can move between the two libraries.
"""

import math
from typing import Any

from neat.genotype import ACTIVATIONS, AGGREGATIONS

(
    SIGMOID, IDENTITY, TANH, RELU, SIN, GAUSS, ELU, LELU, SELU,
    SOFTPLUS, CLAMPED, INV, LOG, EXP, ABS, HAT, SQUARE, CUBE,
) = range(len(ACTIVATIONS))  # fmt: skip
SUM, PRODUCT, MAX, MIN, MAXABS, MEDIAN, MEAN = range(len(AGGREGATIONS))

EXPONENT_LIMIT = 60.0
SELU_SCALE = 1.0507009873554805
SELU_ALPHA = 1.6732632423543772


def step(cells: Any, links: Any, values: Any) -> None:
    """Compute every node from the inputs, which the caller has put in the first slots."""
    for index in range(len(cells)):
        cell = cells[index]
        if cell.aggregation == SUM:
            total = 0.0
            for position in range(cell.start, cell.stop):
                link = links[position]
                total += values[link.slot] * link.weight
        else:
            total = aggregate(cell, links, values)
        values[cell.slot] = activate(cell.activation, cell.bias + cell.response * total)


def run_rows(cells: Any, links: Any, values: Any, rows: Any, outputs: Any) -> None:
    """Take each row of inputs as one step, and fill the same row of `outputs`."""
    for index in range(len(rows)):
        row, result = rows[index], outputs[index]
        for slot in range(len(row)):
            values[slot] = row[slot]
        step(cells, links, values)
        for output in range(len(result)):
            result[output] = values[len(row) + output]


def aggregate(cell: Any, links: Any, values: Any) -> float:
    """Any aggregation but the sum. The terms are laid out in the last slots of `values`."""
    count = int(cell.stop - cell.start)
    if count == 0:
        return 1.0 if cell.aggregation == PRODUCT else 0.0
    first = len(values) - count
    for offset in range(count):
        link = links[cell.start + offset]
        values[first + offset] = values[link.slot] * link.weight
    if cell.aggregation == MEDIAN:
        sort_from(values, first)
        return float(values[first + (count - 1) // 2] + values[first + count // 2]) / 2.0
    result: float = values[first]
    for slot in range(first + 1, len(values)):
        result = combine(cell.aggregation, result, values[slot])
    return result / count if cell.aggregation == MEAN else result


def combine(aggregation: int, so_far: float, term: float) -> float:
    if aggregation == PRODUCT:
        return so_far * term
    if aggregation == MAX:
        return term if term > so_far else so_far
    if aggregation == MIN:
        return term if term < so_far else so_far
    if aggregation == MAXABS:
        return term if abs(term) > abs(so_far) else so_far
    return so_far + term


def sort_from(values: Any, first: int) -> None:
    """Shell sort of values[first:]. Numba's own sort allocates, and takes seconds to compile."""
    gap = len(values) - first
    while gap > 1:
        gap = max(1, gap * 5 // 11)
        for start in range(first + gap, len(values)):
            moving, slot = values[start], start
            while slot - gap >= first and values[slot - gap] > moving:
                values[slot] = values[slot - gap]
                slot -= gap
            values[slot] = moving


def clamp(z: float, limit: float) -> float:
    below = z if z < limit else limit
    return below if below > -limit else -limit


def activate(activation: int, z: float) -> float:
    if activation == SIGMOID:
        return 1.0 / (1.0 + math.exp(-clamp(5.0 * z, EXPONENT_LIMIT)))
    if activation == IDENTITY:
        return z
    if activation == TANH:
        return math.tanh(clamp(2.5 * z, EXPONENT_LIMIT))
    if activation == RELU:
        return z if z > 0.0 else 0.0
    if activation == SIN:
        return math.sin(clamp(5.0 * z, EXPONENT_LIMIT))
    if activation == GAUSS:
        near = clamp(z, 3.4)
        return math.exp(-5.0 * (near * near))
    if activation == ELU:
        return z if z > 0.0 else math.exp(z) - 1.0
    if activation == LELU:
        return z if z > 0.0 else 0.005 * z
    if activation == SELU:
        return SELU_SCALE * z if z > 0.0 else SELU_SCALE * SELU_ALPHA * (math.exp(z) - 1.0)
    if activation == SOFTPLUS:
        return 0.2 * math.log(1.0 + math.exp(clamp(5.0 * z, EXPONENT_LIMIT)))
    if activation == CLAMPED:
        return clamp(z, 1.0)
    if activation == INV:
        return 0.0 if z == 0.0 else 1.0 / z
    if activation == LOG:
        return math.log(z if z > 1e-7 else 1e-7)
    if activation == EXP:
        return math.exp(clamp(z, EXPONENT_LIMIT))
    if activation == ABS:
        return abs(z)
    if activation == HAT:
        return 1.0 - abs(z) if abs(z) < 1.0 else 0.0
    if activation == SQUARE:
        return z * z
    return z * z * z


# What Numba must be told of before it can compile a call to `step`.
STEP_FUNCTIONS = (step, aggregate, combine, sort_from, clamp, activate)
