"""What makes a `Player` of a memory record and three functions."""

from collections.abc import Callable
from typing import Generic, TypeVar

from players.engine.play_loop import play_kernel
from players.explanation import Explanation
from players.game.record import Array, Record
from players.game.rules import GameState
from players.player import Player

Memory = TypeVar("Memory", bound=Record)


class Scripted(Player, Generic[Memory]):
    def __init__(
        self,
        memory: type[Memory],
        begin: Callable[[GameState, Memory, int], None],
        choose: Callable[[GameState, Memory], int],
        describe: Callable[[GameState, Memory], Explanation],
    ) -> None:
        self._memory = memory
        self._play = play_kernel(begin, choose)
        self._describe = describe

    def new_memory(self) -> Memory:
        return self._memory.blank()

    def play(
        self, game: GameState, memory: Memory, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        return self._play(game, memory, fresh, games, log)

    def describe(self, game: GameState, memory: Memory) -> Explanation:
        return self._describe(game, memory)
