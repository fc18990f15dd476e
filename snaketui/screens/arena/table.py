"""The standings: a row for each player, and the spread of one player's scores."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np
from rich.segment import Segment
from textual import events, getters

from players.arena.summary import Summary
from players.game.record import Array
from players.game.rules import OUTCOME_NAMES, WON
from snaketui.runtime.tournament import Standing
from snaketui.shell import Shell
from snaketui.widgets.drawing import (
    bar,
    chart,
    columns,
    endings_bar,
    endings_key,
    fitted,
    flowed,
    wrapped,
)
from snaketui.widgets.item_list import Caption, ItemList
from snaketui.widgets.panel import Line, Panel
from snaketui.wording import compact, counted, printable

_WIDE = 140  # columns from which each row has room for a bar and its own histogram
_FIGURES_WIDTH = 47
_BOX_WIDTH = 5


def _endings(summary: Summary) -> dict[str, int]:
    return {name: getattr(summary, name) for name in OUTCOME_NAMES[WON:]}


def _binned(counts: Array, width: int) -> list[float]:
    """Games a score, for each of `width` columns."""
    edges = np.arange(width + 1) * len(counts) // width
    return [float(counts[a : max(b, a + 1)].mean()) for a, b in pairwise(edges)]


class Standings(ItemList[Standing]):
    def __init__(self, standings: Mapping[str, Standing]) -> None:
        super().__init__()
        self._standings = standings
        self.spaced = False

    def list_rows(self, width: int) -> Iterator[Standing | Caption]:
        for standing in self._standings.values():
            yield from (Caption([]), standing) if self.spaced else (standing,)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """A click on a box ticks it."""
        row = self.scroll_offset.y + event.y
        if event.x < _BOX_WIDTH and row < self.option_count and not self.options[row].disabled:
            self.highlighted = row
            self.call_later(self.run_action, "screen.tick")

    def _widths(self, width: int) -> tuple[int, int, int]:
        """Of the name, the endings, and each of the two charts that a wide table adds."""
        if width < _WIDE:
            return 13, max(4, width - _FIGURES_WIDTH - 19), 0
        return 22, 24, (width - _FIGURES_WIDTH - 58) // 2

    def draw_header(self, width: int) -> Line:
        name, endings, extra = self._widths(width)
        figures = f"{'Games':>6} {'Mean':>7} {'±95%':<6} {'Won':>6} {'Moves/win':>9} {'Moves/s':>7}"
        charts = f"  {'Mean score':<{extra}}  Scores" if extra else ""
        header = f"    {'Player':<{name}} {figures}  {'Endings':<{endings}}{charts}"
        return [Segment(header, self.palette.muted)]

    def draw_item(self, row: Standing, width: int) -> Line:
        palette, summary = self.palette, row.summary
        name, endings, extra = self._widths(width)
        line = [
            Segment(
                "[x] " if row.chosen else "[ ] ", palette.good if row.chosen else palette.faint
            ),
            Segment(
                fitted(printable(row.name), name), palette.text if row.chosen else palette.muted
            ),
        ]
        if summary is None or row.score_counts is None:
            return [
                *line,
                Segment(fitted(f" {printable(row.note)}", width - name - 4), palette.muted),
            ]
        margin = "" if summary.margin is None else f"±{summary.margin:.2f}"[:6]
        to_win = summary.mean_moves_to_win
        # Rounded down, so that 100% means every game.
        won = f"{1000 * summary.won // summary.games / 10:g}%"
        games = f"{summary.games:,}" if summary.games < 100_000 else compact(summary.games)
        line += [
            Segment("!" if row.caveat else " ", palette.warning),
            Segment(f"{games:>6}", palette.accent if row.note else palette.muted),
            Segment(f" {summary.mean_score:>7.2f}", palette.strong),
            Segment(f" {margin:<6}", palette.muted),
            Segment(f" {won:>6}", palette.text if summary.won else palette.muted),
            Segment(f" {'' if to_win is None else _moves(to_win):>9}", palette.text),
            Segment(f" {compact(row.moves_a_second):>7}  ", palette.muted),
            *endings_bar(_endings(summary), endings, palette),
        ]
        if extra:
            share = summary.mean_score / (len(row.score_counts) - 1)
            heights = _binned(row.score_counts, extra)
            line += [Segment("  "), *bar(share, extra, palette.good, palette.faint), Segment("  ")]
            line.append(Segment(columns(heights, max(heights), 1)[0], palette.info))
        return line


def _moves(count: float) -> str:
    return f"{count:,.0f}" if count < 1e6 else compact(count)


class Histogram(Panel):
    """Of the scores of the player under the cursor."""

    shell = getters.app(Shell)
    standing: Standing | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        palette, standing = self.palette, self.standing
        summary = standing and standing.summary
        if not (standing and summary and standing.score_counts is not None):
            note = printable(standing.note) if standing else ""
            advice = (
                f"{self.shell.key_name('arena.play')} plays every ticked player on the same seeds."
            )
            return wrapped(note or advice, width, palette.muted)
        counts = standing.score_counts
        facts: Sequence[Line] = [
            [Segment(printable(standing.name), palette.strong)],
            *endings_key(
                {name: f"{name} {n:,}" for name, n in _endings(summary).items() if n}, palette
            ),
            [Segment(f"best {summary.best_score}", palette.muted)],
            [Segment(f"worst {counts.nonzero()[0][0]} (seed {summary.worst_seed})", palette.muted)],
        ]
        lines = flowed(facts, width)
        lines += wrapped(printable(standing.caveat), width, palette.warning)
        if standing.note not in ("", "playing"):
            lines += wrapped(printable(standing.note), width, palette.bad)
        heights = _binned(counts, width - 6)
        ends = f"0  (scores of {counted(summary.games, 'game')})", str(len(counts) - 1)
        return lines + chart(
            heights, max(heights), width, height - len(lines), palette.info, palette, ends
        )
