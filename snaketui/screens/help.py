"""The keys of one screen, as they are set now, and the meaning of the words on it."""

from collections.abc import Mapping

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll

from snaketui.keys import HEADINGS, grouped, help_row, ids_of, keys_of
from snaketui.screens.dialogs import Dialog
from snaketui.shell import TABS
from snaketui.widgets.drawing import wrapped
from snaketui.widgets.panel import Line, Panel

_KEYS_WIDTH = 20


class KeyTable(Panel):
    def __init__(self, heading: str, rows: list[tuple[str, str]]) -> None:
        super().__init__(heading)
        self._key_rows = rows

    def draw(self, width: int, height: int) -> list[Line]:
        column = max(_KEYS_WIDTH, *(len(keys) + 2 for keys, _ in self._key_rows))
        return [
            [Segment(("" if index else keys).ljust(column), self.palette.accent), *line]
            for keys, meaning in self._key_rows
            for index, line in enumerate(wrapped(meaning, width - column, self.palette.text))
        ]


class Help(Dialog[None]):
    DEFAULT_CSS = """
    Help > .window { padding: 0 1 0 2; }
    Help VerticalScroll { height: auto; max-height: 100%; scrollbar-size-vertical: 1; }
    Help .buttons { height: 1; padding: 0; }
    """
    BUTTONS = {"dialog.cancel": "close"}

    def __init__(self, ids: list[str], glossaries: Mapping[str, list[tuple[str, str]]]) -> None:
        super().__init__("Help")
        self._ids, self._glossaries = ids + ids_of("app"), glossaries

    def compose_body(self) -> ComposeResult:
        headings = list(dict.fromkeys(HEADINGS[id] for id in self._ids))
        with VerticalScroll():
            for heading in headings:
                groups = grouped(id for id in self._ids if HEADINGS[id] == heading)
                keymap = self.shell.keymap
                yield KeyTable(heading, [help_row(group, keymap) for group in groups])
            for heading, terms in self._glossaries.items():
                yield KeyTable(heading, terms)

    def on_key(self, event: events.Key) -> None:
        """Its own key closes it, and the keys of the tabs work through it."""
        keymap = self.shell.keymap
        for tab in TABS:
            if event.key in keys_of(f"app.{tab}", keymap):
                self.app.call_later(self.shell.action_show, tab)
                event.stop()
                self.dismiss()
        if event.key in keys_of("app.help", keymap):
            event.stop()
            self.dismiss()
