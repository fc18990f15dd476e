"""The list of players."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.segment import Segment

from players.learned.storage import SHIPPED
from players.roster.built_in import BUILT_IN
from players.roster.contender import Contender
from players.system.home import saves_folder
from snaketui.library.catalogue import Entry, details, entries_in, known_details
from snaketui.runtime.background import BackgroundJobs
from snaketui.widgets.drawing import fitted, wrapped
from snaketui.widgets.panel import Line
from snaketui.widgets.row_list import RowList
from snaketui.wording import printable

NARROW = 15
WIDE = 38
_NAME_WIDTH = NARROW - 2
_NEWEST_SAVES = 30  # the saves screen has the rest


class Pick(NamedTuple):
    group: str
    name: str
    source: Contender | Entry | None  # None for the person

    @property
    def summary(self) -> str:
        if isinstance(self.source, Entry):
            found = known_details(self.source)
            return found.summary if found else ""
        return self.source.summary if self.source else "Steer with the arrows, WASD or hjkl"

    def contender(self) -> Contender | None:
        return self.source.contender() if isinstance(self.source, Entry) else self.source


class Picker(RowList[Pick]):
    """Names alone when narrow; with how each plays when it is wide, or opened by the focus."""

    DEFAULT_CSS = "Picker { background: $surface; }"
    CLICKS_TO_CHOOSE = 1

    def __init__(self) -> None:
        super().__init__()
        self._guests: dict[str, Contender] = {}
        self._reader = BackgroundJobs(self)

    def list_players(self, playing: Contender | None, replay: bool) -> None:
        """List afresh, with the cursor on the one that is playing."""
        picks = [Pick("", "You", None)]
        picks += [Pick("Hand-written", name, Contender.built_in(name)) for name in BUILT_IN]
        picks += [Pick("Champions", entry.name, entry) for entry in entries_in(SHIPPED)]
        saves = entries_in(saves_folder())
        picks += [Pick("Your saves", entry.name, entry) for entry in saves[:_NEWEST_SAVES]]
        if playing and playing.name not in (pick.name for pick in picks[1:]):
            self._guests[playing.name] = playing
        picks += [Pick("Opened", name, guest) for name, guest in self._guests.items()]
        names = [pick.name for pick in picks]
        self.marks_cursor = not replay
        self.show(picks, names.index(playing.name, 1) if playing else 0)
        self._read_summaries()

    def draw_heading(self, index: int, width: int) -> list[Line]:
        group = self.rows[index].group
        if index == 0 or group == self.rows[index - 1].group:
            return []
        heading = [Segment(f" {group}", self.palette.info)]
        return [[], heading] if self.size.height > len(self.rows) + 8 else [heading]

    def draw_row(self, row: Pick, width: int) -> list[Line]:
        palette, name, summary = self.palette, printable(row.name), printable(row.summary)
        if width < NARROW:
            return [[Segment(fitted(f" {name}", width), palette.text)]]
        if width < WIDE:
            about = wrapped(summary, width - 3, palette.muted, 2)
            return [
                [Segment(fitted(f" {name}", width), palette.strong)],
                *([Segment("  "), *line] for line in about if line[0].text),
            ]
        column = max(_NAME_WIDTH, min(width - 66, 24))
        about_line = Segment(fitted(summary, width - column - 2), palette.muted)
        return [[Segment(f" {fitted(name, column)} ", palette.strong), about_line]]

    def on_resize(self) -> None:
        self._read_summaries()

    def _read_summaries(self) -> None:
        entries: Sequence[Entry] = [p.source for p in self.rows if isinstance(p.source, Entry)]
        if self.size.width > NARROW and not all(map(known_details, entries)):
            self._reader.run(lambda: list(map(details, entries)), lambda _: self.redraw(), str)
