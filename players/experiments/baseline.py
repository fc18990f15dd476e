"""A fixed player's result on an experiment's held-out games: a line for the variants to beat."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from players.arena.contest import Contest, seed_range
from players.arena.summary import Summary, summarise
from players.experiments.design import Design
from players.experiments.findings import Finding, Measure
from players.experiments.paired import Difference, differences
from players.roster.contender import Contender


class Baseline(Struct, frozen=True):
    player: str
    held_out: Summary
    differences: dict[str, Difference] = {}  # each variant's figure less this player's


def play_baseline(
    contender: Contender, design: Design, workers: int, on_print: Callable[[str], object]
) -> Baseline:
    contender.check(design.board)
    seeds = seed_range(design.first_game, design.games)
    games = Contest(contender.load(on_print), design.board, seeds, workers).run()
    return Baseline(contender.name, summarise(games))


def compared(baseline: Baseline, findings: Sequence[Finding], measure: Measure) -> Baseline:
    """As if it were a first variant that gave the same figure on every seed."""
    figure, measured = measure.of(baseline.held_out), [each for each in findings if each.values]
    if figure is None or not measured:
        return baseline
    rows = [[figure] * measured[0].runs, *(each.values for each in measured)]
    gaps = differences(rows, measure is Measure.MOVES_TO_WIN)
    by_variant = {each.variant: gap for each, gap in zip(measured, gaps, strict=True)}
    return Baseline(baseline.player, baseline.held_out, by_variant)
