"""Draws what the director has on: the board, and the panels that suit who is playing."""

import time
from typing import TYPE_CHECKING

from textual import getters
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.timer import Timer

from players.explanation import Explanation
from players.game.overlay import Overlay, Shape
from players.game.replay import PERSON
from players.networks.description import Brain
from snaketui.runtime.speeds import TURBO
from snaketui.screens.game import card, layout
from snaketui.screens.game.director import Director
from snaketui.screens.game.picker import WIDE, Picker
from snaketui.screens.game.prints import Prints
from snaketui.screens.game.stats import TALL, Caveat, FruitChart, GamesSoFar, GameStats, HighScores
from snaketui.screens.game.welcome import Welcome
from snaketui.screens.playing import status_of
from snaketui.shell import Shell
from snaketui.widgets.board import Badge, BoardView
from snaketui.widgets.inputs import Inputs, share_rows
from snaketui.widgets.reasons import Outputs, Reasons
from snaketui.wording import printable, reason_in

if TYPE_CHECKING:
    from snaketui.widgets.live_brain import LiveBrain

_PANEL_SECONDS = 1 / 12
_LISTEN_SECONDS = 0.25
_EVERY_MOVE_UP_TO = 15  # moves a second
_NETWORK_FROM_ROWS = 46
_OPEN_PICKER_WIDTH = 90


class PlayedBoard(BoardView, can_focus=True):
    pass


class Column(Vertical):
    BLANK = True


