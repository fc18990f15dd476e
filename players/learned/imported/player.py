"""Plays an imported network: the move is its highest output, and nothing corrects it.

Among equal outputs it takes the first in the order of its own file, as `argmax` did there.
"""

from collections.abc import Sequence
from itertools import chain
from typing import TypeAlias

import numpy as np

from neat.genotype import Genome
from neat.network import slots_of
from players.explanation import Explanation, Thought
from players.game.grid import MOVES, turned
from players.game.record import Array
from players.game.rules import GameState
from players.jit.kernels import inlined, jitable
from players.learned.choice import explain_choice, rater_of, sensing_kernel
from players.learned.imported.format import ImportedSave, our_order
from players.learned.influence import Rater
from players.learned.neat.player import Memory, begin, genome_memory, genome_rater, take_step
from players.learned.ppo.network import think
from players.networks.layered.architecture import Architecture
from players.networks.layered.graph import node_ids
from players.networks.layered.passes import (
    Workspace,
    new_workspace,
    output,
    unit_values,
)
from players.player import Player
from players.senses.sense_set import Senses, SenseSet, sense

# The last array of each is the order among equal outputs.
_LayersAgent: TypeAlias = tuple[Senses, Workspace, Array, Array, Array]
_GenomeAgent: TypeAlias = tuple[Memory, Array]


@jitable
def _direction(game: GameState, values: Array, first_output: int, order: Array) -> int:
    best = order[0]
    for place in order:
        if values[first_output + place] > values[first_output + best]:
            best = place
    return turned(game.heading, best) if len(order) == MOVES else int(best)


@jitable
def _begin_layers(game: GameState, agent: _LayersAgent, stream: int) -> None:
    pass


@jitable
def _choose_by_layers(game: GameState, agent: _LayersAgent) -> int:
    senses, work, outputs, weights, order = agent
    sense(game, senses)
    _rate_by_layers(senses, (work, weights), outputs)
    return _direction(game, outputs, 0, order)


@jitable
@inlined
def _rate_by_layers(senses: Senses, network: tuple[Workspace, Array], outputs: Array) -> None:
    work, weights = network
    think(senses, work, weights)
    for place in range(len(outputs)):
        outputs[place] = output(work, weights, place)


@jitable
def _begin_genome(game: GameState, agent: _GenomeAgent, stream: int) -> None:
    begin(game, agent[0], stream)


@jitable
def _choose_by_genome(game: GameState, agent: _GenomeAgent) -> int:
    memory, order = agent
    sense(game, memory.senses)
    take_step(memory)
    return _direction(game, memory.values, memory.senses.count, order)


class _ImportedPlayer(Player):
    learned = True

    def __init__(self, senses: SenseSet, off: Sequence[str], outputs: tuple[str, ...]) -> None:
        self._senses, self._off, self._names = senses, off, our_order(outputs)
        self._order = np.array([self._names.index(name) for name in outputs])

    def _explain(
        self,
        game: GameState,
        senses: Senses,
        outputs: list[float],
        activations: dict[int, float],
        rater: Rater,
    ) -> Explanation:
        inputs = self._senses.values_of(senses).tolist()
        thought = Thought(
            self._senses,
            inputs,
            outputs,
            activations=activations,
            moves=self._names,
            chosen=max(self._order.tolist(), key=outputs.__getitem__),
        )
        return explain_choice(game, senses, thought, rater)


class LayersPlayer(_ImportedPlayer):
    def __init__(
        self,
        architecture: Architecture,
        weights: Array,
        senses: SenseSet,
        off: Sequence[str],
        outputs: tuple[str, ...],
    ) -> None:
        super().__init__(senses, off, outputs)
        self._architecture, self._weights = architecture, weights

    def new_memory(self) -> tuple[Senses, Workspace, Array]:
        outputs = np.zeros(len(self._names))
        return self._senses.new_senses(self._off), new_workspace(self._architecture), outputs

    def play(
        self,
        game: GameState,
        memory: tuple[Senses, Workspace, Array],
        fresh: bool,
        games: Array,
        log: Array,
    ) -> tuple[int, int]:
        play = sensing_kernel(_begin_layers, _choose_by_layers, self._senses)
        return play(game, (*memory, self._weights, self._order), fresh, games, log)

    def describe(self, game: GameState, memory: tuple[Senses, Workspace, Array]) -> Explanation:
        senses, work, outputs = memory
        values = np.concatenate([self._senses.values_of(senses), *unit_values(work), outputs])
        ids = chain(*node_ids(self._architecture, self._architecture.inputs))
        activations = dict(zip(ids, values.tolist(), strict=True))
        rater = rater_of(
            _rate_by_layers, senses, (work, self._weights), self._weights.size, len(outputs)
        )
        return self._explain(game, senses, outputs.tolist(), activations, rater)


class GenomePlayer(_ImportedPlayer):
    def __init__(
        self, genome: Genome, senses: SenseSet, off: Sequence[str], outputs: tuple[str, ...]
    ) -> None:
        super().__init__(senses, off, outputs)
        self._genome = genome

    def new_memory(self) -> _GenomeAgent:
        return genome_memory(self._genome, self._senses.new_senses(self._off)), self._order

    def play(
        self, game: GameState, memory: _GenomeAgent, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        play = sensing_kernel(_begin_genome, _choose_by_genome, self._senses)
        return play(game, memory, fresh, games, log)

    def describe(self, game: GameState, memory: _GenomeAgent) -> Explanation:
        values = memory[0].values.tolist()
        activations = {node: values[slot] for node, slot in slots_of(self._genome).items()}
        outputs = [activations[node] for node in self._genome.outputs]
        rater = genome_rater(memory[0], len(outputs))
        return self._explain(game, memory[0].senses, outputs, activations, rater)


def imported_player(save: ImportedSave) -> Player:
    ends = save.sense_set, save.settings.off, save.settings.outputs
    if genome := save.champion.genome:
        return GenomePlayer(genome, *ends)
    return LayersPlayer(save.architecture, save.weights(), *ends)
