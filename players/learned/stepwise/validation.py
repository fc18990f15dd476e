"""Games without exploration, which measure what has been learned and pick the champion."""

import numpy as np

from players.game.record import Array
from players.game.setup import Setup
from players.player import Player, games_for
from players.series import Series

# On a large board one game can take millions of moves, so no further game starts once the moves
# pass this allowance for each game asked for. A game is never cut short.
MOVES_A_GAME = 30_000


class Validation:
    def __init__(self, player: Player, setup: Setup, seeds: Array) -> None:
        self._series = Series(player, setup, games_for(seeds))
        self._allowance = MOVES_A_GAME * len(seeds)
        self._wanted = len(seeds)

    @property
    def done(self) -> bool:
        return self._series.finished >= self._wanted

    @property
    def moves(self) -> int:
        """Those of the games that count, however the play was sliced."""
        if self.done:
            return int(self._series.games["moves"][: self._wanted].sum())
        return self._series.moves

    @property
    def score(self) -> float:
        return int(self._series.games["score"][: self._wanted].sum()) / self._wanted

    def advance(self, moves: int) -> int:
        series = self._series
        made = 0 if self.done else series.advance(moves)
        if series.moves >= self._allowance:
            totals = series.games["moves"][: series.finished].cumsum()
            last = int(np.searchsorted(totals, self._allowance))
            self._wanted = min(self._wanted, last + 1)
        return made
