"""Plays a PPO network: the move is its highest output, and nothing corrects it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Self, TypeAlias

import numpy as np

from players.explanation import Explanation, Thought
from players.game.grid import MOVE_NAMES, MOVES, NO_TILE, turned
from players.game.overlay import Overlay, Shape
from players.game.record import Array
from players.game.rules import Game
from players.jit.kernels import jitable, kernel
from players.learned.choice import explain_choice, highest, sensing_kernel
from players.learned.ppo.format import PpoSave
from players.learned.ppo.network import VALUE, log_chances, move_outputs, think
from players.networks.layered.architecture import Architecture
from players.networks.layered.graph import node_ids
from players.networks.layered.passes import Workspace, new_workspace, output, unit_values
from players.player import Player
from players.senses.sense_set import Senses, SenseSet, sense

_MOST_LIT = 5  # tiles
_NEGLIGIBLE = 0.2  # of the greatest fall


@jitable
def begin(game: Game, agent: tuple[Senses, Workspace, Array], stream: int) -> None:
    pass


@jitable
def choose(game: Game, agent: tuple[Senses, Workspace, Array]) -> int:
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
        self, game: Game, memory: PpoMemory, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        play = sensing_kernel(begin, choose, self._senses)
        return play(game, (*memory, self._weights), fresh, games, log)

    def describe(self, game: Game, memory: PpoMemory) -> Explanation:
        senses, work = memory
        outputs, expected = _outputs(senses, work, self._weights)
        inputs, hidden = self._senses.values_of(senses).tolist(), np.concatenate(unit_values(work))
        ids = chain(*node_ids(self._architecture._replace(outputs=MOVES), len(inputs)))
        activations = dict(zip(ids, [*inputs, *hidden.tolist(), *outputs], strict=True))
        chances = list(map(math.exp, log_chances(outputs)))
        thought = Thought(
            self._senses, inputs, chances, "probability", activations, expected=expected
        )
        explanation, move = explain_choice(game, senses, thought), thought.move
        overlays = list(explanation.overlays)
        if tiles := self._tiles_that_mattered(game, memory, move, _lead(outputs, move)):
            overlays.append(Overlay(Shape.WARNING, "mattered most", np.array(tiles)))
        reason = f"Its likeliest move is {MOVE_NAMES[move]}, at {chances[move]:.0%}."
        return replace(explanation, reason=reason, overlays=overlays)

    def _tiles_that_mattered(
        self, game: Game, memory: PpoMemory, move: int, lead: float
    ) -> list[int]:
        """Those without which the move's lead over the next best would fall furthest."""
        senses, work = memory[0].copy(), memory[1]
        ones = senses.ones[: senses.one_count].copy()
        tiles = np.array([self._senses.locate(game, one) for one in ones.tolist()])
        falls = {}
        for tile in set(tiles.tolist()) - {NO_TILE}:
            others = ones[tiles != tile]
            senses.one_count, senses.ones[: len(others)] = len(others), others
            falls[tile] = lead - _lead(_outputs(senses, work, self._weights)[0], move)
        least = max(0.0, _NEGLIGIBLE * max(falls.values(), default=0))
        ranked = sorted(falls, key=lambda tile: (-falls[tile], tile))[:_MOST_LIT]
        return [tile for tile in ranked if falls[tile] > least]


def _lead(outputs: Sequence[float], move: int) -> float:
    return outputs[move] - max(outputs[move - 1], outputs[move - 2])
