"""A layered network in a file: its weights as numbers to read, and any array packed."""

import zlib
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Annotated, Self

import numpy as np
from msgspec import Meta, Struct

from players.game.record import Array
from players.networks.layered.architecture import MAX_WEIGHT, Architecture, Layer

Weight = Annotated[float, Meta(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]


class SavedUnit(Struct, frozen=True):
    biases: list[Weight]  # in the first layer, one for each copy of the network; else just one
    weights: list[Weight]  # one for each unit of the layer before


class SavedNetwork(Struct, frozen=True):
    hidden: list[SavedUnit]  # layer after layer
    output: list[SavedUnit]

    @classmethod
    def of(cls, architecture: Architecture, weights: Array) -> Self:
        units = [
            SavedUnit(*unit)
            for layer in architecture.layers(shortest(weights))
            for unit in zip(layer.biases.T.tolist(), layer.weights.T.tolist(), strict=True)
        ]
        return cls(units[: -architecture.outputs], units[-architecture.outputs :])

    def weights(self, architecture: Architecture) -> Array:
        """Raises ValueError if these units are not those of the architecture."""
        weights = architecture.zeros()
        *inner, last, output = architecture.layers(weights)
        hidden = iter(self.hidden)
        for layer in inner:
            _fill("hidden", layer, list(islice(hidden, layer.weights.shape[1])))
        _fill("hidden", last, list(hidden))
        _fill("output", output, self.output)
        return weights


def shortest(weights: Array) -> Array:
    """As float64, by way of text, with the fewest digits that give each float32 back."""
    return weights.astype(str).astype(float)


def _fill(name: str, layer: Layer, units: list[SavedUnit]) -> None:
    (inputs, size), biases = layer.weights.shape, len(layer.biases)
    if [(len(unit.weights), len(unit.biases)) for unit in units] != [(inputs, biases)] * size:
        raise ValueError(
            f"the {name} layer needs {size} units, each with weights: {inputs}, biases: {biases}"
        )
    layer.weights.T[:] = [unit.weights for unit in units]
    layer.biases.T[:] = [unit.biases for unit in units]


def pack(array: Array, quickly: bool = False) -> bytes:
    """`quickly` looks for no repeats but runs. That suits weights, which have no others."""
    deflater = zlib.compressobj(1, strategy=zlib.Z_RLE if quickly else zlib.Z_DEFAULT_STRATEGY)
    return deflater.compress(array.data) + deflater.flush()


def pack_all(arrays: Mapping[str, Array], quickly: bool = False) -> dict[str, bytes]:
    return {name: pack(array, quickly) for name, array in arrays.items()}


def unpack_all(packed: Mapping[str, bytes], arrays: Mapping[str, Array]) -> None:
    for name, array in arrays.items():
        unpack(packed.get(name, b""), array, f"the checkpoint's array {name!r}")


def check_learning(weights: Sequence[Array], variance: Array) -> None:
    """For the sets of weights in a checkpoint, and Adam's variance."""
    if max(np.abs(each).max() for each in weights) > MAX_WEIGHT:
        raise ValueError(f"the checkpoint holds a weight beyond {MAX_WEIGHT:g}")
    if variance.min() < 0:
        raise ValueError("the checkpoint holds a negative variance")


def unpack(packed: bytes, array: Array, name: str) -> None:
    """Fill the array, whose size bounds what is decompressed. Errors call it `name`."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(packed, array.nbytes + 1)
    except zlib.error as error:
        raise ValueError(f"{name} is damaged") from error
    if len(data) != array.nbytes or not inflater.eof:
        raise ValueError(f"{name} does not fit its settings")
    array[...] = np.frombuffer(data, array.dtype).reshape(array.shape)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} has a number that is not finite")
