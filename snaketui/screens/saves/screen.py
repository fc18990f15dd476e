"""Lists the saves and replays, and opens, renames and deletes them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from rich.segment import Segment
from textual import getters, on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.events import ScreenResume
from textual.widgets import Input, OptionList

from players.game.replay import Replay
from players.learned.save import Save
from players.learned.storage import open_file
from players.networks.description import Brain
from players.roster.contender import Contender
from players.roster.lookup import find_file, name_of, watchable_at
from players.roster.opening import open_brain
from players.system.errors import InputError
from players.system.files import is_code
from players.system.home import user_folders
from snaketui.keys import key, section
from snaketui.library import catalogue
from snaketui.library.catalogue import Entry, known_details
from snaketui.runtime.background import BackgroundJobs
from snaketui.screens.base import FullScreen
from snaketui.screens.dialogs import Ask, Confirm
from snaketui.screens.exporting import export_curves, export_gif
from snaketui.screens.saves.preview import Preview
from snaketui.screens.viewer.screen import ViewerScreen
from snaketui.shell import Shell
from snaketui.widgets.drawing import fitted, wrapped
from snaketui.widgets.file_list import FileList
from snaketui.widgets.item_list import ListHeader
from snaketui.widgets.panel import Line, Panel
from snaketui.wording import counted, printable

Opened = TypeVar("Opened")

_PREVIEW_FROM = 130  # screen columns


class About(Panel):
    shell = getters.app(Shell)
    entry: Entry | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        found = self.entry and known_details(self.entry)
        if not self.entry or not found:
            return [[]] * 4
        text = found.summary
        if found.resumable:
            text += f". A checkpoint: {self.shell.key_name('saves.resume')} resumes it."
        style = self.palette.bad if found.kind == "damaged" else self.palette.text
        place = "Shipped with snaketui" if self.entry.shipped else printable(self.entry.path)
        return [
            *wrapped(printable(text), width, style, 3),
            [Segment(fitted(place, width), self.palette.muted)],
        ]


class SavesScreen(FullScreen):
    TAB = "saves"
    AUTO_FOCUS = "FileList"
    DEFAULT_CSS = """
    SavesScreen {
        #files { width: 1fr; }
        About { padding: 0 1; }
        Input { display: none; background: $panel; padding: 0 1; }
        Preview { width: 42%; padding: 0 2; }
    }
    """
    BINDINGS = section(
        "Saves",
        key("saves.open", "enter", "open", "Look inside a network, or play back a replay", "open"),
        key("saves.watch", "b", "watch", "Watch this save play", "watch"),
        key("saves.resume", "r", "resume", "Resume training a checkpoint (marked +)", "resume"),
        key("saves.rename", "n,f2", "rename", "Rename this file", "rename"),
        key("saves.delete", "x,delete,backspace", "delete", "Delete this file", "delete"),
        key("saves.export", "e", "export", "Export a replay's GIF, or a save's curves", "export"),
        key("saves.path", "o", "ask_for_path", "Open a save, replay or .py by its path", "path"),
        key("saves.search", "slash", "search", "Search names, kinds and boards", "search"),
        key("saves.back", "escape", "back", "End the search, or go back to the game", "back"),
    )
    FOOTER = (
        *("saves.open", "saves.watch", "saves.resume", "saves.rename"),
        *("saves.delete", "saves.search", "saves.export", "saves.path"),
    )

    def __init__(self) -> None:
        super().__init__()
        self._files = FileList("Nothing matches.")
        self._about, self._preview = About("About"), Preview()
        self._search = Input(placeholder="search", compact=True)
        self._opener = BackgroundJobs(self)

    def compose_body(self) -> ComposeResult:
        with Horizontal():
            with Vertical(id="files"):
                yield from (ListHeader(self._files), self._files, self._search, self._about)
            yield self._preview

    def on_screen_resume(self, event: ScreenResume) -> None:
        self._list()

    def on_screen_suspend(self) -> None:
        self._files.stop_reading()
        self._preview.show(None)

    def on_resize(self) -> None:
        self._preview.display = self.size.width >= _PREVIEW_FROM
        self._describe_file()

    @on(FileList.Listed)
    @on(OptionList.OptionHighlighted)
    def _describe_file(self) -> None:
        self._about.entry = self._files.item
        self._about.redraw()
        self._preview.show(self._files.item if self._preview.display and self.is_active else None)
        self.top_bar.show_context(counted(len(self._files.items), "file"))

    @on(OptionList.OptionSelected)
    def action_open(self) -> None:
        if self._files.item:
            self.open_path(self._files.item.path)

    def on_input_changed(self, event: Input.Changed) -> None:
        words = event.value.casefold().split()

        def matches(entry: Entry, found: catalogue.Details | None) -> bool:
            text = f"{entry.name} {found.kind} {found.board}" if found else entry.name
            return all(word in text.casefold() for word in words)

        self._files.keep_only(matches)

    def on_input_submitted(self) -> None:
        self._files.focus()

    def _list(self, cursor_on: Path | None = None) -> None:
        self._files.list_files(catalogue.all_entries(), cursor_on)

    def _read(self, read: Callable[[], Opened], then: Callable[[Opened], object]) -> None:
        self._opener.run(read, then, self.shell.complain)

    def open_path(self, path: Path) -> None:
        """A network opens in the viewer, and a replay on the board."""

        def route(found: catalogue.Details) -> None:
            if found.kind == "replay":
                self._read(partial(watchable_at, path), self.shell.put_on)
            else:
                self._read(partial(open_brain, path), partial(self._view, name_of(path)))

        self._read(lambda: catalogue.details(catalogue.entry_for(path)), route)

    def _view(self, name: str, opened: tuple[Brain, Save | None]) -> None:
        self.app.push_screen(ViewerScreen(name, *opened))

    def _open_named(self, path: Path) -> None:
        """Only a path that the user has typed is ever run as code."""
        if is_code(path):
            self.shell.put_on(Contender.from_file(path))
        else:
            self.open_path(path)

    def _own_entry(self) -> Entry | None:
        entry = self._files.item
        if entry and entry.shipped:
            self.shell.complain(f"{entry.name} is shipped with snaketui, and is read-only.")
            return None
        return entry

    def action_watch(self) -> None:
        if self._files.item:
            self._read(partial(watchable_at, self._files.item.path), self.shell.put_on)

    def action_resume(self) -> None:
        def resume(entry: Entry, opened: Save | Replay) -> None:
            if isinstance(opened, Save) and opened.checkpoint:
                self.shell.resume_training(entry.path, opened)
            else:
                what = "a replay" if isinstance(opened, Replay) else "a champion alone"
                self.shell.complain(
                    f"{entry.name} is {what}, with no checkpoint to resume from. "
                    "Checkpoints are marked +."
                )

        if entry := self._files.item:
            self._read(partial(open_file, entry.path), partial(resume, entry))

    def action_export(self) -> None:
        def export(name: str, opened: Save | Replay) -> None:
            if isinstance(opened, Replay):
                export_gif(self.shell, opened)
            else:
                export_curves(self.shell, name, opened)

        if entry := self._files.item:
            self._read(partial(open_file, entry.path), partial(export, entry.name))

    def action_rename(self) -> None:
        if entry := self._own_entry():
            self.app.push_screen(Ask("Rename", entry.name, partial(self._rename, entry)))

    def _rename(self, entry: Entry, name: str) -> None:
        path = catalogue.rename(entry, name)
        self._end_search()  # which the new name may not match
        self._list(path)

    def _end_search(self) -> None:
        self._search.value, self._search.display = "", False
        self._files.keep_only(lambda *_: True)
        self._files.focus()

    def action_delete(self) -> None:
        def delete(entry: Entry, sure: bool | None) -> None:
            try:
                if sure:
                    catalogue.delete(entry)
            except InputError as error:
                self.shell.complain(str(error))
            self._list()

        if entry := self._own_entry():
            question = Confirm("Delete", f"Delete {entry.name}? This cannot be undone.")
            self.app.push_screen(question, partial(delete, entry))

    def action_ask_for_path(self) -> None:
        def accept(typed: str) -> None:
            self.call_later(self._open_named, find_file(typed, user_folders()))

        self.app.push_screen(Ask("Open a path", "", accept))

    def action_search(self) -> None:
        self._search.display = True
        self._search.focus()

    def action_back(self) -> None:
        if self._search.display:
            self._end_search()
        else:
            self.shell.action_show("game")
