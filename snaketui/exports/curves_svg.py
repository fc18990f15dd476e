"""A run's learning curves as a figure: its charts one above another, on one axis."""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple
from xml.etree.ElementTree import Element

from players.learned.save import Save
from players.system.svg import TEXT, add, new_svg, svg_text
from snaketui.widgets.ticks import round_step
from snaketui.wording import compact, printable

# Each differs in its dashes too, for a printer with no colours.
_STROKES = (("#146fa8", "none"), ("#c2530f", "7 3"), ("#17874a", "2 3"), ("#7a4fb0", "9 3 2 3"))
_GRID, _MUTED = "#e4e4e0", "#666b70"
# In pixels.
_WIDTH, _LEFT, _RIGHT, _TOP, _FOOT = 760, 64, 730, 70, 36
_FIRST_HEIGHT, _OTHER_HEIGHT, _ABOVE_CHART, _BELOW_CHART = 260, 110, 34, 26
_LETTER, _KEY_LINE = 7, 26
_LARGEST = 1e100  # so that a scale's arithmetic cannot overflow

Points = list[tuple[int, float]]


class _Axis(NamedTuple):
    ticks: list[float]
    low: float
    high: float
    start: float  # the pixel of `low`
    end: float

    def pixel(self, value: float) -> float:
        return self.start + (self.end - self.start) * (value - self.low) / (self.high - self.low)


def curves_svg(save: Save, name: str) -> str:
    charts = {title: _curves(save, names) for title, names in save.charts.items()}
    charts = {title: curves for title, curves in charts.items() if curves}
    heights = [_OTHER_HEIGHT if place else _FIRST_HEIGHT for place in range(len(charts))]
    height = _TOP + sum(heights) + len(charts) * (_ABOVE_CHART + _BELOW_CHART) + _FOOT
    title, about = printable(name), f"{save.title} with the {save.sense_set.name} senses"
    svg = new_svg(title, _WIDTH, height)
    page = add(svg, "g", font_family="sans-serif", font_size=12, fill=_MUTED)
    add(page, "text", title, x=_LEFT, y=34, font_size=20, font_weight="bold", fill=TEXT)
    add(page, "text", printable(f"{about}, {save.origin}, seed {save.seed}"), x=_LEFT, y=56)

    last = max(1, *(point.at for point in save.history))
    step = max(1, round_step(last, 8))
    across = _Axis([step * at for at in range(int(last / step) + 1)], 0, last, _LEFT, _RIGHT)
    top = _TOP + _ABOVE_CHART
    for (heading, curves), tall in zip(charts.items(), heights, strict=True):
        _add_chart(page, heading, curves, across, _scale(curves, top, tall))
        top += tall + _BELOW_CHART + _ABOVE_CHART
    add(page, "text", save.unit, x=(_LEFT + _RIGHT) // 2, y=height - 20, text_anchor="middle")
    return svg_text(svg)


def _curves(save: Save, names: Sequence[str]) -> dict[str, Points]:
    curves = {
        name: [
            (point.at, point.values[name])
            for point in save.history
            if abs(point.values.get(name, math.inf)) < _LARGEST
        ]
        for name in names
    }
    return {name: points for name, points in curves.items() if points}


def _scale(curves: dict[str, Points], top: int, height: int) -> _Axis:
    """From zero, or a round number below it, to a round number."""
    values = [0.0, *(value for points in curves.values() for _, value in points)]
    low, high = min(values), max(values)
    high = high if high - low > 1 / _LARGEST else low + 1
    step = round_step(high - low, max(3, height // 45))
    ticks = [step * at for at in range(math.floor(low / step), math.ceil(high / step) + 1)]
    return _Axis(ticks, ticks[0], ticks[-1], top + height, top)


def _add_chart(
    page: Element, heading: str, curves: dict[str, Points], across: _Axis, up: _Axis
) -> None:
    above = up.end - 12
    add(page, "text", heading.capitalize(), x=_LEFT, y=above, font_size=14, fill=TEXT)
    for tick in up.ticks:
        y = up.pixel(tick)
        add(page, "path", d=f"M{_LEFT},{y:.1f} H{_RIGHT}", stroke=_GRID if tick else _MUTED)
        add(page, "text", compact(tick), x=_LEFT - 8, y=y + 4, text_anchor="end")
    for tick in across.ticks:
        x = across.pixel(tick)
        add(page, "path", d=f"M{x:.1f},{up.start} v4", stroke=_MUTED)
        add(page, "text", compact(tick), x=x, y=up.start + 18, text_anchor="middle")
    keys = [f"{name} {compact(points[-1][1])}" for name, points in curves.items()]
    x = _RIGHT - sum(_key_width(key) for key in keys)
    for key, points, (colour, dashes) in zip(keys, curves.values(), cycle(_STROKES), strict=False):
        stroke = add(page, "g", fill="none", stroke=colour, stroke_width=2, stroke_dasharray=dashes)
        places = [(across.pixel(at), up.pixel(value)) for at, value in points]
        line = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
        add(stroke, "polyline", points=line, stroke_linejoin="round")
        add(page, "circle", cx=places[-1][0], cy=places[-1][1], r=3, fill=colour)
        add(stroke, "path", d=f"M{x + 12},{above - 4} h{_KEY_LINE}")
        add(page, "text", key, x=x + 18 + _KEY_LINE, y=above, fill=TEXT)
        x += _key_width(key)


def _key_width(key: str) -> int:
    return 18 + _KEY_LINE + _LETTER * len(key)
