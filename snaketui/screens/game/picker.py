"""The list of players."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple, cast

from rich.segment import Segment

from players.game.setup import Setup
from players.learned.storage import SHIPPED
from players.roster.built_in import BUILT_IN
from players.roster.contender import Contender
from players.system.home import saves_folder
from snaketui.library.catalogue import Entry, details, entries_in, known_details
from snaketui.runtime.background import BackgroundJobs
from snaketui.widgets.drawing import fitted, wrapped
from snaketui.widgets.item_list import Caption, ItemList
from snaketui.widgets.panel import Line
from snaketui.wording import printable, reason_in

NARROW = 15
WIDE = 38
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
        return self.source.summary if self.source else "Steer the snake yourself"

    def contender(self) -> Contender | None:
        return self.source.contender() if isinstance(self.source, Entry) else self.source


class Picker(ItemList[Pick]):
    """Names alone when narrow; with how each plays when it is wide, or opened by the focus."""

    DEFAULT_CSS = """
    Picker, Picker:focus { height: 100%; background: $surface; scrollbar-gutter: auto; }
    """
    CLICKS_TO_SELECT = 1

    def __init__(self) -> None:
        super().__init__()
        self.picks: list[Pick] = []
        self._setup = Setup()
        self._guests: dict[str, Contender] = {}
        self._reader = BackgroundJobs(self)

    def list_players(self, playing: Contender | None, replay: bool, setup: Setup) -> None:
        """List afresh, with the cursor on the one that is playing. Some may not suit `setup`."""
        picks = [Pick("", "You", None)]
        picks += [Pick("Hand-written", name, Contender.built_in(name)) for name in BUILT_IN]
        picks += [Pick("Champions", entry.name, entry) for entry in entries_in(SHIPPED)]
        saves = entries_in(saves_folder())
        picks += [Pick("Your saves", entry.name, entry) for entry in saves[:_NEWEST_SAVES]]
        if playing and playing.name not in (pick.name for pick in picks[1:]):
            self._guests[playing.name] = playing
        picks += [Pick("Opened", name, guest) for name, guest in self._guests.items()]
        self.picks, self._setup = picks, setup
        names = [pick.name for pick in picks]
        self.reload(None if replay else picks[names.index(playing.name, 1) if playing else 0])

    def players(self) -> dict[str, Callable[[], Contender]]:
        """By name, how to open each but the person."""
        picks = (pick for pick in self.picks if pick.source)
        return {pick.name: cast(Callable[[], Contender], pick.contender) for pick in picks}

    def list_rows(self, width: int) -> Iterator[Pick | Caption]:
        palette = self.palette
        for group, picks in groupby(self.picks, lambda pick: pick.group):
            if group and self.size.height > len(self.picks) + 8:
                yield Caption([])
            if group:
                yield Caption([Segment(group, palette.info)])
            for pick in picks:
                yield pick
                if NARROW <= width < WIDE:
                    about = wrapped(self._about(pick), width - 3, palette.muted, 2)
                    yield from (Caption([Segment("  "), *line]) for line in about if line[0].text)
        self._read_summaries(width)

    def draw_item(self, item: Pick, width: int) -> Line:
        palette, name = self.palette, printable(item.name)
        style = palette.text if width < NARROW else palette.strong
        style = palette.muted if self._objection(item) else style
        if width < WIDE:
            return [Segment(fitted(f" {name}", width), style)]
        column = max(NARROW - 2, min(width - 66, 24))
        about = Segment(fitted(self._about(item), width - column - 2), palette.muted)
        return [Segment(f" {fitted(name, column)} ", style), about]

    def _objection(self, pick: Pick) -> str | None:
        return pick.source.objection(self._setup) if isinstance(pick.source, Contender) else None

    def _about(self, pick: Pick) -> str:
        objection = self._objection(pick)
        return printable(f"✕ {reason_in(objection)}" if objection else pick.summary)

    def _read_summaries(self, width: int) -> None:
        entries = [pick.source for pick in self.picks if isinstance(pick.source, Entry)]
        if width >= NARROW and not all(map(known_details, entries)):
            self._reader.run(
                lambda: list(map(details, entries)), lambda _: self.reload(self.item), str
            )
