"""Line and stacked charts as lines of text, for the app and for the command line."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from rich.segment import Segment
from rich.style import Style

from snaketui.themes import Palette
from snaketui.widgets.canvas import DASHED, DOTS, SOLID, Canvas
from snaketui.widgets.drawing import flowed
from snaketui.widgets.panel import Line
from snaketui.widgets.ticks import round_step
from snaketui.wording import compact

_SCALE_WIDTH = 6
_MOST_STEPS = 5  # between the ticks of the scale
_WORTH_OF_A_TICK = 0.1  # for the first three, as a share of the height left unused
_BAR_GAP = 14  # columns
_END_MARKS = "●◆▲■▼★"  # so that curves differ by more than their colour


class Curve(NamedTuple):
    name: str
    xs: Sequence[float]  # rising
    ys: Sequence[float]
    ranges: Sequence[tuple[float, float]] = ()  # a low and a high for each point, drawn as bars


def line_chart(
    curves: Sequence[Curve],
    width: int,
    height: int,
    palette: Palette,
    levels: Sequence[tuple[str, float]] = (),
    up_to: float | None = None,
) -> list[Line]:
    """A key with each curve's last value, the curves from zero up, and round ticks.

    `levels` are named lines across the whole chart. The scale reaches at least `up_to`.
    """
    drawn = [(curve, index) for index, curve in enumerate(curves) if len(curve.xs)]
    styles = [palette.series[index % len(palette.series)] for index in range(len(curves))]
    marks = [_END_MARKS[index % len(_END_MARKS)] for index in range(len(curves))]
    lines = flowed(
        (
            [
                Segment(f"{marks[index]} ", styles[index]),
                Segment(f"{curve.name} ", palette.muted),
                Segment(compact(curve.ys[-1]), palette.strong),
            ]
            for curve, index in drawn
        ),
        width,
    )
    has_axis = height - len(lines) > 4
    rows, columns = height - len(lines) - has_axis, width - _SCALE_WIDTH
    if not drawn or rows < 1 or columns < 6:
        return lines
    first, last = min(c.xs[0] for c, _ in drawn), max(c.xs[-1] for c, _ in drawn)
    low = min(0.0, *(min(curve.ys) for curve, _ in drawn))
    tops = [top for curve, _ in drawn for _, top in curve.ranges] + [level for _, level in levels]
    tops += [] if up_to is None else [up_to]
    high = max([*(max(curve.ys) for curve, _ in drawn), *tops])
    high = high if high - low > 1e-9 * max(1, -low) else low + max(1, -low)
    step, pitch = _scale(low, high, rows)
    low = step * math.floor(low / step)
    labels = {rows - 1 - row: low + step * row / pitch for row in range(0, rows, pitch)}
    dot = step / pitch / DOTS[1]  # a tick is one dot above the foot of its row
    low, high = low - dot, low + dot * (DOTS[1] * rows - 2)

    paths = np.zeros((len(drawn), columns, 2))
    for path, (curve, _) in zip(paths, drawn, strict=True):
        points = _thinned(curve, columns)
        shares = (points - (first, high)) / ((last - first) or 1, (low - high) or 1)
        dots = np.rint(np.clip(np.nan_to_num(shares), 0, 1) * (DOTS * (columns, rows) - 1))
        path[:] = np.pad(dots, ((0, columns - len(dots)), (0, 0)), "edge")
    canvas, kinds = Canvas(columns, rows), np.array([index for _, index in drawn])
    lowest_dot = DOTS[1] * rows - 1

    def row_of(y: float) -> int:
        return int(round((high - y) / ((high - low) or 1) * lowest_dot) // DOTS[1])

    for name, level in levels:
        label = f" {name.encode('ascii', 'replace').decode()[:20]} {compact(level)} "
        canvas.write(0, row_of(level), f"╌{label}".ljust(columns, "╌"), palette.faint)
    for curve, index in drawn:
        # Each curve's bars stand one column to the left of the last one's, so that none is hidden.
        for column in range(columns - 2 - index, 0, -_BAR_GAP) if curve.ranges else ():
            x = first + (last - first) * (column + 0.5) / columns
            if curve.xs[0] <= x <= curve.xs[-1]:
                bottom, top = (np.interp(x, curve.xs, ys) for ys in np.transpose(curve.ranges))
                _draw_bar(canvas, column, row_of(top), row_of(bottom), styles[index])
    # Each is drawn again in short dashes, so that it shows where a later one lies on it.
    order = np.r_[: len(drawn), len(drawn) - 2 : -1 : -1]
    strokes = np.where(np.arange(len(order)) < len(drawn), SOLID, DASHED)
    canvas.curves(paths[order], strokes, kinds[order], styles)
    ends = paths[:, -1].astype(np.intp) // DOTS
    canvas.stamp(ends, kinds, list(zip(marks, styles, strict=True)))

    for row, plot in enumerate(canvas.lines()):
        label = compact(labels[row])[: _SCALE_WIDTH - 1] if row in labels else ""
        scale = Segment(label.rjust(_SCALE_WIDTH - 1), palette.muted)
        lines.append([scale, Segment("┤" if label else "│", palette.faint), *plot])
    if has_axis:
        lines.append([Segment(" " * _SCALE_WIDTH), *x_axis(first, last, columns, palette)])
    return lines


def _scale(low: float, high: float, rows: int) -> tuple[float, int]:
    """A round step between ticks, and the whole rows that it takes, that best fill the height."""
    scales = []
    for most in range(1, max(1, min(_MOST_STEPS, rows // 2)) + 1):
        step = round_step(high - low, most)
        steps = (high - step * math.floor(low / step)) / step
        pitch = max(1, min(rows - 1, int((rows - 0.5) / steps)))
        scales.append((pitch * steps / rows + _WORTH_OF_A_TICK * min(3, int(steps)), step, pitch))
    return max(scales)[1:]


def _draw_bar(canvas: Canvas, column: int, top: int, bottom: int, style: Style) -> None:
    if top < bottom:
        canvas.write_down(column, top, bottom, "│", style)
        canvas.write(column, top, "┬", style)
        canvas.write(column, bottom, "┴", style)


def x_axis(first: float, last: float, width: int, palette: Palette) -> Line:
    """Round counts, each with a tick at its place."""
    canvas, span = Canvas(width, 1), max(1, last - first)
    step = max(1, round_step(span, max(2, width // 9)))
    for tick in step * np.arange(math.ceil(first / step), last // step + 1):
        x, label = round((tick - first) / span * (width - 1)), compact(tick)
        x, label = (x, f"╵{label}") if x + len(label) < width else (x - len(label), f"{label}╵")
        if canvas.is_free(x, 0, len(label)):
            canvas.write(x, 0, label, palette.muted)
    return canvas.lines()[0]


def _thinned(curve: Curve, columns: int) -> np.ndarray:
    """Means of neighbouring points, where there are too many to tell apart. The ends stay."""
    points = np.array([curve.xs, curve.ys], np.float64)
    if len(curve.xs) > columns:
        starts = np.unique(
            np.r_[0, np.linspace(1, len(curve.xs) - 1, columns // 2 + 2).astype(int)]
        )
        points = np.add.reduceat(points, starts, axis=1) / np.diff(starts, append=len(curve.xs))
    return points.T


def stacked_chart(
    stacks: Sequence[Sequence[float]], fills: Sequence[tuple[str, Style]], width: int, height: int
) -> list[Line]:
    """Each stack as shares of a full column, from the bottom up. The `fills` repeat."""
    stacks = [stack for stack in stacks if sum(stack)]
    if not stacks or height < 1:
        return []
    levels = (np.arange(height)[::-1] + 0.5) / height
    picked = [column * (len(stacks) - 1) // max(1, width - 1) for column in range(width)]
    shares = {at: np.cumsum(stacks[at]) / sum(stacks[at]) for at in set(picked)}
    parts = {at: np.searchsorted(share, levels).tolist() for at, share in shares.items()}
    lines = []
    for row in range(height):
        runs = groupby(parts[at][row] % len(fills) for at in picked)
        lines.append(
            [Segment(fills[part][0] * len(list(run)), fills[part][1]) for part, run in runs]
        )
    return lines
