"""Draws what the director has on: the board, and the panels that suit who is playing."""

import time
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from players.explanation import Explanation
from players.game.replay import PERSON
from players.networks.description import Brain
from snaketui.library.preferences import Preferences
from snaketui.library.scores import Scores
from snaketui.runtime.speeds import TURBO
from snaketui.screens.game import layout
from snaketui.screens.game.director import Director
from snaketui.screens.game.picker import WIDE, Picker
from snaketui.screens.game.stats import TALL, FruitChart, GamesSoFar, GameStats, HighScores
from snaketui.widgets.board import Badge, Board
from snaketui.widgets.outcome import outcome_badge
from snaketui.widgets.reasons import Inputs, Outputs, Reasons
from snaketui.wording import printable

if TYPE_CHECKING:
    from snaketui.widgets.live_brain import LiveBrain

_PANEL_SECONDS = 1 / 12
_EVERY_MOVE_UP_TO = 15  # moves a second
_NETWORK_FROM_ROWS = 46
_OPEN_PICKER_WIDTH = 90


class PlayedBoard(Board, can_focus=True):
    pass


class Column(Vertical):
    BLANK = True


class GameView(Horizontal):
    BLANK = True
    DEFAULT_CSS = """
    GameView {
        layers: base over;
        & > Picker { layer: over; dock: left; }
        & > #stage { width: 1fr; }
        & > #stage > GameStats { margin: 0 1; }
        & > #side { padding-left: 1; }
        & > #side.roomy { padding: 0 2 0 1; }
        & > #side.roomy > .section { margin-top: 1; }
        & LiveBrain { height: 3fr; }
    }
    """

    def __init__(self, director: Director) -> None:
        super().__init__()
        self.director = director
        self.picker, self.board = Picker(), PlayedBoard()
        self.fits = True
        self.prefers_network = False  # in place of the other panels
        self._stats, self._stats_below = GameStats(director), GameStats(director)
        self._reasons, self._inputs, self._outputs = Reasons(), Inputs(), Outputs()
        self._high_scores, self._fruit = HighScores(director), FruitChart(director)
        self._games = GamesSoFar(director)
        self._side = Column(
            *(self._stats, self._inputs, self._outputs, self._reasons),
            *(self._high_scores, self._fruit, self._games),
            id="side",
        )
        self._stage = Column(self.board, self._stats_below, id="stage")
        self._live: LiveBrain | None = None
        self._brain: tuple[object, Brain] | None = None
        self._arranged_for: object = None
        self._panels_due = 0.0
        self._totals: object = None

    def compose(self) -> ComposeResult:
        yield from (self.picker, self._stage, self._side)

    def paint(self, preferences: Preferences, scores: Scores) -> bool:
        """Returns whether it was the panels' turn too."""
        director, session = self.director, self.director.session
        slow = not session.running or director.rate <= _EVERY_MOVE_UP_TO
        panels_due = slow or time.monotonic() > self._panels_due
        if panels_due:
            self._arrange()
        overlaid = preferences.overlay and (director.rate != TURBO or not session.running)
        explanation = (session.explain() if overlaid or panels_due else None) or Explanation()
        overlays = list(filter(self.board.can_show, explanation.overlays)) if overlaid else []
        self.board.notice(printable(director.notice) or self._too_small())
        self.board.show(session.timeline.game, overlays)
        if not panels_due:
            return False
        self._panels_due = time.monotonic() + _PANEL_SECONDS - 0.002
        self.board.label(self._caption(), *self._status())
        speed = director.play_speed if session.steering else preferences.watch_speed
        self._stats.speed = self._stats_below.speed = speed
        self._high_scores.table = scores.table(director.setup, director.play_speed)
        self._reasons.summary = director.contender.summary if director.contender else ""
        self._reasons.overlays, self._reasons.fault = overlays, director.fault
        self._show_explanation(explanation)
        self._stats.redraw()
        self._stats_below.redraw()
        totals = (
            session,
            session.timeline.game.score,
            director.tally.games,
            director.high_score,
            speed,
        )
        if totals != self._totals:
            self._totals = totals
            for panel in (self._high_scores, self._fruit, self._games):
                panel.redraw()
        return True

    def hurry(self) -> None:
        """Give the panels the next frame."""
        self._panels_due = 0.0

    def _show_explanation(self, explanation: Explanation) -> None:
        """A learner's last thought stays up when it has none, as at the end of a game."""
        save = self.director.contender.save if self.director.contender else None
        if self._brain and self._brain[0] is not save:
            self._brain = self._inputs.thought = self._outputs.thought = None
        if explanation.thought or not save or not self._inputs.thought:
            self._reasons.explanation = explanation
            self._inputs.show(explanation.thought)
            self._outputs.show(explanation.thought)
        self._reasons.redraw()
        if save and explanation.thought:
            self._brain = self._brain or (save, save.brain())
            if self._live and self._live.display:
                self._live.show(self._brain[1], explanation.thought, explanation.thought.move)

    def _arrange(self) -> None:
        director, size = self.director, self.screen.size
        learned = bool(director.contender and director.contender.save)
        person = not (director.contender or director.replay)
        key = size, director.setup, learned, person, bool(director.contender)
        key_now = (*key, self.picker.has_focus, self.prefers_network)
        if key_now == self._arranged_for:
            return
        self._arranged_for = key_now
        plan = layout.arrange(
            size, director.setup, layout.THINKING if learned else layout.PLAIN, person
        )
        self.fits = plan.fits
        opened = self.picker.has_focus and plan.picker < WIDE
        self.picker.styles.width = min(size.width, _OPEN_PICKER_WIDTH) if opened else plan.picker
        self._stage.styles.margin = (0, 0, 0, plan.picker)
        self._side.styles.width = plan.side
        self._side.display = plan.side > 0
        tall = size.height >= TALL
        self._side.set_class(tall, "roomy")
        network = learned and (size.height >= _NETWORK_FROM_ROWS or self.prefers_network)
        if network and self._live is None:
            from snaketui.widgets.live_brain import LiveBrain

            self._live = LiveBrain("Network")
            self._side.mount(self._live, after=self._reasons)
        squeezed = learned and self.prefers_network
        shown = {
            self._stats: not plan.stats_below,
            self._stats_below: plan.stats_below,
            self._inputs: learned and not squeezed,
            self._outputs: learned and not squeezed,
            self._reasons: director.contender is not None and not squeezed,
            self._live: network,
            self._high_scores: person,
            self._fruit: not learned and size.height >= 32,
            self._games: not squeezed,
        }
        for panel, visible in shown.items():
            if panel:
                panel.display = visible
        self._reasons.set_class(not learned or size.height >= 30, "section")

    def _too_small(self) -> str:
        if self.fits:
            return ""
        need, size = layout.least_screen(self.director.setup), self.screen.size
        return (
            f"Paused: a {self.director.setup.size} board needs a terminal of "
            f"{need.width}x{need.height}, and this is {size.width}x{size.height}. "
            "Enlarge it, or press c for a smaller board."
        )

    def _caption(self) -> str:
        director, line = self.director, self.director.session.timeline
        mover = "You" if line.mover == PERSON else printable(line.mover)
        name = f"Replay: {mover}" if director.replay and not director.session.steering else mover
        return name if self._side.display else f"{name} · score {line.game.score}"

    def _status(self) -> tuple[str, Badge | None]:
        director, session = self.director, self.director.session
        line = session.timeline
        if not director.ready:
            return "Loading…", None
        if line.over:
            words, badge = outcome_badge(line.game)
            table = self._high_scores.table
            if director.high_score and (not table or director.high_score.score >= table[0].score):
                words += " · new best"
            return words, badge
        if session.waiting:
            return "Steer to start", "gold"
        if director.fault:
            return "Failed · r tries again", "red"
        if session.kept_waiting:
            return "Waiting for its move", "gold"
        if session.seeking and session.running:
            return "Seeking…", None
        if not session.steering and not line.can_advance:
            return "No more moves · t takes over", "blue"
        return ("Paused", "blue") if session.paused else ("", None)
