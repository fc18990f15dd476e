"""A champion's network or table beside the board, lit by the move that it is making."""

from players.explanation import Thought
from players.networks.description import Brain, Table
from players.networks.growth import Growth
from players.networks.topics import state_in_words, state_of
from snaketui.widgets.champion_art import SmallWires, layer_lamps
from snaketui.widgets.drawing import wrapped
from snaketui.widgets.panel import Line, Panel


class LiveBrain(Panel):
    DEFAULT_CSS = "LiveBrain { height: 1fr; }"

    def __init__(self, title: str = "Network", id: str | None = None) -> None:
        super().__init__(title, id)
        self._brain: Brain | None = None
        self._wires: SmallWires | None = None
        self._thought: Thought | None = None

    def show(self, brain: Brain, thought: Thought) -> None:
        if brain is not self._brain:
            self._brain, self._wires = brain, None
            if not (isinstance(brain, Table) or brain.layers):
                self._wires = SmallWires(brain)
        elif thought is self._thought:
            return
        self._thought = thought
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        brain, thought, palette = self._brain, self._thought, self.palette
        if brain is None or thought is None or height < 4:
            return []
        below: list[Line] = []
        if isinstance(brain, Table) and height >= 12:
            words = state_in_words(brain, state_of(thought.inputs))
            below = wrapped(words, width, palette.text, rows=1 + 70 // width)
        if self._wires is None:
            return layer_lamps(brain, thought, width, height - len(below), palette) + below
        lines = self._wires.draw(width, height - len(below), palette, thought, Growth())
        title = f" Network{self._wires.omission} "
        if title != self.border_title:
            self.border_title = title
        return lines + below
