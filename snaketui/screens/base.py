"""What all full screens share: the tabs above, the footer below, and a typed way to the app."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, TypeAlias

from rich.cells import cell_len
from textual import getters
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.events import ScreenResume
from textual.screen import Screen

from snaketui.keys import DECLARED, ids_like, ids_of, spelled
from snaketui.shell import Shell
from snaketui.widgets.bars import KeyFooter, TopBar

FooterHint: TypeAlias = str | tuple[str, str]  # a key's id, perhaps with another label for now

_ALWAYS = ("app.help", "app.palette", "app.quit")


class FullScreen(Screen[None]):
    DEFAULT_CSS = "FullScreen Toast { max-width: 70%; }"
    BLANK = True  # its widgets cover it, so it need not be drawn
    TAB: ClassVar[str]  # the tab that it lights
    KEY_SCOPE: ClassVar[str] = ""  # what the ids of its keys start with, if not `TAB`
    FOOTER: ClassVar[Sequence[FooterHint]] = ()  # until `show_keys` is called

    shell = getters.app(Shell)

    def __init__(self, tab: str = "") -> None:
        super().__init__()
        self.top_bar = TopBar(tab or self.TAB)
        self._footer_hints = self.FOOTER

    @property
    def at_stake(self) -> bool:
        """Whether quitting would end a person's game here."""
        return False

    def hold(self) -> None:
        """Pause a person's game, as they cannot attend to it."""

    def key_ids(self) -> list[str]:
        """For the help."""
        return ids_of(self.KEY_SCOPE or self.TAB)

    def glossaries(self) -> dict[str, list[tuple[str, str]]]:
        """For the help: by heading, words on the screen and what they mean."""
        return {}

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield from self.compose_body()
        yield KeyFooter(show_command_palette=False)

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def on_screen_resume(self, event: ScreenResume) -> None:
        self.top_bar.show_training(self.shell.training_status())
        self.top_bar.redraw()  # its keys may have changed
        self.refresh_bindings()

    def on_resize(self) -> None:
        self.refresh_bindings()

    def show_keys(self, *hints: FooterHint) -> None:
        """Offer these in the footer, most useful first. One id of a group stands for all of it."""
        if hints != self._footer_hints:
            self._footer_hints = hints
            self.refresh_bindings()

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """Marks for the footer the hints that work now and fit whole, and then help and quit."""
        active = super().active_bindings
        by_id = {each.binding.id: each for each in reversed(active.values())}
        always = [entry for hint in _ALWAYS for entry in _entries(hint, by_id)]
        room = self.app.size.width + 1 - sum(self._width([each]) for each in always)
        offered: list[ActiveBinding] = []
        for hint in self._footer_hints:
            entries = _entries(hint, by_id)
            if entries and self._width(entries) <= room:
                offered += entries
                room -= self._width(entries)
        shown = {each.binding.key: each for each in (*offered, *always)}
        return shown | {
            key: each._replace(binding=replace(each.binding, show=False))
            for key, each in active.items()
            if key not in shown
        }

    def _width(self, entries: list[ActiveBinding]) -> int:
        first = entries[0].binding
        gap = "" if first.group and first.group.compact else " "
        keys = gap.join(self.app.get_key_display(each.binding) for each in entries)
        return cell_len(f"{keys} {first.description}  ")


def _entries(hint: FooterHint, by_id: dict[str | None, ActiveBinding]) -> list[ActiveBinding]:
    id, label = (hint, DECLARED[hint].description) if isinstance(hint, str) else hint
    ids = [id] if label != DECLARED[id].description else ids_like(id)
    found = [by_id[each] for each in ids if each in by_id]
    compact = len(found) > 2 and all(len(spelled(each.binding.key)) == 1 for each in found)
    group = Binding.Group(label, compact)
    return [
        each._replace(binding=replace(each.binding, description=label, show=True, group=group))
        for each in found
    ]
