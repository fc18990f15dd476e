"""Turns that a person has asked for and the snake has yet to make."""

from collections import deque

from players.game.grid import opposite

_MOST_WAITING = 2


class Turns:
    """Each tick takes one, so two quick turns both happen and a fast U-turn is never fatal."""

    def __init__(self) -> None:
        self._waiting: deque[int] = deque()

    def ask(self, direction: int, heading: int, length: int) -> None:
        """A turn is judged against the one before it. A held key repeats it, and is dropped."""
        last = self._waiting[-1] if self._waiting else heading
        reverses = length > 1 and direction == opposite(last)
        if direction != last and not reverses and len(self._waiting) < _MOST_WAITING:
            self._waiting.append(direction)

    def take(self, heading: int) -> int:
        return self._waiting.popleft() if self._waiting else heading

    def clear(self) -> None:
        self._waiting.clear()
