"""Snapshots of a game and its player's memory, from which any move can be reached again."""

from bisect import bisect_right, insort
from copy import deepcopy
from typing import Any

from players.game.rules import GameState

_MOST = 96


class Keyframes:
    """A bounded set: dense near the move in view, sparse far from it."""

    def __init__(self) -> None:
        self._moves: list[int] = []
        self._frames: dict[int, tuple[GameState, Any]] = {}

    def add(self, game: GameState, memory: Any) -> None:
        move = int(game.moves)
        if move not in self._frames:
            insort(self._moves, move)
        self._frames[move] = game.copy(), deepcopy(memory)
        if len(self._moves) > _MOST:
            self._drop_least_useful(move)

    def last_up_to(self, move: int) -> int:
        return self._moves[bisect_right(self._moves, move) - 1]

    def restore(self, move: int) -> tuple[GameState, Any]:
        game, memory = self._frames[move]
        return game.copy(), deepcopy(memory)

    def forget_after(self, move: int) -> None:
        while self._moves and self._moves[-1] > move:
            del self._frames[self._moves.pop()]

    def _drop_least_useful(self, in_view: int) -> None:
        moves = self._moves

        def loss(index: int) -> float:
            gap = moves[index + 1] - moves[index - 1]
            return gap / (gap + abs(moves[index] - in_view))

        del self._frames[moves.pop(min(range(1, len(moves) - 1), key=loss))]
