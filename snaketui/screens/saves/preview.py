"""On a wide screen: the save under the cursor, playing, above the curve that it learned by."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical

from players.game.replay import Replay
from players.learned.save import Save
from players.learned.storage import open_file
from players.playback.timeline import Timeline
from players.roster.contender import Contender
from snaketui.library.catalogue import Entry
from snaketui.runtime.background import BackgroundJobs
from snaketui.widgets.history_charts import CurveChart
from snaketui.widgets.outcome import outcome_badge
from snaketui.widgets.show_board import ShowBoard
from snaketui.wording import printable

_SETTLE_SECONDS = 0.15  # so that running down the list loads nothing


class Preview(Vertical):
    DEFAULT_CSS = "Preview > CurveChart { height: 30%; }"

    def __init__(self) -> None:
        super().__init__()
        self._board, self._curve = ShowBoard(), CurveChart("Learning curve")
        self._entry: Entry | None = None
        self._reader = BackgroundJobs(self)

    def compose(self) -> ComposeResult:
        yield from (self._board, self._curve)

    def show(self, entry: Entry | None) -> None:
        if entry == self._entry:
            return
        self._entry = entry
        self._reader.drop()
        self._board.clear()
        self._curve.show([], ())
        if entry:
            self.set_timer(_SETTLE_SECONDS, partial(self._read, entry))

    def _read(self, entry: Entry) -> None:
        if entry == self._entry:
            self._reader.run(partial(_opened, entry), partial(self._present, entry), str)

    def _present(self, entry: Entry, opened: Save | Timeline | None) -> None:
        board = self._board
        if isinstance(opened, Save):
            self._curve.show(opened.history, opened.charts["score"])
            board.put_on(Contender.champion(entry.name, opened), opened.setup)
            board.play(True)
        elif opened:
            status = outcome_badge(opened.game) if opened.over else ("", None)
            board.show(opened.game)
            board.label(f"{printable(opened.mover)}: the last position", *status)


def _opened(entry: Entry) -> Save | Timeline | None:
    opened = open_file(entry.path)
    if not isinstance(opened, Replay):
        return opened
    if not Timeline.is_quick(opened):
        return None
    timeline = Timeline.of_replay(opened)
    timeline.seek(timeline.recorded)
    return timeline
