"""The dialog that changes keys, the theme and the bell."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from snaketui.keyboards import AZERTY, usual_key
from snaketui.keys import DECLARED, HEADINGS, ids_of, key, keys_of, section, spellings
from snaketui.library.preferences import BELLS
from snaketui.screens.dialogs import Dialog
from snaketui.widgets.drawing import fitted
from snaketui.widgets.item_list import Caption, ItemList
from snaketui.widgets.panel import Line
from snaketui.wording import printable

_VALUE_WIDTH = 20
_SCOPES = ("game", "app", "arena", "train", "saves", "viewer")
_FIXED = "app.quit_now"  # so that there is always a way out
_MODIFIERS = ("_shift", "_control", "_alt", "_super", "_meta", "_hyper", "_lock")


class Setting(NamedTuple):
    label: str
    value: Callable[[], str]
    change: Callable[[], None]


class SettingList(ItemList[Setting | str]):
    """The settings, and then the id of each key."""

    DEFAULT_CSS = "SettingList, SettingList:focus { background: $surface; }"

    def __init__(self, settings: list[Setting], keymap: Callable[[], dict[str, str]]) -> None:
        super().__init__()
        self._settings, self._keymap = settings, keymap
        self.item = settings[0]

    def list_rows(self, width: int) -> Iterator[Setting | str | Caption]:
        yield from self._settings
        ids = [id for scope in _SCOPES for id in ids_of(scope) if id != _FIXED]
        for heading in dict.fromkeys(HEADINGS[id] for id in ids):
            yield from (Caption([]), Caption([Segment(heading, self.palette.info)]))
            yield from (id for id in ids if HEADINGS[id] == heading)

    def draw_item(self, item: Setting | str, width: int) -> Line:
        if isinstance(item, Setting):
            label, value = item.label, item.value()
        else:
            keys = "  ".join(spellings(item, self._keymap()))
            label, value = DECLARED[item].tooltip, keys + " *" * (item in self._keymap())
        return [
            Segment(fitted(label, width - _VALUE_WIDTH - 2) + "  ", self.palette.text),
            Segment(fitted(printable(value), _VALUE_WIDTH), self.palette.accent),
        ]


class KeyPrompt(Dialog[None], inherit_bindings=False):
    """Waits for a key, until `accept` takes one without a reason to refuse it."""

    DEFAULT_CSS = "KeyPrompt > .window { width: 60; }"
    BUTTONS = {"dialog.cancel": "cancel"}

    def __init__(self, meaning: str, accept: Callable[[str], str | None]) -> None:
        super().__init__("Press a key")
        self._meaning, self._accept = meaning, accept
        self._refusal = Static(classes="error", markup=False)

    def compose_body(self) -> ComposeResult:
        yield from (Static(self._meaning, markup=False), self._refusal)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if event.key.endswith(_MODIFIERS) or not self.is_active:
            return
        if event.key != "escape" and (refusal := self._accept(usual_key(event.key))):
            self._refusal.update(f"{refusal} Press another.")
        else:
            self.dismiss()


class SettingsDialog(Dialog[None]):
    DEFAULT_CSS = """
    SettingsDialog > .window { height: 100%; max-height: 44; padding: 0 1; }
    SettingsDialog .error { display: none; }
    """
    BINDINGS = section(
        "Dialogs",
        key("dialog.add_key", "plus,equals_sign,insert", "add_key", "Add a key"),
        key("dialog.reset_key", "delete,backspace", "reset_key", "Reset a key"),
    )
    BUTTONS = {
        "dialog.accept": "change",
        "dialog.add_key": "add a key",
        "dialog.reset_key": "reset",
        "dialog.cancel": "close",
    }

    def __init__(self) -> None:
        super().__init__("Keys and settings")
        shell = self.shell
        settings = [
            Setting("Theme", lambda: shell.theme, shell.search_themes),
            Setting(
                "Ring the bell in your games",
                lambda: BELLS[shell.preferences.bell],
                self._next_bell,
            ),
            Setting(
                "Keyboard",
                lambda: "AZERTY: ZQSD" if self._is_azerty else "QWERTY: WASD",
                self._switch_keyboard,
            ),
            Setting(
                "Reset all keys",
                lambda: f"{len(shell.keymap)} changed",
                partial(self._change_keys, {}),
            ),
        ]
        self._list = SettingList(settings, lambda: shell.keymap)
        self._refusal = Static(classes="error", markup=False)

    def compose_body(self) -> ComposeResult:
        yield from (self._list, self._refusal)

    @property
    def _is_azerty(self) -> bool:
        return AZERTY.items() <= self.shell.keymap.items()

    def _without(self, *ids: str) -> dict[str, str]:
        return {id: keys for id, keys in self.shell.keymap.items() if id not in ids}

    def _next_bell(self) -> None:
        names = list(BELLS)
        self.shell.remember(bell=names[(names.index(self.shell.preferences.bell) + 1) % len(names)])
        self.shell.ring("end")

    def _switch_keyboard(self) -> None:
        self._change_keys(self._without(*AZERTY) if self._is_azerty else self.shell.keymap | AZERTY)

    def _change_keys(self, keymap: dict[str, str]) -> None:
        self._refresh(self.shell.change_keys(keymap))

    def _refresh(self, refusal: str | None = None) -> None:
        self._refusal.update(refusal or "")
        self._refusal.display = bool(refusal)
        self._list.reload(self._list.item)

    def _ask_for_key(self, id: str, kept: list[str]) -> None:
        def accept(new: str) -> str | None:
            ignores_caps_lock = any(key.isupper() for key in keys_of(id, {})[1:])
            capital = [new.upper()] if ignores_caps_lock and len(new) == 1 else []
            keys = ",".join(dict.fromkeys([*kept, new, *capital]))
            changed = {} if keys == DECLARED[id].key else {id: keys}
            return self.shell.change_keys(self._without(id) | changed)

        self.app.push_screen(KeyPrompt(DECLARED[id].tooltip, accept), lambda _: self._refresh())

    def on_option_list_option_highlighted(self) -> None:
        self._refusal.display = False

    def on_option_list_option_selected(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        if isinstance(item := self._list.item, Setting):
            item.change()
            self._list.reload(item)
        elif item:
            self._ask_for_key(item, [])

    def action_add_key(self) -> None:
        if isinstance(id := self._list.item, str):
            self._ask_for_key(id, keys_of(id, self.shell.keymap))

    def action_reset_key(self) -> None:
        if isinstance(id := self._list.item, str):
            self._change_keys(self._without(id))
