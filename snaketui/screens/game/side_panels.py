"""The column beside the board: the panels that suit who is playing, and what each shows."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual import getters
from textual.containers import Vertical

from players.explanation import Explanation, Thought
from players.game.overlay import Overlay
from players.networks.description import Brain
from snaketui.screens.game.director import Director
from snaketui.screens.game.prints import Prints
from snaketui.screens.game.stats import TALL, Caveat, FruitChart, GamesSoFar, GameStats, HighScores
from snaketui.screens.game.welcome import Welcome
from snaketui.shell import Shell
from snaketui.widgets.inputs import Inputs, share_rows
from snaketui.widgets.reasons import Outputs, Reasons
from snaketui.wording import printable, reason_in

if TYPE_CHECKING:
    from snaketui.widgets.live_brain import LiveBrain

_NETWORK_FROM_ROWS = 46
_FRUIT_CHART_FROM_ROWS = 32
_TOTALS_SECONDS = 0.25  # between redraws of the charts while a game runs, as they are large


class SidePanels(Vertical):
    BLANK = True
    DEFAULT_CSS = """
    SidePanels {
        padding-left: 1;
        &.roomy { padding: 0 2 0 1; }
        &.roomy > .section { margin-top: 1; }
        &.roomy > Welcome { padding-top: 3; }
        & LiveBrain { height: 3fr; }
    }
    """

    shell = getters.app(Shell)

    def __init__(self, director: Director) -> None:
        self._director = director
        self._welcome, self._stats, self.caveat = Welcome(), GameStats(director), Caveat()
        self._reasons, self._outputs, self.inputs = Reasons(), Outputs(), Inputs()
        self._prints, self._high_scores = Prints(), HighScores(director)
        self._fruit, self._games = FruitChart(director), GamesSoFar(director)
        super().__init__(
            *(self._welcome, self._stats, self.caveat, self._reasons, self._outputs, self.inputs),
            *(self._prints, self._high_scores, self._fruit, self._games),
        )
        self.prefers_network = False  # in place of the other panels
        self._live: LiveBrain | None = None
        self._brain: Brain | None = None
        self._thinker: object = None  # the contender that the inputs and outputs are of
        self._totals: object = None
        self._totals_due = 0.0

    @property
    def thought(self) -> Thought | None:
        """The latest of the player that is on."""
        return self.inputs.thought if self._thinker is self._director.contender else None

    def choose_panels(self, with_stats: bool) -> None:
        director, contender, thought = self._director, self._director.contender, self.thought
        rows, learned = self.screen.size.height, bool(contender and contender.save)
        caveat = contender.caveat(director.setup) if contender else None
        self.caveat.text = printable(reason_in(caveat or ""))
        self.caveat.redraw()
        self.set_class(rows >= TALL, "roomy")
        network = learned and (rows >= _NETWORK_FROM_ROWS or self.prefers_network)
        if network and self._live is None:
            from snaketui.widgets.live_brain import LiveBrain  # a person's game starts sooner

            self._live = LiveBrain("Network")
            self.mount(self._live, after=self.inputs)
        begun, network_only = not director.untouched, learned and self.prefers_network
        person, thinks = not (contender or director.replay), learned or thought or director.printed
        shown = {
            self._welcome: not begun,
            self.caveat: self.caveat.text,
            self._stats: with_stats and begun,
            self._reasons: contender,
            self._outputs: thought and thought.outputs and not network_only,
            self.inputs: thought and thought.inputs and not network_only,
            self._live: network,
            self._prints: director.printed and not network_only,
            self._high_scores: person and (begun or self.shell.scores.contents.tables),
            self._fruit: begun and not thinks and rows >= _FRUIT_CHART_FROM_ROWS,
            self._games: begun and not (network_only or director.replay),
        }
        for panel, visible in shown.items():
            if panel:
                panel.display = bool(visible)

    def take(self, explanation: Explanation) -> None:
        """A player's last thought stays up when it has none, as at the end of a game."""
        contender, thought = self._director.contender, explanation.thought
        if self._thinker is not contender:
            self._thinker = contender
            self._brain = self.inputs.thought = self._outputs.thought = None
        if thought or explanation.reason or not self.inputs.thought:
            self._reasons.explanation = explanation
            self.inputs.hint = f"{self.shell.key_name('game.next_input')} explains"
            self.inputs.show(thought)
            self._outputs.show(thought)

    def redraw(self, overlays: Sequence[Overlay]) -> None:
        director, contender, reasons = self._director, self._director.contender, self._reasons
        line = director.session.timeline
        reasons.summary, reasons.overlays = contender.summary if contender else "", overlays
        reasons.fault = director.fault if line.position == line.recorded else ""
        reasons.pointed = self.inputs.pointed if self.inputs.display else None
        reasons.redraw()
        self._prints.show(director.printed, bool(reasons.fault))
        self._share_rows()
        if contender and contender.save and self.thought and self._live and self._live.display:
            self._brain = self._brain or contender.save.brain()
            self._live.show(self._brain, self.thought)
        self._stats.redraw()
        self._redraw_totals()

    def _redraw_totals(self) -> None:
        director, session = self._director, self._director.session
        totals = session, session.timeline.game.score, director.results.games, director.speed
        is_due = totals != self._totals and time.monotonic() > self._totals_due
        if is_due or not session.running:
            self._totals, self._totals_due = totals, time.monotonic() + _TOTALS_SECONDS
            if self._high_scores.display:
                scores = self.shell.scores.contents
                self._high_scores.table = scores.table(director.setup, director.play_speed)
            for panel in (self._welcome, self._high_scores, self._fruit, self._games):
                panel.redraw()

    def _share_rows(self) -> None:
        if not (self.inputs.display and self.size.height):
            self._games.visible = True
            return
        above = (self._stats, self.caveat, self._reasons, self._prints)
        title = 1 + self.has_class("roomy")
        room = self.size.height - title * (1 + self._outputs.display)
        room -= sum(each.virtual_region_with_margin.height for each in above if each.display)
        room -= (title + 1) * bool(self._games.display and self._director.results.games)
        # A title with nothing under it only puzzles.
        self._games.visible = self.size.height - self.inputs.virtual_region.bottom > title
        if share_rows(self.inputs, self._outputs, room):
            self.call_after_refresh(self._share_rows)
