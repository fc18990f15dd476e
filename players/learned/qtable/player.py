"""Plays a Q-table: the move is the highest value in the row that the senses pick."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from players.explanation import Explanation, Thought
from players.game.grid import MOVES, turned
from players.game.record import Array
from players.game.rules import GameState
from players.jit.kernels import jitable
from players.learned.choice import explain_choice, highest, sensing_kernel
from players.learned.qtable.format import SEEN, QTableSave, table_of
from players.player import Player
from players.senses.sense_set import Senses, SenseSet, sense


@jitable
def state_of(senses: Senses) -> int:
    """Bit i is input i."""
    state = 0
    for index in range(senses.count):
        state |= int(senses.values[index]) << index
    return state


@jitable
def begin(game: GameState, agent: tuple[Senses, Array], stream: int) -> None:
    pass


@jitable
def choose(game: GameState, agent: tuple[Senses, Array]) -> int:
    senses, table = agent
    sense(game, senses)
    return turned(game.heading, highest(table[state_of(senses)]))


class QTablePlayer(Player):
    learned = True

    def __init__(self, table: Array, senses: SenseSet, off: Sequence[str] = ()) -> None:
        self._table, self._senses, self._off = table, senses, off

    @classmethod
    def of(cls, save: QTableSave) -> Self:
        return cls(table_of(save.champion), save.sense_set, save.settings.off)

    def new_memory(self) -> Senses:
        return self._senses.new_senses(self._off)

    def play(
        self, game: GameState, memory: Senses, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        return sensing_kernel(begin, choose, self._senses)(
            game, (memory, self._table), fresh, games, log
        )

    def describe(self, game: GameState, memory: Senses) -> Explanation:
        state = state_of(memory)
        inputs, row = memory.values[: memory.count].tolist(), self._table[state].tolist()
        thought = Thought(self._senses, inputs, row[:MOVES], "Q-value")
        explanation = explain_choice(game, memory, thought, None)
        unseen = "It has never met this state, so every Q-value is 0 and it takes the first move."
        reason = explanation.reason if row[SEEN] else unseen
        return replace(explanation, reason=reason, facts={"state": str(state)})
