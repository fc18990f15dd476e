"""The arrays that a DQN learns with, and their compact form in a checkpoint."""

import zlib
from typing import NamedTuple, Self

import numpy as np

from players.game.grid import MOVES
from players.game.record import Array
from players.learned.dqn.shape import MAX_WEIGHT, Shape


class State(NamedTuple):
    weights: Array
    target: Array  # a copy from some steps ago, which rates what follows a move
    average: Array  # of the recent weights
    momentum: Array  # Adam's running mean of the gradient
    variance: Array  # and of its square

    # The replay, a ring: step n is in row n % rows, and led to the inputs of the next row.
    inputs: Array
    moves: Array
    rewards: Array
    ended: Array

    @classmethod
    def blank(cls, shape: Shape, replay: int) -> Self:
        rows = replay + 1
        return cls(
            weights=shape.zeros(),
            target=shape.zeros(),
            average=shape.zeros(),
            momentum=shape.zeros(),
            variance=shape.zeros(),
            inputs=np.zeros((rows, len(shape.senses.inputs)), "<f4"),
            moves=np.zeros(rows, np.uint8),
            rewards=np.zeros(rows, "<f4"),
            ended=np.zeros(rows, np.uint8),
        )

    def packed(self) -> dict[str, bytes]:
        return {name: zlib.compress(array.data, 1) for name, array in self._asdict().items()}

    def unpack(self, packed: dict[str, bytes]) -> None:
        """Fill the arrays. Their sizes bound what is decompressed."""
        for name, array in self._asdict().items():
            inflater = zlib.decompressobj()
            try:
                data = inflater.decompress(packed.get(name, b""), array.nbytes + 1)
            except zlib.error as error:
                raise ValueError(f"the checkpoint's array {name!r} is damaged") from error
            if len(data) != array.nbytes or not inflater.eof:
                raise ValueError(f"the checkpoint's array {name!r} does not fit its settings")
            array[...] = np.frombuffer(data, array.dtype).reshape(array.shape)
            if not np.isfinite(array).all():
                raise ValueError(f"the checkpoint's array {name!r} has a number that is not finite")
        if np.abs([self.weights, self.target, self.average]).max() > MAX_WEIGHT:
            raise ValueError(f"the checkpoint holds a weight beyond {MAX_WEIGHT:g}")
        if self.moves.max() >= MOVES or self.variance.min() < 0:
            raise ValueError("the checkpoint holds an unknown move or a negative variance")
