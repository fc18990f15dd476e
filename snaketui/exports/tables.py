"""Learning curves and players' results as rows, for `--json` and for CSV."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import structs

from players.arena.summary import Summary
from players.game.setup import Setup
from players.learned.save import Save
from players.system.csv_text import as_csv
from snaketui.wording import printable

Row = dict[str, Any]

_ENDINGS = ("won", "wall", "body", "stalled")  # as `Point.endings` counts them
_COUNTS = ("games", "died", *_ENDINGS, "moves")


def curve_rows(save: Save) -> list[Row]:
    """One for each point. A curve that was not measured there has None."""
    names = [name for chart in save.charts.values() for name in chart]
    has_species = any(point.species for point in save.history)
    return [
        {
            save.unit: point.at,
            "moves": point.moves,
            **{name: point.values.get(name) for name in names},
            **dict(zip(_ENDINGS, point.endings, strict=True)),
            **({"species": len(point.species)} if has_species else {}),
        }
        for point in save.history
    ]


def result_row(player: str, setup: Setup, summary: Summary | None = None) -> Row:
    """With no `summary`, of a player that has not played."""
    unplayed = dict.fromkeys(Summary.__struct_fields__) | dict.fromkeys(_COUNTS, 0)
    return {
        "player": player,
        **setup.facts,
        **(structs.asdict(summary) if summary else unplayed),
        "seconds": 0.0,
        "skipped": None,
        "caveat": None,
    }


def rows_as_csv(rows: Sequence[Mapping[str, Any]]) -> bytes:
    header = list(dict.fromkeys(name for row in rows for name in row))
    lines = ([_cell(row.get(name)) for name in header] for row in rows)
    return as_csv([header, *lines])


def _cell(value: object) -> object:
    return printable(value) if isinstance(value, str) else value
