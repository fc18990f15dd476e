"""An experiment's findings in plain words."""

from collections.abc import Sequence

from players.experiments.baseline import Baseline
from players.experiments.findings import Finding, Measure
from players.experiments.paired import UNCLEAR

_FEW_SEEDS = 6
_NEARLY_ALL = 0.95


def verdict(findings: Sequence[Finding], measure: Measure = Measure.SCORE) -> list[str]:
    """A line for each comparison, and then what a reader should know besides."""
    first, *others = findings
    notes = [
        f"{each.variant} diverged in {each.diverged} of {each.runs} runs, which are scored by "
        "their last good champions."
        for each in findings
        if each.diverged
    ]
    if not others:
        return ["One variant, so nothing is compared. Add --vary KEY=A,B.", *notes]
    if first.runs == 1:
        return [f"One seed cannot tell a setting from luck, so {UNCLEAR}.", *notes]
    unclear = [each for each in others if each.difference and each.difference.verdict == UNCLEAR]
    if unclear and first.runs < _FEW_SEEDS:
        notes.append("So few seeds can hide a large difference. Raise --seeds to add runs.")
    if measure is Measure.SCORE and _wins(first) and any(map(_wins, unclear)):
        notes.append("Scores are at the top. To compare speed, add --measure moves-to-win.")
    return [*(_comparison(each, first, measure) for each in others), *notes]


def against(baseline: Baseline, measure: Measure = Measure.SCORE) -> str:
    """Which variants are clearly above or below a fixed player."""
    if (figure := measure.of(baseline.held_out)) is None:
        return f"{baseline.player} never won, so nothing is compared with it."
    said = f"scores {figure:.2f}" if measure is Measure.SCORE else f"wins in {figure:,.0f} moves"
    groups: dict[str, list[str]] = {}
    for variant, gap in baseline.differences.items():
        groups.setdefault(gap.verdict, []).append(variant)
    parts = (
        f" {words.capitalize()}{' than it' * (words != UNCLEAR)}: {', '.join(names)}."
        for words, names in groups.items()
    )
    return f"{baseline.player} {said} on the same games.{''.join(parts)}"


def _wins(finding: Finding) -> bool:
    return finding.endings["won"] >= _NEARLY_ALL * sum(finding.endings.values())


def _comparison(finding: Finding, first: Finding, measure: Measure) -> str:
    gap = finding.difference
    if gap is None:
        who = "it" if first.values else first.variant
        return f"{finding.variant}: not compared, as {who} has a run that never won."
    if gap.verdict != UNCLEAR:
        size = abs(gap.mean)
        by = f"{size:,.0f}" if size >= 100 else f"{size:.3g}"
        by += " moves to win" if measure is Measure.MOVES_TO_WIN else ""
        by += " on every seed" if gap.low is None else ""
        return f"{finding.variant}: {gap.verdict} than {first.variant}, by {by}."
    said = f"{finding.variant}: {UNCLEAR} from {first.variant}."
    if finding.values == first.values:
        return f"{said} They are equal on every seed."
    if gap.low is None:
        return f"{said} The gap is the same on all {first.runs} seeds, which may be chance."
    return said
