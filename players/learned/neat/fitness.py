"""What games are worth to evolution: fruit, then winning, then winning quickly."""

from collections.abc import Iterable, Mapping, Sequence
from math import fsum, sqrt
from typing import Annotated, Self

from msgspec import Meta, Struct

from players.game.record import Array
from players.game.rules import BODY, STALLED, WALL, WON
from players.game.setup import Setup
from players.learned.neat.settings import NeatSettings
from players.learned.save import MAX_COUNT, Count

ALL_FRUIT = 100.0

Total = Annotated[float, Meta(ge=0, le=MAX_COUNT)]
Fitness = Annotated[float, Meta(ge=-1e120, le=1e120)]  # a user's own may be negative, or huge


def game_fitness(score: int, moves: int, won: bool, board: Setup, settings: NeatSettings) -> float:
    """Moves count only in a won game, so neither circling nor an early death ever pays."""
    fitness = ALL_FRUIT * score / board.top_score
    if won:
        par = board.floor_count**2 / 4  # about what a fixed tour of the board takes
        fitness += settings.win_bonus + settings.speed_bonus * par / (par + moves)
    return fitness


class GameTotals(Struct, frozen=True, array_like=True):
    """Totals over some games."""

    games: Annotated[int, Meta(ge=1, le=MAX_COUNT)]
    moves: Count
    score: Count
    fitness: Fitness
    fitness_squares: Annotated[float, Meta(ge=0, le=1e240)]
    endings: tuple[Count, Count, Count, Count]  # won, wall, body, stalled
    winning_moves: Count | None = None  # in the games that were won; format 1 did not count them

    @classmethod
    def of(
        cls, results: Array, board: Setup, settings: NeatSettings, own: Sequence[float] = ()
    ) -> Self:
        """`own` is each game's fitness by the user's function, if there is one."""
        scores, moves, outcomes = (results[key].tolist() for key in ("score", "moves", "outcome"))
        fitness = own or [
            game_fitness(score, made, outcome == WON, board, settings)
            for score, made, outcome in zip(scores, moves, outcomes, strict=True)
        ]
        won, wall, body, stalled = map(outcomes.count, (WON, WALL, BODY, STALLED))
        squares = fsum(each * each for each in fitness)
        endings = won, wall, body, stalled
        winning = sum(made for made, end in zip(moves, outcomes, strict=True) if end == WON)
        return cls(len(scores), sum(moves), sum(scores), fsum(fitness), squares, endings, winning)

    @classmethod
    def total(cls, totals: Iterable[Self]) -> Self:
        parts = list(totals)
        won, wall, body, stalled = map(sum, zip(*(part.endings for part in parts), strict=True))
        winning = [part.winning_moves for part in parts if part.winning_moves is not None]
        return cls(
            sum(part.games for part in parts),
            sum(part.moves for part in parts),
            sum(part.score for part in parts),
            fsum(part.fitness for part in parts),
            fsum(part.fitness_squares for part in parts),
            (won, wall, body, stalled),
            sum(winning) if len(winning) == len(parts) else None,
        )

    @property
    def mean_score(self) -> float:
        return self.score / self.games

    @property
    def share_won(self) -> float:
        return self.endings[0] / self.games

    @property
    def mean_moves_to_win(self) -> float | None:
        return self.winning_moves / self.endings[0] if self.winning_moves else None

    @property
    def mean_fitness(self) -> float:
        return self.fitness / self.games

    @property
    def standard_error(self) -> float:
        """Of the mean fitness."""
        variance = self.fitness_squares / self.games - self.mean_fitness**2
        return sqrt(max(0.0, variance) / self.games)


def genome_fitness(
    played: Mapping[int, GameTotals], genomes: int, boards: int
) -> list[float | None]:
    """From matches numbered genome by genome. None for a genome with games still to play."""
    fitness: list[float | None] = []
    for first in range(0, genomes * boards, boards):
        own = [played[n].mean_fitness for n in range(first, first + boards) if n in played]
        fitness.append(fsum(own) / boards if len(own) == boards else None)
    return fitness
