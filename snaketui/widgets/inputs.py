"""The panel of a learner's inputs, at which the mouse or the keys can point."""

from textual import events
from textual.message import Message

from players.explanation import Thought
from snaketui.widgets.input_art import POSITION, InputArt
from snaketui.widgets.panel import Line
from snaketui.widgets.reasons import ThoughtPanel


class Inputs(ThoughtPanel):
    """With more lines than `most_rows`, it shows those round the input that is pointed at."""

    class Pointed(Message):
        """`pointed` has changed."""

    def __init__(self) -> None:
        super().__init__("Inputs")
        self.hint = ""  # how to point, for the title
        self.most_rows = 99
        self.full_rows = 0
        self.pointed: int | None = None  # an input's position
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
        self._all_lines, self.full_rows = lines, len(lines)
        hidden = max(0, len(lines) - self.most_rows)
        more = f", {hidden} more {'line' if hidden == 1 else 'lines'}" * bool(hidden)
        self.retitle(" · ".join(filter(None, [f"Inputs{more}", self.hint])))
        rows = (y for y, line in enumerate(lines) if self.pointed in _positions([line]))
        first = max(0, next(rows, 0) + 1 - self.most_rows) if hidden else 0
        return lines[first : first + self.most_rows]

    def point_on(self, by: int) -> None:
        """To the next input or the one before, and past either end to none."""
        if self.thought is None:
            return
        inputs = self.thought.senses.inputs
        # One tile of a picture stands for all those that mean the same.
        kinds = {
            inputs[at].meaning if inputs[at].place else at: at for at in _positions(self._all_lines)
        }
        stops = [None, *kinds.values()]
        now = stops.index(self.pointed) if self.pointed in stops else 0
        self.point_at(stops[(now + by) % len(stops)])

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


def _same_inputs(one: Thought, other: Thought) -> bool:
    return one.senses is other.senses or one.senses.names == other.senses.names


def _positions(lines: list[Line]) -> list[int]:
    styles = (segment.style for line in lines for segment in line)
    return [style.meta[POSITION] for style in styles if style and POSITION in style.meta]
