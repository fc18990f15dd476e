"""A large network in a file: a byte for each weight, and a scale for each row of them."""

from typing import Self

import numpy as np
from msgspec import Struct

from players.game.record import Array
from players.networks.layered.architecture import MAX_WEIGHT, Architecture
from players.networks.layered.saved import pack, unpack

_LEVELS = 127
_INPUT_LEVELS = 31  # nearly all the weights are the inputs', and fewer levels pack smaller


class RoundedNetwork(Struct, frozen=True):
    levels: bytes  # int8, laid out as the weights are, and packed
    scales: bytes  # float32, packed

    @classmethod
    def of(cls, architecture: Architecture, weights: Array) -> Self:
        most = np.where(np.arange(len(weights)) < architecture.inputs, _INPUT_LEVELS, _LEVELS)
        scales = (np.abs(weights).max(axis=1) / most).astype("<f4")
        levels = np.rint(weights / np.where(scales, scales, 1)[:, None]).astype(np.int8)
        return cls(pack(levels, quickly=True), pack(scales, quickly=True))

    @property
    def size(self) -> int:
        return len(self.levels) + len(self.scales)

    def weights(self, architecture: Architecture) -> Array:
        """Raises ValueError if they are damaged, or not those of the architecture."""
        shape = architecture.zeros().shape
        levels, scales = np.empty(shape, np.int8), np.empty(shape[0], "<f4")
        unpack(self.levels, levels, "a champion's network")
        unpack(self.scales, scales, "a champion's network")
        if np.abs(scales).max() > MAX_WEIGHT / _LEVELS:
            raise ValueError(f"a champion has a weight beyond {MAX_WEIGHT:g}")
        # Layer by layer, so that whatever the file holds, unused columns are 0.
        return architecture.weights_of(architecture.layers(levels * scales[:, None]))
