"""High scores: a table for each rules, board and speed."""

from datetime import date
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from players.game.setup import Setup

KEPT = 10
_Count = Annotated[int, Meta(ge=0, le=2**62)]


class HighScore(Struct, frozen=True):
    score: _Count
    moves: _Count
    outcome: str
    seed: _Count
    day: date


class Placing(NamedTuple):
    entry: HighScore
    place: int  # from 1; beyond `KEPT` if it missed the table
    others: list[HighScore]  # the table without it


class Scores(Struct, tag_field="kind", tag="scores"):
    version: int = 1
    tables: dict[str, list[HighScore]] = {}

    def table(self, setup: Setup, speed: str) -> list[HighScore]:
        """Best first; of equal scores, the one in fewer moves, and then the earlier."""
        return self.tables.get(f"{setup.key} {speed}", [])

    def placing(self, setup: Setup, speed: str, entry: HighScore) -> Placing:
        """Where a new entry would come."""
        others = self.table(setup, speed)
        return Placing(entry, 1 + sum(_rank(other) <= _rank(entry) for other in others), others)

    def add(self, setup: Setup, speed: str, entry: HighScore) -> None:
        ranked = sorted([*self.table(setup, speed), entry], key=_rank)
        self.tables[f"{setup.key} {speed}"] = ranked[:KEPT]


def _rank(entry: HighScore) -> tuple[int, int]:
    return -entry.score, entry.moves
