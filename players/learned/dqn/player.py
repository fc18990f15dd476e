"""Plays a DQN: the move is the one with the highest Q-value, and nothing corrects it."""

from collections.abc import Sequence
from itertools import chain
from typing import Self, TypeAlias

import numpy as np

from players.explanation import Explanation, Thought
from players.game.grid import MOVES, turned
from players.game.record import Array
from players.game.rules import GameState
from players.jit.kernels import inlined, jitable, kernel
from players.learned.choice import explain_choice, rater_of, sensing_kernel
from players.learned.dqn.format import DqnSave
from players.learned.dqn.network import QNetwork, best_move_of, rate_move
from players.networks.layered.graph import node_ids
from players.networks.layered.passes import Workspace, unit_values
from players.player import Player
from players.senses.sense_set import Senses, sense

DqnMemory: TypeAlias = tuple[Senses, Workspace]


@jitable
def begin(game: GameState, agent: tuple[Senses, Workspace, Array], stream: int) -> None:
    pass


@jitable
@inlined
def choose(game: GameState, agent: tuple[Senses, Workspace, Array]) -> int:
    senses, work, weights = agent
    sense(game, senses)
    return turned(game.heading, best_move_of(work, weights, senses.values))


@jitable
def rate(senses: Senses, agent: tuple[Workspace, Array], outputs: Array) -> None:
    work, weights = agent
    for move in range(MOVES):
        outputs[move] = rate_move(work, weights, senses.values, move)


_rate_move = kernel(rate_move)


class DqnPlayer(Player):
    learned = True

    def __init__(self, weights: Array, network: QNetwork, off: Sequence[str] = ()) -> None:
        self._weights, self._network, self._off = weights, network, off

    @classmethod
    def of(cls, save: DqnSave) -> Self:
        return cls(save.weights(), save.network, save.settings.off)

    def new_memory(self) -> DqnMemory:
        return self._network.senses.new_senses(self._off), self._network.new_workspace()

    def play(
        self, game: GameState, memory: DqnMemory, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        play = sensing_kernel(begin, choose, self._network.senses)
        return play(game, (*memory, self._weights), fresh, games, log)

    def describe(self, game: GameState, memory: DqnMemory) -> Explanation:
        (senses, work), (sense_set, architecture, _) = memory, self._network
        inputs, outputs, copies = senses.values[: senses.count].tolist(), [], []
        for move in range(MOVES):
            outputs.append(_rate_move(work, self._weights, senses.values, move))
            copies.append(unit_values(work))
        hidden = np.concatenate([*chain(*zip(*copies[: architecture.copies], strict=True))])
        ids = chain(*node_ids(architecture, len(inputs)))
        activations = dict(zip(ids, inputs + hidden.tolist() + outputs, strict=True))
        thought = Thought(sense_set, inputs, outputs, "Q-value", activations)
        rater = rater_of(rate, senses, (work, self._weights), MOVES * self._weights.size)
        return explain_choice(game, senses, thought, rater)
