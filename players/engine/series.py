"""Games played one after another by one player, a slice at a time."""

import time
from collections.abc import Callable

from players.game.record import Array
from players.game.rules import GameState, new_game
from players.game.setup import Setup
from players.player import Player, move_log

_MOST_MOVES_A_CALL = 1 << 18


class Pace:
    """Sizes calls into compiled code, which cannot be interrupted, so that each ends on time."""

    def __init__(self, moves: int = 16) -> None:
        self._moves = moves

    def run(self, advance: Callable[[int], int], seconds: float) -> int:
        """Call `advance(moves)` for about `seconds`, or until it makes fewer moves than asked."""
        total = 0
        now = time.perf_counter()
        deadline = now + seconds
        while now < deadline:
            asked, started = self._moves, now
            made = advance(asked)
            total += made
            now = time.perf_counter()
            if now - started > seconds / 2:
                self._moves = max(1, made // 2)
            elif now - started < seconds / 6 and made == asked:
                self._moves = min(asked * 2, _MOST_MOVES_A_CALL)
            if made < asked:
                break
        return total


class Series:
    """Plays the rows of `games` in order and fills them in. How it is sliced changes nothing."""

    def __init__(self, player: Player, setup: Setup, games: Array, game: GameState | None = None):
        """`game` is the first of `games`, unplayed, from a caller that has it ready."""
        self.player = player
        self.games = games
        self.game = new_game(setup, int(games["seed"][0])) if game is None else game
        self.memory = player.new_memory()
        self.finished = 0
        self.moves = 0
        self.log = move_log(0)  # the directions of the last `advance`
        self._fresh = True

    @property
    def done(self) -> bool:
        return self.finished == len(self.games)

    def advance(self, moves: int) -> int:
        """Make up to `moves` moves, and return how many were made."""
        return self._advance_in(self.games[self.finished :], moves)

    def _advance_in(self, games: Array, moves: int) -> int:
        log = move_log(moves)
        made, finished = self.player.play(self.game, self.memory, self._fresh, games, log)
        self._fresh = False
        self.finished += finished
        self.moves += made
        self.log = log[:made]
        return made

    def finish(self) -> Array:
        while not self.done:
            self.advance(_MOST_MOVES_A_CALL)
        return self.games
