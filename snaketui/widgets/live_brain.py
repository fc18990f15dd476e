"""A champion's network or table beside the board, lit by the move that it is making."""

from rich.segment import Segment

from players.explanation import Thought
from players.networks.description import Brain, Table
from players.networks.growth import Growth
from players.networks.influence import Influence
from players.networks.topics import state_in_words, state_of
from snaketui.themes import ink
from snaketui.widgets.champion_art import SmallWires, layer_lamps
from snaketui.widgets.drawing import flowed, wrapped
from snaketui.widgets.panel import Line, Panel

_DECIDERS = 3
_MOST_WEIGHED = 5000  # edges; judging each input of a larger network would stall the game


class LiveBrain(Panel):
    DEFAULT_CSS = "LiveBrain { height: 1fr; }"

    def __init__(self, title: str = "Network", id: str | None = None) -> None:
        super().__init__(title, id)
        self._brain: Brain | None = None
        self._wires: SmallWires | None = None
        self._influence: Influence | None = None
        self._thought: Thought | None = None

    def show(self, brain: Brain, thought: Thought, move: int = 0) -> None:
        if brain is not self._brain:
            self._brain, self._wires, self._influence = brain, None, None
            if not (isinstance(brain, Table) or brain.layers):
                self._wires = SmallWires(brain)
            if isinstance(brain, Table) or brain.layers or len(brain.edges) <= _MOST_WEIGHED:
                self._influence = Influence(brain)
        elif thought is self._thought:
            return
        self._thought = thought
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        brain, thought, palette = self._brain, self._thought, self.palette
        if brain is None or thought is None or height < 4:
            return []
        below = self._reason(brain, thought, width)
        if isinstance(brain, Table) and height >= 12:
            words = state_in_words(brain, state_of(thought.inputs))
            below = wrapped(words, width, palette.text, rows=1 + 70 // width) + below
        if self._wires is None:
            return layer_lamps(brain, thought, width, height - len(below), palette) + below
        lines = self._wires.draw(width, height - len(below), palette, thought, Growth())
        title = f" Network{self._wires.omission} "
        if title != self.border_title:
            self.border_title = title
        return lines + below

    def _reason(self, brain: Brain, thought: Thought, width: int) -> list[Line]:
        """Always as many lines, so that the picture above does not jump."""
        palette, influence, rows = self.palette, self._influence, 1 if width >= 72 else 2
        deciders = []
        if influence:
            deciders = influence.deciders(thought.inputs, thought.move, thought.activations)
        move = Segment(thought.moves[thought.move], ink(palette.green, bold=True))
        items = [[move, Segment(" because" if deciders else ":", palette.muted)]]
        for at in deciders[:_DECIDERS]:
            value = Segment(f"={round(thought.inputs[at], 2):g}", palette.muted)
            items.append([Segment(thought.senses.inputs[at].name, palette.accent), value])
        if not deciders:
            unseen = isinstance(brain, Table) and state_of(thought.inputs) not in brain.rows
            words = "it has never seen this state" if unseen else "no one input stands out"
            words = words if influence else "too large to say why"
            items += [[Segment(word, palette.muted)] for word in words.split()]
        return [*flowed(items, width, " "), []][:rows]
