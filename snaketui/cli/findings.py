"""An experiment's findings, for a terminal."""

from collections.abc import Sequence
from copy import copy

from rich.segment import Segments
from rich.style import Style
from rich.text import Text

from players.experiments.baseline import Baseline
from players.experiments.design import BASE, LEARNER, Design
from players.experiments.findings import ENDINGS, Finding, Measure
from players.experiments.verdict import against, verdict
from players.learned.kinds import save_type
from snaketui.cli.output import console, print_table
from snaketui.themes import Palette, palette_for
from snaketui.widgets.curves import Curve, line_chart
from snaketui.wording import compact, counted, printable

_PAGE_WIDTH = 80
_CHART_HEIGHT = 14
_CURVE_COLOURS = ("cyan", "yellow", "magenta", "green", "bright_red", "bright_blue")
_VERDICT_STYLES = {
    r"\b[Bb]etter\b": "bold green",
    r"\b[Ww]orse\b": "bold red",
    "[Nn]o clear difference": "bold",
}


def print_findings(
    design: Design, findings: Sequence[Finding], baselines: Sequence[Baseline], measure: Measure
) -> None:
    _print_heading(design, findings)
    print()
    compared = ("Difference", "95% interval") if len(findings) > 1 else ()
    mean, other = ("Score", "Moves/win") if measure is Measure.SCORE else ("Moves/win", "Score")
    rows = (_measured(each, measure) for each in findings)
    print_table(("Variant", mean, "SD", "Worst", *compared), rows)
    if sum(bool(each.difference) for each in findings) > 1:
        _print(
            "Several comparisons widen the intervals, so the chance of any miss stays 5%.",
            "dim",
        )
    print()
    endings = (name.title() for name in ENDINGS)
    rows = (_games(each, measure) for each in findings)
    print_table(("Variant", *endings, other, "Moves", "Seconds"), rows)
    _print("How the unseen games ended, and the moves and seconds of one run's training.", "dim")
    _print_curves(design, findings, baselines)
    print()
    for sentence in (*verdict(findings, measure), *(against(each, measure) for each in baselines)):
        text = Text(printable(sentence))
        for words, style in _VERDICT_STYLES.items():
            text.highlight_regex(words, style)
        _print(text)
    print()


def _print(text: str | Text, style: str = "") -> None:
    console().print(Text(printable(text)) if isinstance(text, str) else text, style=style)


def _print_heading(design: Design, findings: Sequence[Finding]) -> None:
    save, first = save_type(design.learner), findings[0]
    limits = [
        *([f"{design.budget:,} {save.unit}"] if design.budget else []),
        *([f"{design.minutes:g} min"] if design.minutes else []),
    ]
    variants, seeds = counted(len(findings), "variant"), counted(first.runs, "seed")
    title = "Learners" if LEARNER in design.varied else save.title
    _print(f"{title}: {variants}, {seeds} each, {' or '.join(limits)} a run", "bold")
    _print(f"Each champion is scored on {counted(design.games, 'unseen game')} of {design.board}.")
    if first.variant == BASE and design.varied:
        base = design.variants[0]
        _print(f"{BASE} is " + " ".join(f"{key}={base.setting(key)}" for key in design.varied))


def _measured(finding: Finding, measure: Measure) -> list[str]:
    worst, form = (min, ".2f") if measure is Measure.SCORE else (max, ",.0f")
    figures = finding.mean, finding.spread, worst(finding.values, default=None)
    cells = [finding.variant, *("" if each is None else f"{each:{form}}" for each in figures)]
    if gap := finding.difference:
        interval = "none" if gap.low is None else f"{gap.low:+{form}} to {gap.high:+{form}}"
        cells += [f"{gap.mean:+{form}}", interval]
    return cells


def _games(finding: Finding, measure: Measure) -> list[str]:
    """With the measure that was not compared."""
    games, moves = sum(finding.endings.values()), finding.mean_moves_to_win
    to_win = "" if moves is None else f"{moves:,.0f}"
    return [
        finding.variant,
        *(_share(finding.endings[name], games) for name in ENDINGS),
        to_win if measure is Measure.SCORE else f"{finding.mean_score:.2f}",
        compact(finding.mean_moves),
        f"{finding.mean_seconds:,.2f}",
    ]


def _share(count: int, total: int) -> str:
    """Only none is 0%, and only all is 100%."""
    share = count / total
    return f"{share:.0%}" if count in (0, total) else f"{min(0.999, max(0.001, share)):.1%}"


def _print_curves(
    design: Design, findings: Sequence[Finding], baselines: Sequence[Baseline]
) -> None:
    screen = console()
    first, *others = findings
    best = sorted(others, key=lambda each: -each.mean_score)[: len(_CURVE_COLOURS) - 1]
    shown = [first, *(each for each in others if each in best)]
    if screen.options.ascii_only or not any(len(each.curve) > 1 for each in shown):
        return
    which = f": the first variant and the best {len(best)}" if len(shown) < len(findings) else ""
    unit, width = design.unit, min(screen.width, _PAGE_WIDTH)
    # Scores on different boards have different scales, so each board has a chart of its own.
    for board in dict.fromkeys(each.trained_on for each in shown):
        curves = [
            Curve(
                printable(each.variant),
                [at for at, _ in each.curve],
                [score for _, score in each.curve],
                each.curve_range,
            )
            for each in shown
            if each.trained_on == board
        ]
        levels = [(printable(each.player), each.held_out.mean_score) for each in baselines]
        print()
        _print(f"Mean validation score on {board} by {unit}{which}", "bold")
        if board != str(design.board):
            _print(f"This is where they trained. The tables are for {design.board}.", "dim")
            levels = []
        if first.runs > 1:
            _print("Each upright bar runs from the worst seed to the best.", "dim")
        for line in line_chart(curves, width, _CHART_HEIGHT, _plain_palette(), levels):
            screen.print(Segments(line))
            screen.print()


def _plain_palette() -> Palette:
    """The terminal's own colours, since its background may be light or dark."""
    palette = copy(palette_for("dark"))
    palette.strong, palette.muted, palette.faint = Style(bold=True), Style(), Style(dim=True)
    palette.series = [Style(color=colour) for colour in _CURVE_COLOURS]
    return palette
