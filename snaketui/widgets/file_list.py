"""A table of saves and replays. It lists them at once, and fills in what they hold as it reads."""

import time
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from rich.cells import cell_len
from rich.segment import Segment
from textual.message import Message

from snaketui.library.catalogue import Details, Entry, details, known_details
from snaketui.runtime.background import BackgroundJobs
from snaketui.widgets.drawing import fitted
from snaketui.widgets.item_list import ItemList
from snaketui.widgets.panel import Line
from snaketui.wording import compact, printable

_BATCH_SECONDS = 0.1
_FIXED_WIDTH = 40  # of the columns other than the name and the board
_LEAST_NAME_WIDTH = 14


class FileList(ItemList[Entry]):
    class Listed(Message):
        """Other files are listed, or more is known about them."""

    def __init__(self, when_empty: str) -> None:
        super().__init__()
        self._when_empty = when_empty
        self._board_width = 0
        self._entries: Sequence[Entry] = ()
        self._wanted: Callable[[Entry, Details | None], bool] = lambda *_: True
        self._reader = BackgroundJobs(self)

    def list_files(self, entries: Sequence[Entry], cursor_on: Path | None = None) -> None:
        self._entries = entries
        self.item = next((entry for entry in entries if entry.path == cursor_on), self.item)
        self._filter()

    def keep_only(self, wanted: Callable[[Entry, Details | None], bool]) -> None:
        """`wanted` gets None for a file that has not been read yet."""
        self._wanted = wanted
        self._filter()

    def stop_reading(self) -> None:
        self._reader.drop()

    def _wanted_entries(self) -> list[Entry]:
        return [entry for entry in self._entries if self._wanted(entry, known_details(entry))]

    def _filter(self, _: object = None) -> None:
        """The cursor stays on its file, or else on its row."""
        rows = self._wanted_entries()
        same = (at for at, entry in enumerate(rows) if self.item and entry.path == self.item.path)
        cursor = next(same, min(self.highlighted or 0, len(rows) - 1))
        self.reload(rows[cursor] if rows else None)
        self.post_message(self.Listed())
        near_cursor_first = [*rows[max(0, cursor - 30) :], *self._entries]
        if unread := [entry for entry in near_cursor_first if not known_details(entry)]:
            self._reader.run(lambda: _read_some(unread), self._filter, str)

    def list_rows(self, width: int) -> Sequence[Entry]:
        entries = self._wanted_entries()
        boards = (cell_len(found.board) for found in map(known_details, entries) if found)
        room = width - _FIXED_WIDTH - _LEAST_NAME_WIDTH
        self._board_width = max(13, min(room, max(boards, default=0)))
        return entries

    def draw_header(self, width: int) -> Line:
        if not self.option_count:
            return [Segment(self._when_empty, self.palette.muted)]
        name = fitted("Name", width - _FIXED_WIDTH - self._board_width)
        header = f"{name} {'Kind':<8} {'Board':<{self._board_width}} {'Score':>6} {'Size':>7}  Date"
        return [Segment(header, self.palette.muted)]

    def draw_item(self, row: Entry, width: int) -> Line:
        palette, found = self.palette, known_details(row) or Details("…", "")
        name = Segment(
            fitted(printable(row.name), width - _FIXED_WIDTH - self._board_width), palette.text
        )
        if found.kind == "damaged":
            reason = fitted(printable(found.summary), _FIXED_WIDTH + self._board_width - 10)
            return [name, Segment(f" damaged  {reason}", palette.bad)]
        kind = found.kind + ("+" if found.resumable else "")
        score = "" if found.score is None else f"{found.score:.{found.kind != 'replay':d}f}"
        return [
            name,
            Segment(f" {kind:<8}", palette.info if found.kind == "replay" else palette.good),
            Segment(f" {fitted(printable(found.board), self._board_width)}", palette.muted),
            Segment(f" {score[:6]:>6}", palette.strong),
            Segment(f" {compact(row.size) + 'B':>7}  {_when(row)}", palette.muted),
        ]


def _when(entry: Entry) -> str:
    if entry.shipped:
        return "shipped"
    then = datetime.fromtimestamp(entry.modified)
    return f"{then:%b %d %H:%M}" if then.year == datetime.now().year else f"{then:%Y-%m-%d}"


def _read_some(entries: Sequence[Entry]) -> None:
    deadline = time.monotonic() + _BATCH_SECONDS
    for entry in entries:
        details(entry)
        if time.monotonic() > deadline:
            return
