"""Charts of a training run's history."""

from collections.abc import Sequence
from itertools import count

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from rich.segment import Segment

from players.game.record import Array
from players.learned.save import Point
from snaketui.themes import ink
from snaketui.widgets.canvas import Canvas
from snaketui.widgets.curves import Curve, line_chart, stacked_chart, x_axis
from snaketui.widgets.drawing import endings_bar, endings_key, flowed, wrapped
from snaketui.widgets.panel import Line, Panel
from snaketui.widgets.thumbnail import thumbnail

_RECENT_POINTS = 5
# The chart's title has the field's own word, so its key can say what that means.
_PLAIN_NAMES = {
    "wins": "% of games won",
    "loss": "prediction error",
    "epsilon": "random moves",
    "entropy": "indecision",
}


class HistoryChart(Panel):
    DEFAULT_CSS = "HistoryChart { height: 1fr; }"

    history: Sequence[Point] = ()
    names: Sequence[str] = ()

    def show(self, history: Sequence[Point], names: Sequence[str] = ()) -> None:
        if history is not self.history or names != self.names:
            self.history, self.names = history, names
            self.redraw()


class CurveChart(HistoryChart):
    _mark: tuple[str, float] | None = None

    def mark(self, name: str, level: float | None) -> None:
        """Draw a level to compare with."""
        self._mark = None if level is None else (name, level)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        curves = []
        for name in self.names:
            points = [point for point in self.history if name in point.values]
            label, scale = _PLAIN_NAMES.get(name, name), 100 if name == "wins" else 1
            xs, ys = [p.at for p in points], [scale * p.values[name] for p in points]
            curves.append(Curve(label, xs, ys))
        if self._mark and curves:
            name, level = self._mark
            if not curves[0].xs:
                return wrapped(
                    f"No win yet. The {name} takes {level:,.0f}.", width, self.palette.muted
                )
            curves.append(Curve(name, [curves[0].xs[0], curves[0].xs[-1]], [level, level]))
        up_to = 100 if "wins" in self.names else None
        return line_chart(curves, width, height, self.palette, up_to=up_to)


class EndingsChart(HistoryChart):
    def __init__(self) -> None:
        super().__init__("How training games end")

    def draw(self, width: int, height: int) -> list[Line]:
        palette = self.palette
        recent = [point.endings for point in self.history if any(point.endings)][-_RECENT_POINTS:]
        if not recent:
            return []
        counts = dict(zip(palette.endings, map(sum, zip(*recent, strict=True)), strict=True))
        shares = {name: f"{name} {n / sum(counts.values()):.0%}" for name, n in counts.items()}
        key = flowed(endings_key(shares, palette), width)
        if height - len(key) < 3:
            return [*key, endings_bar(counts, width, palette)]
        fills = list(palette.endings.values())
        stacks = [point.endings for point in self.history]
        return key + stacked_chart(stacks, fills, width, height - len(key))


class SpeciesChart(HistoryChart):
    """A band for each species, as thick as it is large and always in one colour."""

    def draw(self, width: int, height: int) -> list[Line]:
        palette, points = self.palette, [point for point in self.history if point.species]
        if not points or height < 2:
            return []
        has_axis = height > 4
        rows, times = height - 1 - has_axis, [point.at for point in points]
        shown = np.searchsorted(times, np.linspace(times[0], times[-1], width) - 0.5).tolist()
        bands = {at: _bands(points[at], 2 * rows) for at in set(shown)}
        ids = np.column_stack([bands[at] for at in shown])
        hues = palette.blue, palette.gold, palette.green, palette.red, palette.foreground
        colours = [palette.faded(hue, strength) for strength in (0.8, 0.45) for hue in hues]
        canvas = Canvas(width, rows)
        for y, line in enumerate(thumbnail(ids % len(colours) + 1, [palette.background, *colours])):
            canvas.write_line(0, y, line)
        for species in np.unique(ids).tolist():
            label = f"#{species}"
            # Its name goes in the last place that is wholly its own.
            own = (ids[::2] == species) & (ids[1::2] == species)
            room = np.argwhere(sliding_window_view(own, len(label), axis=1).all(axis=2).T)
            if len(room) and points[-1].species_ids:
                x, ys = room[-1, 0], room[room[:, 0] == room[-1, 0], 1]
                patch = colours[species % len(colours)]
                canvas.write(x, ys[len(ys) // 2], label, ink(patch.get_contrast_text(1), patch))
        alive = [Segment(f"{len(points[-1].species)}", palette.strong)]
        words = " alive" + "; a thicker band has more members" * (width > 42)
        alive.append(Segment(words, palette.muted))
        axis = [x_axis(times[0], times[-1], width, palette)] * has_axis
        return [alive, *canvas.lines(), *axis]


def _bands(point: Point, height: int) -> Array:
    """The species at each height, from the top. An older save has only their order."""
    sizes = dict(zip(point.species_ids or count(), point.species, strict=False))
    ids = sorted(sizes)
    shares = np.cumsum([sizes[each] for each in ids]) / max(1, sum(sizes.values()))
    places = np.searchsorted(shares, (np.arange(height)[::-1] + 0.5) / height)
    return np.take(ids, places, mode="clip")