class GameView(Horizontal):
    BLANK = True
    DEFAULT_CSS = """
    GameView {
        layers: base over;
        & > Picker { layer: over; dock: left; }
        & > #stage { width: 1fr; layers: base over; }
        & > #stage > GameStats { margin: 0 1; }
        & > #side { padding-left: 1; }
        & > #side.roomy { padding: 0 2 0 1; }
        & > #side.roomy > .section { margin-top: 1; }
        & > #side.roomy > Welcome { padding-top: 3; }
        & LiveBrain { height: 3fr; }
    }
    """

    shell = getters.app(Shell)

    def __init__(self, director: Director) -> None:
        super().__init__()
        self.director = director
        self.picker, self.board = Picker(), PlayedBoard()
        self.fits = True
        self.prefers_network = False  # in place of the other panels
        self._stats, self._stats_below = GameStats(director), GameStats(director)
        self._reasons, self.inputs, self._outputs = Reasons(), Inputs(), Outputs()
        self._high_scores, self._fruit = HighScores(director), FruitChart(director)
        self._games, self._prints = GamesSoFar(director), Prints()
        self._welcome, self._caveat, self._card = Welcome(), Caveat(), card.EndCard(director)
        self._side = Column(
            *(self._welcome, self._stats, self._caveat, self._reasons, self._outputs, self.inputs),
            *(self._prints, self._high_scores, self._fruit, self._games),
            id="side",
        )
        self._stage = Column(self.board, self._stats_below, self._card, id="stage")
        self._live: LiveBrain | None = None
        self._brain: Brain | None = None
        self._thinker: object = None  # the contender that the inputs and outputs are of
        self._arranged_for: object = None
        self._panels_due = 0.0
        self._totals: object = None
        self._listening: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self.picker, self._stage, self._side)

    def paint(self) -> bool:
        """Returns whether it was the panels' turn too."""
        director, session, preferences = (
            self.director,
            self.director.session,
            self.shell.preferences,
        )
        slow = not session.running or director.rate <= _EVERY_MOVE_UP_TO
        panels_due = slow or time.monotonic() > self._panels_due
        if panels_due:
            self._arrange()
        racing_by = director.rate == TURBO and (session.running or director.moving_on)
        overlaid = preferences.overlay and not racing_by
        wanted = overlaid or panels_due or (self.inputs.pointed is not None and not racing_by)
        explanation = (session.explain() if wanted else None) or Explanation()
        overlays = [] if racing_by else self._overlays(explanation, overlaid)
        self.board.notice(printable(director.notice) or self._too_small())
        self.board.show(session.timeline.game, overlays)
        self.board.mark_end(session.timeline.over and not racing_by)
        if not panels_due:
            return False
        self._panels_due = time.monotonic() + _PANEL_SECONDS - 0.002
        self.board.label(self._caption(), *self._status())
        self.board.count_down(session.countdown)
        self._show_card()
        self._reasons.summary = director.contender.summary if director.contender else ""
        is_rewound = session.timeline.position < session.timeline.recorded
        self._reasons.overlays, self._reasons.fault = overlays, "" if is_rewound else director.fault
        self._prints.show(director.printed, bool(self._reasons.fault))
        self._show_explanation(explanation)
        self._stats.redraw()
        self._stats_below.redraw()
        totals = session, session.timeline.game.score, director.results.games, director.speed
        if totals != self._totals or not session.running:
            self._totals = totals
            if self._high_scores.display:
                self._high_scores.table = self.shell.scores.contents.table(
                    director.setup, director.play_speed
                )
            for panel in (self._welcome, self._high_scores, self._fruit, self._games):
                panel.redraw()
        return True

    def _listen(self, wanted: bool) -> None:
        """A user's file prints and answers in its own time, even while the game stands still."""

        def paint_if_still() -> None:
            if not self.director.session.running:
                self.paint()

        if self._listening:
            self._listening.stop()
        self._listening = self.set_interval(_LISTEN_SECONDS, paint_if_still) if wanted else None

    def on_inputs_pointed(self) -> None:
        self.hurry()
        self.paint()

    def hurry(self) -> None:
        """Give the panels the next frame."""
        self._panels_due = 0.0

    def _show_card(self) -> None:
        board, session = self.board, self.director.session
        wanted = not session.paused and self.screen.focused is not self.picker
        self._card.display = board.settled and self.fits and wanted
        if self._card.display:
            self._card.styles.offset = card.place(board.size, board.frame, board.head_region)
            self._card.redraw()

    def _overlays(self, explanation: Explanation, overlaid: bool) -> list[Overlay]:
        """An input that is pointed at has the board to itself, but for the next move."""
        thought, pointed = explanation.thought, self.inputs.pointed
        overlays = list(explanation.overlays) if overlaid else []
        is_current = self._thinker is self.director.contender and self.inputs.display
        if thought and thought.seen is not None and pointed is not None and is_current:
            shown = thought.senses.show(self.director.session.timeline.game, thought.seen, pointed)
            overlays = shown + [each for each in overlays if each.shape is Shape.ROUTE]
        return [each for each in overlays if len(each.tiles) and self.board.can_show(each)]

    def _show_explanation(self, explanation: Explanation) -> None:
        """A player's last thought stays up when it has none, as at the end of a game."""
        contender, thought = self.director.contender, explanation.thought
        if self._thinker is not contender:
            self._thinker = contender
            self._brain = self.inputs.thought = self._outputs.thought = None
        if thought or explanation.reason or not self.inputs.thought:
            self._reasons.explanation = explanation
            self.inputs.hint = f"{self.shell.key_name('game.next_input')} explains"
            self.inputs.show(thought)
            self._outputs.show(thought)
            self._arrange()
        self._reasons.pointed = self.inputs.pointed if self.inputs.display else None
        self._reasons.redraw()
        self._share_rows()
        if contender and contender.save and thought and self._live and self._live.display:
            self._brain = self._brain or contender.save.brain()
            self._live.show(self._brain, thought, thought.move)

    def _share_rows(self) -> None:
        if not (self.inputs.display and self.size.height):
            return
        above = (self._stats, self._caveat, self._reasons, self._prints)
        title = 1 + self._side.has_class("roomy")
        room = self.size.height - title * (1 + self._outputs.display)
        room -= sum(each.virtual_region_with_margin.height for each in above if each.display)
        room -= (title + 1) * bool(self._games.display and self.director.results.games)
        if share_rows(self.inputs, self._outputs, room):
            self.call_after_refresh(self._share_rows)

    def _arrange(self) -> None:
        director, size, contender = self.director, self.screen.size, self.director.contender
        learned = bool(contender and contender.save)
        person = not (contender or director.replay)
        picking = self.screen.focused is self.picker
        thought = self.inputs.thought if self._thinker is contender else None
        state = (
            size,
            director.setup,
            contender,
            person,
            director.untouched,
            picking,
            self.prefers_network,
            has_printed := bool(director.printed),
            thought and (bool(thought.inputs), bool(thought.outputs)),
        )
        if state == self._arranged_for:
            return
        self._arranged_for = state
        self._listen(bool(contender and (contender.script or contender.senses)))
        panels = layout.LEARNER_PANELS if learned or thought else layout.PLAIN_PANELS
        plan = layout.arrange(size, director.setup, panels, person)
        self.fits = plan.board_fits
        opened = picking and plan.picker_width < WIDE
        self.picker.styles.width = (
            min(size.width, _OPEN_PICKER_WIDTH) if opened else plan.picker_width
        )
        self.picker.display = opened or plan.picker_width > 0
        self._stage.styles.margin = (0, 0, 0, plan.picker_width)
        self._side.styles.width = plan.panels_width
        caveat = contender.caveat(director.setup) if contender else None
        self._caveat.text = printable(reason_in(caveat or ""))
        self._caveat.redraw()
        self._side.display = plan.panels_width > 0
        tall = size.height >= TALL
        self._side.set_class(tall, "roomy")
        network = learned and (size.height >= _NETWORK_FROM_ROWS or self.prefers_network)
        if network and self._live is None:
            from snaketui.widgets.live_brain import LiveBrain

            self._live = LiveBrain("Network")
            self._side.mount(self._live, after=self.inputs)
        squeezed = learned and self.prefers_network
        shown = {
            self._welcome: director.untouched,
            self._caveat: bool(self._caveat.text),
            self._stats: not plan.stats_below and not director.untouched,
            self._stats_below: plan.stats_below,
            self.inputs: bool(thought and thought.inputs) and not squeezed,
            self._outputs: bool(thought and thought.outputs) and not squeezed,
            self._reasons: director.contender is not None,
            self._live: network,
            self._prints: has_printed and not squeezed,
            self._high_scores: person
            and (not director.untouched or bool(self.shell.scores.contents.tables)),
            self._fruit: not (learned or thought or has_printed)
            and size.height >= 32
            and not director.untouched,
            self._games: not (squeezed or director.replay or director.untouched),
        }
        for panel, visible in shown.items():
            if panel:
                panel.display = visible

    def _too_small(self) -> str:
        if self.fits:
            return ""
        need, size = layout.least_screen(self.director.setup), self.screen.size
        return (
            f"Paused: a {self.director.setup.size} board needs a terminal of "
            f"{need.width}x{need.height}, and this is {size.width}x{size.height}. "
            f"Enlarge it, or press {self.shell.key_name('game.board')} for a smaller board."
        )

    def _caption(self) -> str:
        director, line = self.director, self.director.session.timeline
        mover = "You" if line.mover == PERSON else printable(line.mover)
        name = f"Replay: {mover}" if director.replay and not director.session.steering else mover
        return (
            name if self._side.display else f"{name} · score {line.game.score} · {director.speed}"
        )

    def _status(self) -> tuple[str, Badge | None]:
        director, session, key_name = self.director, self.director.session, self.shell.key_name
        line = session.timeline
        if not director.ready:
            return "Loading…", None
        if director.fault:
            return f"Failed · {key_name('game.restart')} tries again", "red"
        if session.kept_waiting:
            return "Waiting for its move", "gold"
        if session.seeking and not line.over:
            return "Seeking…", None
        if not (session.steering or line.can_advance or line.over):
            return f"No more moves · {key_name('game.take_over')} takes over", "blue"
        words, badge = status_of(session)
        if line.over and director.new_best:
            return f"{words} · new best", "gold"
        return (words, badge) if words or self._side.display else (self._caveat.text, None)
