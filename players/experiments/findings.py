"""What an experiment's runs add up to."""

from collections.abc import Sequence
from statistics import fmean, stdev

import numpy as np
from msgspec import Struct

from players.experiments.design import Design, Variant
from players.experiments.paired import UNCLEAR, Difference, differences
from players.experiments.trial import CURVE_POINTS, Trial

ENDINGS = ("won", "wall", "body", "stalled")
_FEW_SEEDS = 6


class Finding(Struct, kw_only=True):
    """One variant over all its runs."""

    variant: str
    settings: dict[str, str]
    scores: list[float]  # each champion's mean on the held-out games, by seed
    mean_score: float
    spread: float | None  # the standard deviation of `scores`
    difference: Difference | None  # from the first variant
    endings: dict[str, int]  # of all the held-out games
    mean_moves_to_win: float | None
    mean_moves: float  # of a run's training
    mean_seconds: float
    diverged: int  # runs
    curve: list[tuple[int, float]]  # the mean validation score by generations or steps


def findings_of(design: Design, trials: Sequence[Trial]) -> list[Finding]:
    """From every variant's runs on the same seeds."""
    by_seed = sorted(trials, key=lambda trial: trial.seed)
    groups = [[t for t in by_seed if t.variant == index] for index in range(len(design.variants))]
    gaps = differences([[trial.held_out.mean_score for trial in group] for group in groups])
    return list(map(_finding, design.variants, groups, [None, *gaps]))


def _finding(variant: Variant, trials: Sequence[Trial], difference: Difference | None) -> Finding:
    played = [trial.held_out for trial in trials]
    scores = [games.mean_score for games in played]
    endings = {name: sum(getattr(games, name) for games in played) for name in ENDINGS}
    winning_moves = sum(games.won * (games.mean_moves_to_win or 0) for games in played)
    return Finding(
        variant=variant.label,
        settings=variant.choices,
        scores=scores,
        mean_score=fmean(scores),
        spread=stdev(scores) if len(scores) > 1 else None,
        difference=difference,
        endings=endings,
        mean_moves_to_win=winning_moves / endings["won"] if endings["won"] else None,
        mean_moves=fmean(trial.moves for trial in trials),
        mean_seconds=fmean(trial.seconds for trial in trials),
        diverged=sum(trial.diverged for trial in trials),
        curve=_mean_curve([trial.curve for trial in trials if trial.curve]),
    )


def _mean_curve(curves: Sequence[Sequence[tuple[int, float]]]) -> list[tuple[int, float]]:
    """A run that ended sooner than the others holds its last score."""
    if not curves:
        return []
    places = sorted({at for curve in curves for at, _ in curve})
    if len(places) > CURVE_POINTS:
        places = [places[round(at)] for at in np.linspace(0, len(places) - 1, CURVE_POINTS)]
    means = np.mean([np.interp(places, *np.transpose(curve)) for curve in curves], axis=0)
    return list(zip(places, means.round(3).tolist(), strict=True))


def verdict(findings: Sequence[Finding]) -> list[str]:
    """In plain words, a sentence or two for each thing that there is to say."""
    first, *others = findings
    broken = [
        f"{each.variant} diverged in {each.diverged} of {len(each.scores)} runs, which are scored "
        "by their last good champions."
        for each in findings
        if each.diverged
    ]
    if not others:
        return ["One variant, so nothing is compared. Add --vary KEY=A,B.", *broken]
    if len(first.scores) == 1:
        return ["One seed cannot tell a setting from luck, so no clear difference.", *broken]
    sentences = [_sentence(each, first) for each in others]
    unclear = any(each.difference and each.difference.verdict == UNCLEAR for each in others)
    if unclear and len(first.scores) < _FEW_SEEDS:
        sentences.append("So few seeds can hide a large difference. Raise --seeds to add runs.")
    return sentences + broken


def _sentence(finding: Finding, first: Finding) -> str:
    gap, seeds = finding.difference, len(finding.scores)
    assert gap
    if gap.verdict != UNCLEAR:
        by = f"{abs(gap.mean):.3g}" + (" on every seed" if gap.low is None else "")
        return f"{finding.variant}: {gap.verdict} than {first.variant}, by {by}."
    said = f"{finding.variant}: no clear difference from {first.variant}."
    if finding.scores == first.scores:
        return f"{said} They score the same on every seed."
    if gap.low is None:
        return f"{said} The gap is the same on all {seeds} seeds, but so few can agree by chance."
    return said
