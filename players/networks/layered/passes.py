"""The forward and backward passes, for one position at a time.

Most of a layer's inputs are 0, whether senses or ReLU units. So a layer lists those that are not,
and adds up just their rows of weights. Every sum has a fixed order, and no BLAS takes part, so the
result does not depend on the processor's vector width or on threads.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from players.game.record import Array, Record
from players.jit.kernels import inlined, jitable
from players.networks.layered.architecture import (
    ACTIVATION_NAMES,
    BLOCK,
    NORM_EPSILON,
    Architecture,
    aligned_zeros,
    whole_blocks,
)
from players.networks.layered.vectors import ONE, SWEEP, ZERO, add_scaled, clear, dot, sum_rows

RELU, TANH, SIGMOID = range(len(ACTIVATION_NAMES))


class _Stage(Record):
    """One hidden layer."""

    first_row: int
    next_row: int  # where the layer after it starts
    inputs: int
    units: int
    columns: int
    activation: int
    normalised: bool
    listed: int  # how many of its rows the last pass used
    scale: float  # what the last pass multiplied its sums by, to normalise them


class Workspace(NamedTuple):
    """What a network's last forward pass left behind. Each thread needs its own."""

    stages: Array
    feeds: Array  # [copy, input]: where among the values that are fed each input is
    rows: Array  # [depth, place]: the rows of weights in use; the last list is spare room
    levels: Array  # [depth, place]: what each is multiplied by
    sums: Array  # [depth, unit], before the activation
    units: Array  # [depth, unit], after it
    lanes: Array  # room for `dot`


class Gradient(NamedTuple):
    """A sum of gradients, and the room in which backward passes work."""

    total: Array  # laid out as the weights are
    slopes: Array  # [depth, unit]: of the loss, by each hidden unit's sum
    transposed: Array  # the hidden layers after the first, with a row for each unit


def new_workspace(architecture: Architecture, feeds: Sequence[Sequence[int]] = ()) -> Workspace:
    hidden = architecture.hidden
    stages = _Stage.table(len(hidden))
    first_rows = architecture.first_rows()
    stages["first_row"], stages["next_row"] = first_rows[:-1], first_rows[1:]
    stages["inputs"] = architecture.inputs, *hidden[:-1]
    stages["units"], stages["columns"] = hidden, list(map(whole_blocks, hidden))
    stages["activation"] = ACTIVATION_NAMES.index(architecture.activation)
    stages["normalised"] = architecture.normalised
    lists = len(hidden) + 1, max(architecture.inputs, *hidden) + 1 + SWEEP
    sums, units = (aligned_zeros(len(hidden), architecture.columns) for _ in range(2))
    places = np.array(feeds or [range(architecture.inputs)] * architecture.copies, np.uint32)
    rows, levels = np.zeros(lists, np.uint32), np.zeros(lists, np.float32)
    return Workspace(stages, places, rows, levels, sums, units, aligned_zeros(1, BLOCK)[0])


def unit_values(work: Workspace) -> list[Array]:
    """The hidden layers, as the last forward pass left them."""
    return [row[:size].copy() for row, size in zip(work.units, work.stages["units"], strict=True)]


def new_gradient(architecture: Architecture) -> Gradient:
    depth, columns = len(architecture.hidden), architecture.columns
    transposed = aligned_zeros((depth - 1) * columns, columns)
    return Gradient(architecture.zeros(), aligned_zeros(depth, columns), transposed)


@jitable
@inlined
def feed_values(work: Workspace, values: Array, copy: int) -> None:
    """The next pass is by this copy of the network, which takes its inputs from `values`."""
    first = work.stages[0]
    work.rows[0, 0], work.levels[0, 0] = first.inputs + copy, ONE
    listed, feed = 1, work.feeds[copy]
    for row in range(first.inputs):
        listed = _list_row(work, 0, listed, row, np.float32(values[feed[row]]))
    first.listed = listed


@jitable
@inlined
def feed_ones(work: Workspace, ones: Array) -> None:
    """In the next pass the inputs listed in `ones` are 1, and all the others are 0."""
    first = work.stages[0]
    work.rows[0, 0], work.levels[0, 0] = first.inputs, ONE
    for place in range(len(ones)):
        work.rows[0, place + 1], work.levels[0, place + 1] = ones[place], ONE
    first.listed = len(ones) + 1


@jitable
@inlined
def _list_row(work: Workspace, depth: int, listed: int, row: int, level: np.float32) -> int:
    """Returns the list's new length. A level of 0 is written over, which is faster than a test."""
    work.rows[depth, np.uint64(listed)], work.levels[depth, np.uint64(listed)] = row, level
    return listed + int(level != 0)


