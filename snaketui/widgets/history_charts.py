"""Charts of a training run's history."""

from collections.abc import Sequence

from rich.segment import Segment

from players.learned.save import Point
from snaketui.widgets.curves import Curve, line_chart, stacked_chart
from snaketui.widgets.drawing import endings_bar, endings_key, flowed, wrapped
from snaketui.widgets.panel import Line, Panel

_RECENT_POINTS = 5


class HistoryChart(Panel):
    DEFAULT_CSS = "HistoryChart { height: 1fr; }"

    history: Sequence[Point] = ()
    names: Sequence[str] = ()

    def show(self, history: Sequence[Point], names: Sequence[str] = ()) -> None:
        if history is not self.history or names != self.names:
            self.history, self.names = history, names
            self.redraw()


class CurveChart(HistoryChart):
    def draw(self, width: int, height: int) -> list[Line]:
        curves = []
        for name in self.names:
            points = [point for point in self.history if name in point.values]
            curves.append(Curve(name, [p.at for p in points], [p.values[name] for p in points]))
        return line_chart(curves, width, height, self.palette)


class EndingsChart(HistoryChart):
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
    def draw(self, width: int, height: int) -> list[Line]:
        palette, stacks = self.palette, [point.species for point in self.history if point.species]
        if not stacks:
            return []
        sizes = " ".join(map(str, sorted(stacks[-1], reverse=True)))
        count = f"{len(stacks[-1])} "
        rest = wrapped(f"of sizes {sizes}", width - len(count), palette.muted, rows=1)
        key = [Segment(count, palette.strong), *rest[0]]
        colours = (
            palette.blue,
            palette.blue.blend(palette.background, 0.5),
            palette.green,
            palette.green.blend(palette.background, 0.5),
        )
        fills = [palette.fill("█", colour) for colour in colours]
        return [key, *stacked_chart(stacks, fills, width, height - 1)]
