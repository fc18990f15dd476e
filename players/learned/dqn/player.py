"""Plays a DQN: the move is the one with the highest Q-value, and nothing corrects it."""

from collections.abc import Sequence
from itertools import chain
from typing import Self

from players.explanation import Explanation, Thought
from players.game.grid import turned
from players.game.record import Array, Record
from players.game.rules import Game
from players.jit.kernels import jitable
from players.learned.choice import explain_choice, highest, sensing_kernel
from players.learned.dqn.format import DqnSave
from players.learned.dqn.network import Circuit, new_circuit, rate_moves
from players.learned.dqn.shape import Shape
from players.player import Player
from players.senses.sense_set import Senses, sense


class Memory(Record):
    senses: Senses
    circuit: Circuit


@jitable
def begin(game: Game, mind: tuple[Memory, Array], stream: int) -> None:
    pass


@jitable
def choose(game: Game, mind: tuple[Memory, Array]) -> int:
    memory, weights = mind
    sense(game, memory.senses)
    rate_moves(memory.circuit, weights, memory.senses.values)
    return turned(game.heading, highest(memory.circuit.values))


class DqnPlayer(Player):
    learned = True

    def __init__(self, weights: Array, shape: Shape, off: Sequence[str] = ()) -> None:
        self._weights, self._shape, self._off = weights, shape, off

    @classmethod
    def of(cls, save: DqnSave) -> Self:
        return cls(save.shape.weights(save.champion), save.shape, save.settings.off)

    def new_memory(self) -> Memory:
        memory = Memory.blank()
        memory.senses = self._shape.senses.new_senses(self._off)
        memory.circuit = new_circuit(self._shape)
        return memory

    def play(
        self, game: Game, memory: Memory, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        return sensing_kernel(begin, choose, self._shape.senses)(
            game, (memory, self._weights), fresh, games, log
        )

    def describe(self, game: Game, memory: Memory) -> Explanation:
        shape, senses = self._shape, memory.senses
        inputs, outputs = senses.values[: senses.count].tolist(), memory.circuit.values.tolist()
        hidden = memory.circuit.hidden[: len(shape.passes), : shape.hidden].ravel().tolist()
        activations = dict(zip(chain(*shape.node_ids()), inputs + hidden + outputs, strict=True))
        return explain_choice(
            game, senses, Thought(shape.senses, inputs, outputs, "Q-value", activations)
        )
