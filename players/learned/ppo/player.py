"""Plays a PPO network: the move is its highest output, and nothing corrects it."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import Self, TypeAlias

import numpy as np

from players.explanation import Explanation, Thought
from players.game.grid import MOVES, turned
from players.game.record import Array
from players.game.rules import GameState
from players.jit.kernels import jitable, kernel
from players.learned.choice import explain_choice, highest, rater_of, sensing_kernel
from players.learned.ppo.format import PpoSave
from players.learned.ppo.network import VALUE, log_chances, move_outputs, think
from players.networks.layered.architecture import Architecture
from players.networks.layered.graph import node_ids
from players.networks.layered.passes import Workspace, new_workspace, output, unit_values
from players.player import Player
from players.senses.sense_set import Senses, SenseSet, sense


@jitable
def begin(game: GameState, agent: tuple[Senses, Workspace, Array], stream: int) -> None:
    pass


@jitable
def choose(game: GameState, agent: tuple[Senses, Workspace, Array]) -> int:
    senses, work, weights = agent
    sense(game, senses)
    think(senses, work, weights)
    return turned(game.heading, highest(move_outputs(work, weights)))


@kernel
def _outputs(
    senses: Senses, work: Workspace, weights: Array
) -> tuple[tuple[float, float, float], float]:
    think(senses, work, weights)
    return move_outputs(work, weights), float(output(work, weights, VALUE))


@jitable
def _rate(senses: Senses, network: tuple[Workspace, Array], outputs: Array) -> None:
    """Before they become probabilities, which level off and would hide how far ahead a move is."""
    work, weights = network
    think(senses, work, weights)
    outputs[0], outputs[1], outputs[2] = move_outputs(work, weights)


PpoMemory: TypeAlias = tuple[Senses, Workspace]


class PpoPlayer(Player):
    learned = True

    def __init__(
        self, weights: Array, architecture: Architecture, senses: SenseSet, off: Sequence[str]
    ) -> None:
        self._weights, self._architecture, self._senses = weights, architecture, senses
        self._blank_senses = senses.new_senses(off)

    @classmethod
    def of(cls, save: PpoSave) -> Self:
        return cls(save.weights(), save.architecture, save.sense_set, save.settings.off)

    def new_memory(self) -> PpoMemory:
        return self._blank_senses.copy(), new_workspace(self._architecture)

    def play(
        self, game: GameState, memory: PpoMemory, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        play = sensing_kernel(begin, choose, self._senses)
        return play(game, (*memory, self._weights), fresh, games, log)

    def describe(self, game: GameState, memory: PpoMemory) -> Explanation:
        senses, work = memory
        outputs, expected = _outputs(senses, work, self._weights)
        inputs, hidden = self._senses.values_of(senses).tolist(), np.concatenate(unit_values(work))
        ids = chain(*node_ids(self._architecture._replace(outputs=MOVES), len(inputs)))
        activations = dict(zip(ids, [*inputs, *hidden.tolist(), *outputs], strict=True))
        chances = list(map(math.exp, log_chances(outputs)))
        thought = Thought(
            self._senses,
            inputs,
            chances,
            "probability",
            activations,
            expected=expected,
            are_chances=True,
        )
        rater = rater_of(_rate, senses, (work, self._weights), self._weights.size)
        return explain_choice(game, senses, thought, rater)
