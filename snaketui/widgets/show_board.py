"""A board on which one player plays game after game, by itself."""

from functools import partial

from textual.message import Message

from players.game.setup import Setup
from players.playback.timeline import Timeline
from players.player import Player
from players.roster.contender import Contender
from players.system.errors import InputError
from snaketui.runtime.background import BackgroundJobs
from snaketui.runtime.metronome import Metronome
from snaketui.widgets.board import BoardView
from snaketui.widgets.outcome import outcome_badge
from snaketui.wording import printable

_BEAT = 1 / 15
_LINGER_SECONDS = 1.2
_MOST_MOVES_A_BEAT = 4


class ShowBoard(BoardView):
    """A new player for the same board takes over the game in hand."""

    class Moved(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.timeline: Timeline | None = None
        self._player: Player | None = None
        self._title = ""
        self._setup = Setup()
        self._seed = 0
        self._loader = BackgroundJobs(self)
        self._metronome = Metronome(self._beat, self)
        self._playing = False

    def put_on(self, contender: Contender, setup: Setup) -> None:
        def loaded(player: Player) -> None:
            line = self.timeline
            if self._player:
                self._player.close()
            self._player, self._title = player, printable(contender.name)
            if line and line.setup == setup and not line.over:
                line.hand_to(contender.name, player)
            else:
                self._setup, self.timeline = setup, None
            self.notice("")
            self.play(self._playing)

        compiling = partial(self.notice, "Compiling, this once…")
        self._loader.run(contender.load, loaded, lambda why: self.notice(printable(why)), compiling)

    def clear(self, notice: str = "") -> None:
        self._loader.drop()
        self._let_go()
        self.timeline = None
        self.show(None)
        self.notice(notice)

    def play(self, playing: bool) -> None:
        self._playing = playing
        if not (playing and self._player):
            self._metronome.stop()
        elif not self._metronome.running:
            self._metronome.start()

    def _let_go(self) -> None:
        self._metronome.stop()
        if self._player:
            self._player.close()
        self._player = None

    def _beat(self) -> float | None:
        if self.timeline is None or self.timeline.over:
            self._seed += 1
            self.timeline = Timeline(self._setup, self._seed, self._title, self._player)
        line = self.timeline
        # It speeds up as it grows or dawdles, so that a whole game is worth waiting for.
        moves = min(_MOST_MOVES_A_BEAT, 1 + (line.game.score + line.game.hunger // 4) // 25)
        try:
            line.advance(moves)
        except InputError as error:  # the user's own senses have failed
            self.clear(printable(error))
            return None
        self.show(line.game)
        status = outcome_badge(line.game) if line.over else (f"score {line.game.score}", None)
        self.label(self._title, *status)
        self.post_message(self.Moved())
        return _LINGER_SECONDS if line.over else _BEAT

    def on_unmount(self) -> None:
        self._let_go()
