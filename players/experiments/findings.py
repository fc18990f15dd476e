"""What an experiment's runs add up to."""

from collections.abc import Sequence
from enum import StrEnum
from statistics import fmean, stdev
from typing import TypeAlias

import numpy as np
from msgspec import Struct

from players.arena.summary import Summary
from players.experiments.design import Design
from players.experiments.paired import Difference, differences
from players.experiments.trial import CURVE_POINTS, Trial

ENDINGS = ("won", "wall", "body", "stalled")

Pairs: TypeAlias = list[tuple[float, float]]


class Measure(StrEnum):
    """The figure of each run by which variants are compared."""

    SCORE = "score"
    MOVES_TO_WIN = "moves-to-win"

    def of(self, games: Summary) -> float | None:
        return games.mean_score if self is Measure.SCORE else games.mean_moves_to_win


class Finding(Struct, kw_only=True):
    """One variant over all its runs."""

    variant: str
    settings: dict[str, str]
    trained_on: str  # the board of its training and validation games, and so of `curve`
    values: list[float]  # the measure, by seed; none at all if a run lacks it by never winning
    mean: float | None
    spread: float | None  # the standard deviation of `values`
    difference: Difference | None  # from the first variant
    mean_score: float
    endings: dict[str, int]  # of all the held-out games
    mean_moves_to_win: float | None
    mean_moves: float  # of a run's training
    mean_seconds: float
    runs: int
    diverged: int
    curve: list[tuple[float, float]]  # the mean validation score, by the design's unit
    curve_range: list[tuple[float, float]]  # the worst and best seeds' at each of those points


def findings_of(
    design: Design, trials: Sequence[Trial], measure: Measure = Measure.SCORE
) -> list[Finding]:
    """From every variant's runs on the same seeds."""
    by_seed = sorted(trials, key=lambda trial: trial.seed)
    findings = [
        _finding(design, index, [trial for trial in by_seed if trial.variant == index], measure)
        for index in range(len(design.variants))
    ]
    if findings[0].values:
        measured = [each for each in findings if each.values]
        gaps = differences([each.values for each in measured], measure is Measure.MOVES_TO_WIN)
        for finding, gap in zip(measured[1:], gaps, strict=True):
            finding.difference = gap
    return findings


def _finding(design: Design, index: int, trials: Sequence[Trial], measure: Measure) -> Finding:
    variant = design.variants[index]
    values = [value for trial in trials if (value := measure.of(trial.held_out)) is not None]
    if len(values) < len(trials):  # leaving out the runs that failed would flatter the variant
        values = []
    played = [trial.held_out for trial in trials]
    endings = {name: sum(getattr(games, name) for games in played) for name in ENDINGS}
    winning_moves = sum(games.won * (games.mean_moves_to_win or 0) for games in played)
    curve, curve_range = _across_seeds([trial.points for trial in trials if trial.curve])
    return Finding(
        variant=variant.label,
        settings=variant.choices,
        trained_on=str(design.plan(index, 0).setup),
        values=values,
        mean=fmean(values) if values else None,
        spread=stdev(values) if len(values) > 1 else None,
        difference=None,
        mean_score=fmean(games.mean_score for games in played),
        endings=endings,
        mean_moves_to_win=winning_moves / endings["won"] if endings["won"] else None,
        mean_moves=fmean(trial.moves for trial in trials),
        mean_seconds=fmean(trial.seconds for trial in trials),
        runs=len(trials),
        diverged=sum(trial.diverged for trial in trials),
        curve=curve,
        curve_range=curve_range,
    )


def _across_seeds(curves: Sequence[Pairs]) -> tuple[Pairs, Pairs]:
    """The mean curve and its range. A run that ended early holds its last score."""
    if not curves:
        return [], []
    places = sorted({at for curve in curves for at, _ in curve})
    if len(places) > CURVE_POINTS:
        places = [places[round(at)] for at in np.linspace(0, len(places) - 1, CURVE_POINTS)]
    scores = np.array([np.interp(places, *np.transpose(curve)) for curve in curves])
    means, lows, highs = (
        each(scores, axis=0).round(3).tolist() for each in (np.mean, np.min, np.max)
    )
    return list(zip(places, means, strict=True)), list(zip(lows, highs, strict=True))
