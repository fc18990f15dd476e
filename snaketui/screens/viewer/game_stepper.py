"""The paused game that the viewer was opened on."""

from collections.abc import Mapping
from contextlib import suppress

from players.explanation import Thought
from players.playback.timeline import Timeline
from players.system.errors import InputError
from snaketui.widgets.board import BoardView
from snaketui.widgets.board_scales import framed_size, largest_scale


class GameStepper(BoardView):
    """It moves the game screen's own timeline, so that screen is at the same move afterwards."""

    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self._timeline = timeline

    def step(self, moves: int, recurrent: bool) -> tuple[Thought | None, Mapping[int, float]]:
        """Returns the next move's thought, and the values that a recurrent network remembers."""
        line = self._timeline
        self._go_to(line.position + moves)
        if line.over:  # there is no next move to look into
            self._go_to(line.position - 1)
        before = None
        if recurrent and line.position:
            self._go_to(line.position - 1)
            before = self._thought()
            line.advance(1)
        self.show(line.game)
        thought = self._thought()
        status = f"goes {thought.moves[thought.move]}" if thought else ""
        self.label(f"move {line.position:,}", status)
        return thought, before.activations if before else {}

    def _thought(self) -> Thought | None:
        explanation = self._timeline.explain()
        return explanation.thought if explanation else None

    def _go_to(self, move: int) -> None:
        line = self._timeline
        if move >= line.position:
            with suppress(InputError):  # from a user's own senses; the game screen will say
                line.advance(move - line.position)
        else:
            while not line.seek(move):
                pass

    def on_resize(self) -> None:
        """It takes at most half the height."""
        setup, room = self._timeline.setup, self.size.with_height(self.screen.size.height // 2 - 2)
        scale = largest_scale(setup.width, setup.height, room)
        fitting = scale is not None and framed_size(setup.width, setup.height, scale).height
        self.styles.height = fitting or 2