@jitable
@inlined
def forward(work: Workspace, weights: Array) -> None:
    """Work out the hidden layers from the inputs that were fed."""
    for depth in range(len(work.stages)):
        stage, sums = work.stages[depth], work.sums[depth]
        if depth:
            work.rows[depth, 0], work.levels[depth, 0] = stage.first_row + stage.inputs, ONE
            listed = 1
            for unit in range(stage.inputs):
                level = work.units[depth - 1, unit]
                listed = _list_row(work, depth, listed, stage.first_row + unit, level)
            stage.listed = listed
        clear(sums)
        sum_rows(sums, stage.columns, weights, work.rows[depth], work.levels[depth], stage.listed)
        if stage.normalised:
            mean_square = dot(sums, sums, stage.columns, work.lanes) / stage.units
            stage.scale = 1 / math.sqrt(mean_square + NORM_EPSILON)
            scale = np.float32(stage.scale)
            for unit in range(stage.columns):
                sums[unit] *= scale
        _activate(stage, sums, work.units[depth])


@jitable
@inlined
def _activate(stage: _Stage, sums: Array, units: Array) -> None:
    if stage.activation == RELU:
        for unit in range(stage.columns):
            units[unit] = sums[unit] if sums[unit] > 0 else ZERO
    elif stage.activation == TANH:
        for unit in range(stage.units):
            units[unit] = math.tanh(sums[unit])
    else:
        for unit in range(stage.units):
            units[unit] = 0.5 + 0.5 * math.tanh(0.5 * sums[unit])  # the sigmoid, without overflow


@jitable
@inlined
def output(work: Workspace, weights: Array, index: int) -> np.float32:
    """One output of the last forward pass."""
    columns, row = work.stages[-1].columns, weights[_output_row(work, index)]
    value: np.float32 = dot(work.units[-1], row, columns, work.lanes) + weights[-1, index]
    return value


@jitable
@inlined
def _output_row(work: Workspace, index: int) -> int:
    return int(work.stages[-1].next_row + index)


@jitable
def start_gradient(work: Workspace, weights: Array, gradient: Gradient) -> None:
    """Clear the sum, and get ready for backward passes through these weights."""
    for row in range(len(gradient.total)):
        clear(gradient.total[row])
    prepare_backward(work, weights, gradient)


@jitable
def prepare_backward(work: Workspace, weights: Array, gradient: Gradient) -> None:
    """Needed after each change to the weights."""
    for depth in range(1, len(work.stages)):
        stage, first = work.stages[depth], (depth - 1) * weights.shape[1]
        for unit in range(stage.units):
            for source in range(stage.inputs):
                gradient.transposed[first + unit, source] = weights[stage.first_row + source, unit]


@jitable
@inlined
def add_output_slope(
    work: Workspace, weights: Array, gradient: Gradient, index: int, slope: float
) -> None:
    """Give the loss's slope by one output of the last forward pass. `backward` follows."""
    columns, row = work.stages[-1].columns, _output_row(work, index)
    gradient.total[-1, index] += slope
    add_scaled(gradient.total[row], np.float32(slope), work.units[-1], columns)
    add_scaled(gradient.slopes[-1], np.float32(slope), weights[row], columns)


@jitable
@inlined
def backward(work: Workspace, gradient: Gradient) -> None:
    """Carry the outputs' slopes back through the hidden layers, and add to the gradient."""
    spare = len(work.stages)
    for depth in range(len(work.stages) - 1, -1, -1):
        stage, slopes, sums = work.stages[depth], gradient.slopes[depth], work.sums[depth]
        _times_derivative(stage, work.units[depth], slopes)
        if stage.normalised:
            along = np.float32(dot(slopes, sums, stage.columns, work.lanes) / stage.units)
            scale = np.float32(stage.scale)
            for unit in range(stage.columns):
                slopes[unit] = scale * (slopes[unit] - along * sums[unit])
        for place in range(stage.listed):
            row = gradient.total[work.rows[depth, place]]
            add_scaled(row, work.levels[depth, place], slopes, stage.columns)
        if depth:
            first, listed = (depth - 1) * len(slopes), 0
            for unit in range(stage.units):
                listed = _list_row(work, spare, listed, first + unit, slopes[unit])
            below, columns = gradient.slopes[depth - 1], work.stages[depth - 1].columns
            rows, levels = work.rows[spare], work.levels[spare]
            sum_rows(below, columns, gradient.transposed, rows, levels, listed)
        clear(slopes)


@jitable
@inlined
def _times_derivative(stage: _Stage, units: Array, slopes: Array) -> None:
    if stage.activation == RELU:
        for unit in range(stage.columns):
            slopes[unit] = slopes[unit] if units[unit] > 0 else ZERO
    elif stage.activation == TANH:
        for unit in range(stage.columns):
            slopes[unit] *= ONE - units[unit] * units[unit]
    else:
        for unit in range(stage.columns):
            slopes[unit] *= units[unit] * (ONE - units[unit])
