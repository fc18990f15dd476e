"""The figures of many games."""

import numpy as np
from msgspec import Struct

from players.arena.intervals import margin_of_mean
from players.game.record import Array
from players.game.rules import BODY, STALLED, WALL, WON


class Summary(Struct):
    games: int
    mean_score: float
    margin: float | None  # half the width of the mean's 95% interval
    best_score: int
    won: int
    died: int
    wall: int
    body: int
    stalled: int
    mean_moves_to_win: float | None
    moves: int
    worst_seed: int  # the lowest score; of equal ones, the most moves


def summarise(games: Array) -> Summary:
    """Of a table of finished games, at least one."""
    scores, moves = games["score"], games["moves"]
    endings = np.bincount(games["outcome"], minlength=STALLED + 1).tolist()
    return Summary(
        games=len(games),
        mean_score=float(scores.mean()),
        margin=margin_of_mean(scores),
        best_score=int(scores.max()),
        won=endings[WON],
        died=endings[WALL] + endings[BODY],
        wall=endings[WALL],
        body=endings[BODY],
        stalled=endings[STALLED],
        mean_moves_to_win=float(moves[games["outcome"] == WON].mean()) if endings[WON] else None,
        moves=int(moves.sum()),
        worst_seed=int(games["seed"][np.where(scores == scores.min(), moves, -1).argmax()]),
    )
