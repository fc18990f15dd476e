"""A layered network in a file: its weights as numbers to read, and any array packed."""

import zlib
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
        # By way of text, for the fewest digits that give each float32 back.
        short = weights.astype(str).astype(float)
        units = [
            SavedUnit(*unit)
            for layer in architecture.layers(short)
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


def _fill(name: str, layer: Layer, units: list[SavedUnit]) -> None:
    (inputs, size), biases = layer.weights.shape, len(layer.biases)
    if [(len(unit.weights), len(unit.biases)) for unit in units] != [(inputs, biases)] * size:
        raise ValueError(
            f"the {name} layer needs {size} units, each with weights: {inputs}, biases: {biases}"
        )
    layer.weights.T[:] = [unit.weights for unit in units]
    layer.biases.T[:] = [unit.biases for unit in units]


def pack(array: Array) -> bytes:
    return zlib.compress(array.data, 1)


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
