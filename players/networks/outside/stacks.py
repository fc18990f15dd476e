"""Puts named tensors together as a stack of linear layers, and refuses any other layer by name."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from players.networks.layered.architecture import MAX_WEIGHT, Layer
from players.networks.outside.limits import (
    MAX_LINEAR_LAYERS,
    MAX_WIDTH,
    USE_A_PLAYER_FILE,
    Refused,
    check_room,
)
from players.networks.outside.tensors import Tensor

# What the name of a tensor says that its layer is.
_TELLTALES = {
    r"running_(mean|var)|num_batches_tracked": "a batch normalisation",
    r"(weight|bias)_(ih|hh)": "a recurrent layer",
    r"in_proj_|(^|\.)[qkv]_proj": "an attention layer",
    r"(^|[._])emb(ed|edding)?s?\d*\.": "an embedding",
    r"(weight|bias)_(mu|sigma|epsilon)": "a noisy layer",
    r"weight_(g|v|u|orig|mask)$|parametrizations": "a reparametrised layer",
}
_NUMBER = re.compile(r"(\d{1,9})")


class NotAStack(Refused):
    """The layers are linear, but do not each feed the next."""


class Linear(NamedTuple):
    name: str
    matrix: Tensor
    biases: Tensor | None


def stack_of(tensors: Mapping[str, Tensor], either_way: bool = False) -> list[Layer]:
    """PyTorch's matrices have a row for each unit. With `either_way`, the shapes tell."""
    linears = _linears(tensors, either_way)
    if not 1 <= len(linears) <= MAX_LINEAR_LAYERS:
        raise Refused(f"a network has 1 to {MAX_LINEAR_LAYERS} layers, and this {len(linears):,}.")
    _check_widths(linears)
    by_name = sorted(linears, key=lambda each: _natural(each.name))
    for order in (linears, by_name):
        for unit_axis in _unit_axes(linears[0], either_way):
            if _fits(order, unit_axis):
                return _read(order, unit_axis)
    if _fits(chained := _chained(linears), 0):
        return _read(chained, 0)
    shapes = ", ".join(f"{each.name[:40]!r} is {_shape(each.matrix)}" for each in linears)
    raise NotAStack(
        f"its layers are not one stack, in which each feeds the next: {shapes}. If some only serve "
        f"training, such as a value head, leave them out. {USE_A_PLAYER_FILE}"
    )


def _linears(tensors: Mapping[str, Tensor], either_way: bool) -> list[Linear]:
    """A bias goes with the matrix of the same name, or else with the next one that lacks one."""
    matrices, vectors = {}, {}
    for name, tensor in tensors.items():
        shape = tensor.shape
        for pattern, layer in _TELLTALES.items():
            if re.search(pattern, name[-200:]):
                raise _unknown(name, layer)
        if len(shape) > 2:
            raise _unknown(name, "a convolution")
        named_bias = re.match(r"b(ias)?(?![a-z])", name.rpartition(".")[2], re.IGNORECASE)
        if len(shape) == 2 and not (either_way and 1 in shape and named_bias):
            matrices[name] = tensor
        elif name.endswith(".weight"):
            raise _unknown(name, "a normalisation or a PReLU")
        elif shape:  # a single number, such as a count of games, is no part of a layer
            vectors[name] = tensor
    biases = {name: vectors.pop(_bias_name(name), None) for name in matrices}
    lacking = [name for name in matrices if not biases[name] and not name.endswith(".weight")]
    if len(lacking) == len(vectors):
        biases |= zip(lacking, vectors.values(), strict=True)
    elif vectors:
        raise _unknown(next(iter(vectors)), "neither the weights nor the biases of a linear layer")
    return [Linear(name, matrix, biases[name]) for name, matrix in matrices.items()]


def _bias_name(name: str) -> str:
    """That of "fc1.weight" is "fc1.bias", and that of "W2" is "b2"."""
    renamed = re.sub(r"weights?|kernel", "bias", name)
    return renamed if renamed != name else re.sub(r"^[wW](?![a-z])", "b", name)


def _unknown(name: str, layer: str) -> Refused:
    return Refused(
        f"{name[:80]!r} is {layer}, and only linear layers can be read. {USE_A_PLAYER_FILE}"
    )


def _check_widths(linears: Sequence[Linear]) -> None:
    for name, matrix, _ in linears:
        if not 1 <= min(matrix.shape) <= max(matrix.shape) <= MAX_WIDTH:
            raise Refused(
                f"{name[:80]!r} is {_shape(matrix)}, and a layer has 1 to {MAX_WIDTH:,} inputs "
                "and units."
            )


def _natural(name: str) -> list[str]:
    """Sorts "fc2" before "fc10"."""
    return [part.zfill(9) if part.isdecimal() else part for part in _NUMBER.split(name[-200:])]


def _unit_axes(first: Linear, either_way: bool) -> tuple[int, ...]:
    """Where both would fit, as for one layer with no biases, there are more inputs than outputs."""
    rows, columns = first.matrix.shape
    return (0,) if not either_way else (1, 0) if rows > columns else (0, 1)


def _fits(linears: Sequence[Linear], unit_axis: int) -> bool:
    for _, matrix, biases in linears:
        units = matrix.shape[unit_axis]
        if biases and biases.shape not in ((units,), (1, units), (units, 1)):
            return False
    return all(
        before.matrix.shape[unit_axis] == after.matrix.shape[1 - unit_axis]
        for before, after in pairwise(linears)
    )


def _chained(linears: Sequence[Linear]) -> list[Linear]:
    """For layers that were defined out of order: each is followed by the first that it can feed."""
    widths = [each.matrix.shape[0] for each in linears]
    left = sorted(linears, key=lambda each: each.matrix.shape[1] in widths)
    order = [left.pop(0)]
    while left:
        fed = order[-1].matrix.shape[0]
        left.sort(key=lambda each: (each.matrix.shape[1] != fed, each.matrix.shape[0] != fed))
        order.append(left.pop(0))
    return order


def _read(linears: Sequence[Linear], unit_axis: int) -> list[Layer]:
    inputs = linears[0].matrix.shape[1 - unit_axis]
    check_room([inputs, *(each.matrix.shape[unit_axis] for each in linears)])
    layers = []
    for name, matrix, biases in linears:
        weights = matrix.read() if unit_axis else matrix.read().T
        added = biases.read().reshape(1, -1) if biases else np.zeros_like(weights[:1])
        layer = Layer(weights, added)
        if not all((np.abs(part) <= MAX_WEIGHT).all() for part in layer):
            raise Refused(
                f"{name[:80]!r} or its biases hold NaN, or a number beyond {MAX_WEIGHT:g}. The "
                "training probably diverged."
            )
        layers.append(layer)
    return layers


def _shape(tensor: Tensor) -> str:
    return "x".join(map(str, tensor.shape))
