"""The arrays that a DQN learns with, and their compact form in a checkpoint."""

from typing import NamedTuple, Self

import numpy as np

from players.game.grid import MOVES
from players.game.record import Array
from players.learned.dqn.network import QNetwork
from players.networks.layered.saved import check_learning, unpack_all


class DqnArrays(NamedTuple):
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
    def blank(cls, network: QNetwork, replay: int) -> Self:
        rows, zeros = replay + 1, network.architecture.zeros
        return cls(
            weights=zeros(),
            target=zeros(),
            average=zeros(),
            momentum=zeros(),
            variance=zeros(),
            inputs=np.zeros((rows, len(network.senses.inputs)), "<f4"),
            moves=np.zeros(rows, np.uint8),
            rewards=np.zeros(rows, "<f4"),
            ended=np.zeros(rows, np.uint8),
        )

    def unpack(self, packed: dict[str, bytes]) -> None:
        unpack_all(packed, self._asdict())
        check_learning([self.weights, self.target, self.average], self.variance)
        if self.moves.max() >= MOVES:
            raise ValueError("the checkpoint holds an unknown move")
