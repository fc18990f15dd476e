"""Games without exploration, which measure what has been learned and pick the champion."""

from players.game.record import Array
from players.game.rules import GameState
from players.player import Player, games_for, move_log

# On a large board one game can take millions of moves, so no further game starts once the moves
# pass this allowance for each game asked for. A game is never cut short.
MOVES_A_GAME = 30_000


class Validation:
    def __init__(
        self, player: Player, first_game: GameState, seeds: Array, moves_a_game: int = MOVES_A_GAME
    ) -> None:
        self._player, self._memory = player, player.new_memory()
        self._game, self.games = first_game.copy(), games_for(seeds)
        self._allowance = moves_a_game * len(seeds)
        self._finished = 0
        self.moves = 0

    @property
    def done(self) -> bool:
        return self._finished == len(self.games)

    @property
    def score(self) -> float:
        return int(self.games["score"].sum()) / len(self.games)

    def advance(self, moves: int) -> int:
        """Make up to `moves` moves. How the games are sliced changes nothing."""
        if self.done:
            return 0
        if self.moves < self._allowance:
            moves = min(moves, self._allowance - self.moves)
        else:
            self.games = self.games[: self._finished + 1]
        waiting = self.games[self._finished :]
        made, finished = self._player.play(
            self._game, self._memory, False, waiting, move_log(moves)
        )
        self._finished += finished
        self.moves += made
        return made
