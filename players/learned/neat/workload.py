"""How many games a generation plays, and how long they may last.

A good game's length grows with the square of the board's tiles: thousands of moves on 10x10, and
millions on 100x100. Only the plan and the generation decide what is played, never the clock.
"""

import math
import sys
from typing import NamedTuple, Self

from players.game.setup import Setup
from players.learned.neat.settings import NeatSettings

UNSCALED_TILES = 144
LEAST_VALIDATION_GAMES = 4
FIRST_GAME_MOVES = 8000
WHOLE_GAME = sys.maxsize


class Workload(NamedTuple):
    games: int
    validation_games: int
    game_moves: int  # a game is cut short after this many

    @classmethod
    def of(cls, settings: NeatSettings, home: Setup, generation: int) -> Self:
        """The moves double at generations 2, 4, 8 and so on."""
        games, validation = settings.games, settings.validation_games
        tiles = max(board.floor_count for board in settings.boards(home))
        if not settings.scale_games or tiles <= UNSCALED_TILES:
            return cls(games, validation, WHOLE_GAME)
        share = (UNSCALED_TILES / tiles) ** 2
        return cls(
            math.ceil(share * games),
            max(math.ceil(share * validation), min(validation, LEAST_VALIDATION_GAMES)),
            FIRST_GAME_MOVES << generation.bit_length() >> 1,
        )
