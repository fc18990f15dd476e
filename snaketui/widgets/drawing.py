"""Small pieces of line drawing: fitted text, bars and column charts."""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache

import numpy as np
from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.renderables.digits import Digits

from snaketui.keys import DECLARED, scope_of
from snaketui.themes import Palette
from snaketui.widgets.panel import Line
from snaketui.wording import compact

ARROWS = "↑→↓←"  # by direction

_wrap = lru_cache(maxsize=256)(textwrap.wrap)
_EIGHTHS_UP = np.array(list(" ▁▂▃▄▅▆▇█"))


def fitted(text: str, width: int) -> str:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    if cell_len(text) > width > 0:
        return set_cell_size(text, width - 1) + "…"
    return set_cell_size(text, max(0, width))


def wrapped(text: str, width: int, style: Style, rows: int | None = None) -> list[Line]:
    """Exactly `rows` lines if that is given, so that what is below does not jump."""
    lines = _wrap(text, max(4, width), max_lines=rows, placeholder="…")
    return [[Segment(line, style)] for line in lines + [""] * ((rows or 0) - len(lines))]


def spread(left: Line, right: Line, width: int) -> Line:
    """One part at each end of the line."""
    gap = width - Segment.get_line_length(left) - Segment.get_line_length(right)
    return [*left, Segment(" " * max(1, gap)), *right]


def centred(line: Line, width: int) -> Line:
    return [Segment(" " * ((width - Segment.get_line_length(line)) // 2)), *line]


def clickable(line: Line, key_id: str) -> Line:
    """A click on it does what a declared key does."""
    return list(Segment.apply_style(line, _click_style(key_id)))


@cache
def _click_style(key_id: str) -> Style:
    target = "app" if scope_of(key_id) == "app" else "screen"
    return Style.from_meta({"@click": f"{target}.{DECLARED[key_id].action}"})


@lru_cache(maxsize=256)
def large_figures(number: int) -> list[str]:
    """Three rows, as Textual's `Digits` draws them."""
    console = Console(width=3 * len(str(number)))
    lines = console.render_lines(Digits(str(number), "bold"))
    return ["".join(segment.text for segment in line) for line in lines]


def figures(
    pairs: Iterable[tuple[str, str]], width: int, palette: Palette, cell: int = 22
) -> list[Line]:
    """Labels with their values, in as many columns of at least `cell` as fit."""
    listed = list(pairs)
    columns = max(1, min(len(listed), (width + 3) // (cell + 3)))
    cell = (width - 3 * (columns - 1)) // columns
    lines: list[Line] = []
    for index, (label, value) in enumerate(listed):
        name = Segment(fitted(label, cell - cell_len(value) - 1), palette.muted)
        pair = spread([name], [Segment(value, palette.strong)], cell)
        if index % columns:
            lines[-1] += [Segment("   "), *pair]
        else:
            lines.append(pair)
    return lines


def flowed(items: Iterable[Line], width: int, gap: str = "  ") -> list[Line]:
    """Items side by side, going on to the next line when one is full."""
    lines: list[Line] = []
    for item in items:
        if lines and Segment.get_line_length([*lines[-1], *item]) + len(gap) <= width:
            lines[-1] += [Segment(gap), *item]
        else:
            lines.append(list(item))
    return lines


def side_by_side(blocks: Sequence[Sequence[Line]], pitch: int) -> list[Line]:
    """Blocks of as many lines, each in `pitch` cells."""
    return [
        [segment for line in lines for segment in Segment.adjust_line_length(line, pitch)]
        for lines in zip(*blocks, strict=True)
    ]


def bar(fraction: float, width: int, style: Style, track: Style) -> Line:
    """Any value above zero shows, and only a full one fills the bar."""
    halves = round(max(0.0, min(1.0, fraction)) * 2 * width)
    if 0 < fraction < 1:
        halves = max(1, min(2 * width - 1, halves))
    filled = "━" * (halves // 2) + "╸" * (halves % 2)
    return [Segment(filled, style), Segment("┄" * (width - len(filled)), track)]


def columns(values: Sequence[float], top: float, height: int) -> list[str]:
    """A column chart, a cell wide for each value, top row first."""
    eighths = [max(value > 0, round(8 * height * value / top)) if top else 0 for value in values]
    filled = np.clip(np.array(eighths, int) - 8 * np.arange(height)[::-1, None], 0, 8)
    return list(map("".join, _EIGHTHS_UP[filled].tolist()))


def chart(
    values: Sequence[float],
    top: float,
    width: int,
    height: int,
    style: Style,
    palette: Palette,
    ends: tuple[str, str],
    low: float = 0,
) -> list[Line]:
    """Columns beside a scale 6 cells wide, with `ends` under them. A short one is a sparkline."""
    labels = {height - 2: compact(low), 0: compact(round(top))}
    values, top = [value - low for value in values], top - low
    if height <= 2:
        return [[Segment(row, style)] for row in columns(values, top, height)]
    rows = columns(values, top, height - 1)
    solid = style + Style(bgcolor=style.color)
    lines = [
        [
            Segment(f"{labels.get(y, ''):>5}", palette.muted),
            Segment("▕", palette.faint),
            # Full cells get a background too, as many fonts leave a seam between two blocks.
            *(Segment(run, solid if "█" in run else style) for run in re.split("(█+)", row) if run),
        ]
        for y, row in enumerate(rows)
    ]
    left, right = (Segment(text, palette.muted) for text in (" " * 6 + ends[0], ends[1]))
    return [*lines, spread([left], [right], width)]


def endings_bar(counts: Mapping[str, int], width: int, palette: Palette) -> Line:
    """How games ended, as shares of one bar."""
    total, line, so_far, drawn = sum(counts.values()), [], 0, 0
    for name, count in counts.items():
        so_far += count
        cells = round(width * so_far / max(1, total)) - drawn
        drawn += cells
        pattern, style = palette.endings[name]
        line.append(Segment(pattern * cells, style))
    return line


def endings_key(labels: Mapping[str, str], palette: Palette) -> list[Line]:
    """The legend of `endings_bar`, an item for each ending."""
    return [
        [Segment(*palette.endings[name]), Segment(f" {label}", palette.muted)]
        for name, label in labels.items()
    ]
