"""Panels that draw an `Explanation`: in words, and as a learner's inputs and outputs."""

from collections.abc import Sequence
from math import isqrt

from rich.segment import Segment

from players.explanation import Explanation, Thought
from players.game.grid import DIRECTION_NAMES, MOVE_NAMES
from players.game.overlay import Overlay
from players.senses.sense_set import Input
from players.senses.window import WINDOW
from snaketui.widgets.board_art import legend_symbol
from snaketui.widgets.drawing import bar, figures, fitted, flowed, wrapped
from snaketui.widgets.panel import Line, Panel
from snaketui.wording import printable

_WAYS = dict(zip(DIRECTION_NAMES, "↑→↓←", strict=True))


class Reasons(Panel):
    """How the player plays, why it makes this move, and the key to the overlay."""

    def __init__(self) -> None:
        super().__init__("Thinking")
        self.summary = self.fault = ""
        self.explanation = Explanation()
        self.overlays: Sequence[Overlay] = ()

    def draw(self, width: int, height: int) -> list[Line]:
        palette, explanation = self.palette, self.explanation
        key = flowed(
            (
                [legend_symbol(each.shape, palette), Segment(f" {each.label}", palette.muted)]
                for each in self.overlays
            ),
            width,
        )
        if self.fault:
            return wrapped(printable(self.fault), width, palette.bad)
        about = wrapped(printable(self.summary), width, palette.muted)
        if explanation.thought:
            return ([*about, *key] if self.screen.size.height >= 30 else key[:1]) or [[]]
        rows = 3 if width < 36 else 2
        lines = wrapped(explanation.reason, width, palette.text, rows)
        lines += figures(explanation.facts.items(), width, palette) + key
        # A steady height, so that the panels below do not jump from move to move.
        return about + lines + [[]] * (rows + (4 if width < 50 else 3) - len(lines))


class ThoughtPanel(Panel):
    thought: Thought | None = None

    def show(self, thought: Thought | None) -> None:
        self.thought = thought
        self.redraw()


class Inputs(ThoughtPanel):
    """Every named input: a column for each move, then the window and the rest."""

    def __init__(self) -> None:
        super().__init__("Inputs")

    def draw(self, width: int, height: int) -> list[Line]:
        if self.thought is None:
            return []
        values = list(zip(self.thought.senses.inputs, self.thought.inputs, strict=True))
        by_move = {(each.label, each.group): v for each, v in values if each.group in MOVE_NAMES}
        window = self._window([value for each, value in values if each.group == WINDOW])
        beside = Segment.get_line_length(window[0]) if window else 0
        rest = self._rest([pair for pair in values if not pair[0].group], width - beside)
        below = [
            (window[row] if row < len(window) else [Segment(" " * beside)])
            + (rest[row] if row < len(rest) else [])
            for row in range(max(len(window), len(rest)))
        ]
        chosen = self.thought.move if self.thought.moves == MOVE_NAMES else -1
        return self._moves(by_move, chosen, width) + below

    def _moves(self, values: dict[tuple[str, str], float], chosen: int, width: int) -> list[Line]:
        palette = self.palette
        labels = list(dict.fromkeys(label for label, _ in values))
        margin = max(8, *map(len, labels))
        cell = (width - margin) // 3
        header = [Segment(" " * margin)]
        for move, name in enumerate(MOVE_NAMES):
            mark, style = ("▸", palette.accent) if move == chosen else (" ", palette.muted)
            header.append(Segment(f"{mark}{name}".ljust(cell), style))
        lines = [header]
        for label in labels:
            line = [Segment(label.ljust(margin), palette.muted)]
            for move, name in enumerate(MOVE_NAMES):
                line += [Segment(" "), *self._gauge(values[label, name], cell - 1, move == chosen)]
            lines.append(line)
        return lines

    def _gauge(self, value: float, width: int, lit: bool = False) -> Line:
        palette = self.palette
        style = palette.good if lit else palette.warning if value < 0 else palette.info
        if width < 8:
            return bar(abs(value), width, style, palette.faint)
        rounded = round(value, 1 if value < 0 else 2) + 0.0  # three characters; never -0
        figure = f"{rounded:.0f}" if rounded % 1 == 0 else f"{rounded:.2f}".replace("0.", ".")
        number = Segment(f" {figure:<3}"[:4], palette.text if value else palette.faint)
        return [*bar(abs(value), width - 4, style, palette.faint), number]

    def _window(self, values: Sequence[float]) -> list[Line]:
        """The tiles around the head, north up."""
        side, palette = isqrt(len(values)), self.palette
        tiles = [Segment("██", palette.info) if v else Segment("· ", palette.faint) for v in values]
        if tiles:
            tiles[len(tiles) // 2] = Segment("▐▌", palette.good)
        return [[*tiles[row * side : (row + 1) * side], Segment(" ")] for row in range(side)]

    def _rest(self, values: Sequence[tuple[Input, float]], width: int) -> list[Line]:
        """Yes-or-no inputs for the four ways share a line; the others get a gauge each."""
        palette = self.palette
        columns = 3 if width >= 66 else 1
        cell = (width - 2 * (columns - 1)) // columns
        compasses: dict[str, Line] = {}
        gauges = []
        for each, value in values:
            subject, _, way = each.label.rpartition("-")
            if way in _WAYS:
                line = compasses.setdefault(subject, [Segment(fitted(subject, 6), palette.muted)])
                if value:
                    line.append(Segment(f"[{_WAYS[way]}]", palette.accent))
                else:
                    line.append(Segment(f" {_WAYS[way]} ", palette.faint))
            else:
                label = Segment(fitted(each.label, 9), palette.muted)
                gauges.append([label, *self._gauge(value, cell - 9)])
        return flowed(compasses.values(), width) + flowed(gauges, width)


class Outputs(ThoughtPanel):
    def __init__(self) -> None:
        super().__init__("Outputs")

    def draw(self, width: int, height: int) -> list[Line]:
        if self.thought is None:
            return []
        palette, outputs, chosen = self.palette, self.thought.outputs, self.thought.move
        title = f" {self.thought.output_label[:1].upper()}{self.thought.output_label[1:]}s "
        if self.border_title != title:
            self.border_title = title
        low, high = min(0.0, *outputs), max(1.0, *outputs)
        lines = []
        for move, (name, value) in enumerate(zip(self.thought.moves, outputs, strict=True)):
            lit = move == chosen
            style = palette.accent if lit else palette.muted
            share = (value - low) / (high - low) if abs(high - low) < 1e300 else 0.0
            gauge = bar(share, width - 16, palette.good if lit else palette.info, palette.faint)
            figure = f"{value:9.4f}" if abs(value) < 100 else f"{value:9.3g}"
            label = Segment(f"{'▸' if lit else ' '}{name:<6}", style)
            lines.append([label, *gauge, Segment(figure, palette.strong if lit else palette.muted)])
        return lines
