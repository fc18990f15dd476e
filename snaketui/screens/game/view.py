"""Draws what the director has on: the list of players, the board, and the panels beside it."""

import time

from textual import getters
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.timer import Timer

from players.explanation import Explanation
from players.game.overlay import Overlay, Shape
from snaketui.runtime.speeds import TURBO
from snaketui.screens.game import card, layout, status
from snaketui.screens.game.director import Director
from snaketui.screens.game.picker import WIDE, Picker
from snaketui.screens.game.side_panels import SidePanels
from snaketui.screens.game.stats import GameStats
from snaketui.shell import Shell
from snaketui.widgets.board import BoardView
from snaketui.wording import printable

_PANEL_SECONDS = 1 / 12
_LISTEN_SECONDS = 0.25
_EVERY_MOVE_UP_TO = 15  # moves a second
_OPEN_PICKER_WIDTH = 90


class PlayedBoard(BoardView, can_focus=True):
    pass


class Column(Vertical):
    """Textual skips what is inside one in a frame that changes nothing there."""

    BLANK = True


class GameView(Horizontal):
    BLANK = True
    DEFAULT_CSS = """
    GameView {
        layers: base over;
        & > #players { layer: over; dock: left; width: auto; }
        & > #middle { width: 1fr; layers: base over; }
        & > #middle > GameStats { margin: 0 1; }
    }
    """

    shell = getters.app(Shell)

    def __init__(self, director: Director) -> None:
        super().__init__()
        self.director = director
        self.picker, self.board, self.side = Picker(), PlayedBoard(), SidePanels(director)
        self.fits = True
        self._stats_below, self._card = GameStats(director), card.EndCard(director)
        self._middle = Column(self.board, self._stats_below, self._card, id="middle")
        self._arranged_for: object = None
        self._panels_due = 0.0
        self._listening: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (Column(self.picker, id="players"), self._middle, self.side)

    def paint(self) -> bool:
        """Returns whether it was the panels' turn too."""
        director, session, board = self.director, self.director.session, self.board
        slow = not session.running or director.rate <= _EVERY_MOVE_UP_TO
        panels_due = slow or time.monotonic() > self._panels_due
        if panels_due:
            self._arrange()
        in_turbo = director.rate == TURBO and (session.running or director.moving_on)
        overlaid = self.shell.preferences.overlay and not in_turbo
        wanted = overlaid or panels_due or (self.side.inputs.pointed is not None and not in_turbo)
        explanation = (session.explain() if wanted else None) or Explanation()
        overlays = [] if in_turbo else self._overlays(explanation, overlaid)
        too_small = "" if self.fits else status.too_small(director, self.shell, self.screen.size)
        board.notice(printable(director.notice) or too_small)
        board.show(session.timeline.game, overlays)
        board.mark_end(session.timeline.over and not in_turbo)
        if panels_due:
            self._panels_due = time.monotonic() + _PANEL_SECONDS - 0.002
            self._label_board()
            self._show_card()
            self.side.take(explanation)
            self._arrange()  # a first thought brings new panels
            self.side.redraw(overlays)
            self._stats_below.redraw()
        return panels_due

    def hurry(self) -> None:
        """Give the panels the next frame."""
        self._panels_due = 0.0

    def on_inputs_pointed(self) -> None:
        self.hurry()
        self.paint()

    def _label_board(self) -> None:
        """With no side panels, its frame says what they would."""
        alone, (words, badge) = not self.side.display, status.status(self.director, self.shell)
        words = words or self.side.caveat.text * alone
        self.board.label(status.caption(self.director, with_figures=alone), words, badge)
        self.board.count_down(self.director.session.countdown)

    def _show_card(self) -> None:
        board, session = self.board, self.director.session
        wanted = not session.paused and self.screen.focused is not self.picker
        self._card.display = board.settled and self.fits and wanted
        if self._card.display:
            self._card.styles.offset = card.place(board.size, board.frame, board.head_region)
            self._card.redraw()

    def _overlays(self, explanation: Explanation, overlaid: bool) -> list[Overlay]:
        """An input that is pointed at has the board to itself, but for the next move."""
        thought, pointed = explanation.thought, self.side.inputs.pointed
        overlays = list(explanation.overlays) if overlaid else []
        is_current = self.side.thought and self.side.inputs.display
        if thought and thought.seen is not None and pointed is not None and is_current:
            shown = thought.senses.show(self.director.session.timeline.game, thought.seen, pointed)
            overlays = shown + [each for each in overlays if each.shape is Shape.ROUTE]
        return [each for each in overlays if len(each.tiles) and self.board.can_show(each)]

    def _arrange(self) -> None:
        director, size, contender = self.director, self.screen.size, self.director.contender
        person, thought = not (contender or director.replay), self.side.thought
        picking = self.screen.focused is self.picker
        state = (
            *(size, director.setup, contender, person, director.untouched, picking),
            *(self.side.prefers_network, bool(director.printed)),
            thought and (bool(thought.inputs), bool(thought.outputs)),
        )
        if state == self._arranged_for:
            return
        self._arranged_for = state
        self._listen(bool(contender and (contender.script or contender.senses)))
        thinks = thought or (contender and contender.save)
        panels = layout.LEARNER_PANELS if thinks else layout.PLAIN_PANELS
        plan = layout.arrange(size, director.setup, panels, person)
        self.fits = plan.board_fits
        opened = picking and plan.picker_width < WIDE
        self.picker.styles.width = (
            min(size.width, _OPEN_PICKER_WIDTH) if opened else plan.picker_width
        )
        self.picker.display = opened or plan.picker_width > 0
        self._middle.styles.margin = (0, 0, 0, plan.picker_width)
        self.side.styles.width, self.side.display = plan.panels_width, plan.panels_width > 0
        self.side.choose_panels(with_stats=not plan.stats_below)
        self._stats_below.display = plan.stats_below

    def _listen(self, wanted: bool) -> None:
        """A user's file prints and answers in its own time, even while the game stands still."""

        def paint_if_still() -> None:
            if not self.director.session.running:
                self.paint()

        if self._listening:
            self._listening.stop()
        self._listening = self.set_interval(_LISTEN_SECONDS, paint_if_still) if wanted else None
