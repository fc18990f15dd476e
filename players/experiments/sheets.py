"""An experiment's runs and learning curves as CSV."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from players.experiments.design import Design
from players.experiments.findings import ENDINGS
from players.experiments.trial import Trial
from players.system.csv_text import as_csv
from players.system.files import FileError, read_text, write_whole

_WHOSE = ("experiment", "variant", "seed")
_SCORES = ("games", "mean_score", "best_score", *ENDINGS, "mean_moves_to_win")
_COSTS = ("moves", "seconds", "diverged")


def check_sheet(path: Path, design: Design) -> None:
    """Only a sheet of this same experiment may be replaced."""
    if not os.path.lexists(path):
        return
    header, *rows = read_text(path).splitlines() or [",".join(_WHOSE)]
    ours = f"{design.name},"
    if not header.startswith(",".join(_WHOSE)) or not all(row.startswith(ours) for row in rows):
        raise FileError(path, "this exists, and is not from this experiment. Name another file.")


def write_runs(path: Path, design: Design, trials: Sequence[Trial]) -> None:
    header = (
        *design.varied,
        *_SCORES,
        "done" if design.unit == "seconds" else design.unit,
        *_COSTS,
    )
    rows = (
        (
            trial,
            *(design.variants[trial.variant].setting(key) for key in design.varied),
            *(getattr(trial.held_out, name) for name in _SCORES),
            trial.done,
            *(getattr(trial, name) for name in _COSTS),
        )
        for trial in trials
    )
    _write(path, design, header, rows)


def write_curves(path: Path, design: Design, trials: Sequence[Trial]) -> None:
    header = (design.unit, "validation_score", "board")
    boards = [str(design.plan(variant, 0).setup) for variant in range(len(design.variants))]
    rows = ((trial, *point, boards[trial.variant]) for trial in trials for point in trial.points)
    _write(path, design, header, rows)


def _write(
    path: Path,
    design: Design,
    header: Sequence[str],
    rows: Iterable[Sequence[Any]],
) -> None:
    """Each row starts with the trial that it is about."""
    check_sheet(path, design)
    lines = (
        (design.name, design.variants[trial.variant].label, trial.seed, *cells)
        for trial, *cells in rows
    )
    write_whole(path, as_csv([(*_WHOSE, *header), *lines]))
