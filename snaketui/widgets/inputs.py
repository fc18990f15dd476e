"""The panel of a learner's inputs, at which the mouse or the keys can point."""

from textual import events
from textual.message import Message

from players.explanation import Thought
from players.senses.sense_set import Input, SenseSet
from snaketui.widgets.input_art import POSITION, InputArt
from snaketui.widgets.panel import Line
from snaketui.widgets.reasons import Outputs, ThoughtPanel
from snaketui.wording import printable, sentence


class Inputs(ThoughtPanel):
    """With more lines than `most_rows`, it shows those round the input that is pointed at."""

    class Pointed(Message):
        """`pointed` has changed."""

    def __init__(self) -> None:
        super().__init__("Inputs")
        self.hint = ""  # how to point, for the title
        self.most_rows = 99
        self.least_rows = 0  # in which all of them show
        self.pointed: int | None = None  # an input's position
        self._first: int | None = None  # where the keys began their round
        self._art: InputArt | None = None
        self._all_lines: list[Line] = []

    def show(self, thought: Thought | None) -> None:
        if not (thought and self.thought and _same_inputs(thought, self.thought)):
            self._art = self.pointed = None
        super().show(thought)

    def draw(self, width: int, height: int) -> list[Line]:
        if self.thought is None:
            return []
        self._art = self._art or InputArt(self.thought.senses)
        lines = self._art.draw(self.thought, self.pointed, width, self.most_rows, self.palette)
        self._all_lines, self.least_rows = lines, len(lines) - self._art.spare_rows
        hidden = max(0, len(lines) - self.most_rows)
        more = f", {hidden} more {'line' if hidden == 1 else 'lines'}" * bool(hidden)
        name = "What it sees" if self.thought.senses.sparse else "Inputs"
        self.retitle(" · ".join(filter(None, [name + more, self.hint])))
        rows = (y for y, line in enumerate(lines) if self.pointed in _positions([line]))
        first = max(0, next(rows, 0) + 1 - self.most_rows) if hidden and self.pointed else 0
        return lines[first : first + self.most_rows]

    def point_on(self, by: int) -> None:
        """From none to the input that the reason names first, and on through the rest to none."""
        if self.thought is None or not self.display:
            return
        inputs, drawn = self.thought.senses.inputs, _positions(self._all_lines)
        # A row's name points at one of its cells, and one tile stands for all that mean the same.
        kinds = {inputs[at].meaning if inputs[at].place else at: at for at in reversed(drawn)}
        stops: list[int | None] = [*reversed(kinds.values())]
        if self.pointed is None:
            self._first = next(iter(self.thought.deciding or stops), None)
            self.point_at(self._first)
            return
        stops = stops if self._first in stops else [self._first, *stops]
        now = stops.index(self.pointed) if self.pointed in stops else -1
        following = stops[(now + by) % len(stops)]
        self.point_at(None if following == self._first else following)

    def point_at(self, position: int | None) -> None:
        if position != self.pointed:
            self.pointed = position
            self.redraw()
            self.post_message(self.Pointed())

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.hint and POSITION in event.style.meta:
            self.point_at(event.style.meta[POSITION])

    def on_leave(self) -> None:
        self.point_at(None)


def share_rows(inputs: Inputs, outputs: Outputs, rows: int) -> bool:
    """If both do not fit, the outputs lose their bars, and then the inputs scroll.

    Returns whether anything changed.
    """
    brief = inputs.least_rows + outputs.full_rows > rows
    most_rows = max(1, rows - (outputs.size.height if brief else outputs.full_rows))
    if (brief, most_rows) == (outputs.brief, inputs.most_rows):
        return False
    outputs.brief, inputs.most_rows = brief, most_rows
    outputs.redraw()
    inputs.redraw()
    return True


def glossary(senses: SenseSet) -> list[tuple[str, str]]:
    """Inputs that mean the same are listed once, by the part of their name that they share."""
    first: dict[str, Input] = {}
    terms: dict[str, str] = {}
    for each in senses.inputs:
        like = first.setdefault(each.meaning, each)
        terms[each.meaning] = each.label if each.label == like.label else each.group
    return [(printable(term), printable(sentence(text))) for text, term in terms.items() if term]


def _same_inputs(one: Thought, other: Thought) -> bool:
    return one.senses is other.senses or one.senses.names == other.senses.names


def _positions(lines: list[Line]) -> list[int]:
    styles = (segment.style for line in lines for segment in line)
    return [style.meta[POSITION] for style in styles if style and POSITION in style.meta]
