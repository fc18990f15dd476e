"""High scores: a table for each rules, size and speed."""

from datetime import date
from typing import Annotated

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


class Scores(Struct, tag_field="kind", tag="scores"):
    version: int = 1
    tables: dict[str, list[HighScore]] = {}

    def table(self, setup: Setup, speed: str) -> list[HighScore]:
        """Best first; of equal scores, the one in fewer moves."""
        return self.tables.get(f"{setup} {speed}", [])

    def add(self, setup: Setup, speed: str, entry: HighScore) -> None:
        ranked = sorted([*self.table(setup, speed), entry], key=lambda e: (-e.score, e.moves))
        self.tables[f"{setup} {speed}"] = ranked[:KEPT]
