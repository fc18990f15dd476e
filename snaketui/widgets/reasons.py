"""Panels that draw an `Explanation`: its words, and a learner's outputs."""

import math
from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style

from players.explanation import Explanation, Thought
from players.game.overlay import Overlay
from snaketui.widgets.board_art import legend_symbol
from snaketui.widgets.drawing import ARROWS, bar, figures, flowed, wrapped
from snaketui.widgets.panel import Line, Panel
from snaketui.wording import printable, sentence

_ROOMY_ROWS = 30  # of the screen


class Reasons(Panel):
    """Why the player makes this move, or what an input means, and the key to the overlay.

    Its height is steady, so that the panels below do not jump from move to move.
    """

    def __init__(self) -> None:
        super().__init__("Why this move")
        self.summary = self.fault = ""
        self.explanation = Explanation()
        self.overlays: Sequence[Overlay] = ()
        self.pointed: int | None = None  # the position of an input

    def draw(self, width: int, height: int) -> list[Line]:
        palette, explanation, thought = self.palette, self.explanation, self.explanation.thought
        if self.fault:
            return wrapped(printable(self.fault), width, palette.bad)
        key = flowed(
            (
                [legend_symbol(shape, palette), Segment(f" {printable(label)}", palette.muted)]
                for shape, label in {(each.shape, each.label): None for each in self.overlays}
            ),
            width,
        )
        roomy, words = self.screen.size.height >= _ROOMY_ROWS, printable(explanation.reason)
        about = wrapped(printable(self.summary), width, palette.muted)
        if not thought:
            self.retitle("Why this move")
            rows = 3 if width < 36 else 2
            lines = wrapped(words, width, palette.text, rows)
            lines += figures(explanation.facts.items(), width, palette) + key
            return about + lines + [[]] * (rows + (4 if width < 50 else 3) - len(lines))
        title, style = "Why this move", palette.bad if thought.is_fatal else palette.text
        if self.pointed is not None:
            each, value = thought.senses.inputs[self.pointed], thought.inputs[self.pointed]
            title, style = printable(f"{each.name} is {value:.3g}"), palette.text
            words = printable(sentence(each.meaning))
        self.retitle(title)
        rows = (5 if width < 36 else 4 if width < 60 else 3) + roomy
        lines = [line for line in wrapped(words, width, style, rows) if line[0].text]
        key = key[: rows - len(lines)]
        return lines + [[]] * (rows - len(lines) - len(key)) + key + about * roomy


class ThoughtPanel(Panel):
    thought: Thought | None = None

    def show(self, thought: Thought | None) -> None:
        self.thought = thought
        self.redraw()


class Outputs(ThoughtPanel):
    """A bar for each move or, if it must be `brief`, all their figures on one line."""

    brief = False

    def __init__(self) -> None:
        super().__init__("Outputs")

    @property
    def full_rows(self) -> int:
        thought = self.thought
        return len(thought.outputs) + (thought.expected is not None) if thought else 0

    def draw(self, width: int, height: int) -> list[Line]:
        thought, palette = self.thought, self.palette
        if thought is None or not thought.outputs:
            return []
        self.retitle(f"Each move's {thought.output_label}")
        expected = [] if thought.expected is None else [f"{thought.expected:+.1f}"]
        forecasts = figures(
            (("reward it expects from here", each) for each in expected), width, palette
        )
        moves = range(len(thought.outputs))
        if self.brief:
            return flowed((self._in_brief(thought, move) for move in moves), width) + forecasts
        return [self._with_bar(thought, move, width) for move in moves] + forecasts

    def _move_name(self, thought: Thought, move: int) -> Segment:
        if move == thought.move:
            return Segment(f"▸{thought.moves[move]}", self.palette.accent)
        return Segment(f" {thought.moves[move]}", self.palette.muted)

    def _figure_style(self, thought: Thought, move: int) -> Style:
        return self.palette.strong if move == thought.move else self.palette.muted

    def _in_brief(self, thought: Thought, move: int) -> Line:
        value, name = thought.outputs[move], self._move_name(thought, move)
        figure = Segment(f" {_figure(thought, value, 3):<5}", self._figure_style(thought, move))
        if thought.fatal and thought.fatal[move]:
            figure = Segment(" fatal", self.palette.bad)
        return [Segment(name.text.strip(), name.style), figure]

    def _with_bar(self, thought: Thought, move: int, width: int) -> Line:
        palette, value, name = self.palette, thought.outputs[move], self._move_name(thought, move)
        way = ARROWS[thought.directions[move]] if thought.directions else " "
        finite = [each for each in thought.outputs if abs(each) < 1e300]
        low, high = min([0.0, *finite]), max([1.0, *finite])
        share = (value - low) / (high - low) if value in finite else float(value > 0)
        style, note = palette.good if move == thought.move else palette.info, ""
        if thought.fatal and thought.fatal[move]:
            style, note = palette.bad, " fatal"
        return [
            Segment(f"{name.text:<6} {way} ", name.style),
            *bar(round(share, 3), width - 17 - len(note), style, palette.faint),
            Segment(note, style),
            Segment(f"{_figure(thought, value, 5):>8}", self._figure_style(thought, move)),
        ]


def _figure(thought: Thought, value: float, digits: int) -> str:
    if math.isnan(value):
        return "–"
    if thought.are_chances:
        return f"{value:.1%}" if digits > 3 else f"{value:.0%}"
    return (
        f"{value:.{digits - 2}f}"
        if abs(value) < 10
        else f"{value:#.{min(digits, 5 if abs(value) < 1e4 else 2)}g}".removesuffix(".")
    )
