"""The line of tabs at the top of every screen, and the line of keys at the bottom."""

from typing import Any

from rich.cells import cell_len
from rich.segment import Segment
from textual import getters
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer

from snaketui.shell import TABS, Shell
from snaketui.widgets.drawing import bar, clickable, fitted, spread
from snaketui.widgets.panel import Line, Panel


class TopBar(Panel):
    DEFAULT_CSS = "TopBar { dock: top; height: 1; background: $surface; }"

    shell = getters.app(Shell)

    def __init__(self, tab: str) -> None:
        super().__init__()
        self._tab = tab
        self._context_text = ""
        self._training: tuple[str, float] | None = None

    def show_context(self, text: str) -> None:
        if text != self._context_text:
            self._context_text = text
            self.redraw()

    def show_training(self, training: tuple[str, float] | None) -> None:
        """A label and how far along the run is, if there is one."""
        if training != self._training:
            self._training = training
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        palette, left = self.palette, []
        lit = palette.badge(palette.green)
        for tab in TABS:
            key = Segment(
                f" {self.shell.key_name(f'app.{tab}')} ",
                lit if tab == self._tab else palette.accent,
            )
            name = Segment(tab.title().ljust(6), lit if tab == self._tab else palette.muted)
            left += clickable([key, name], f"app.{tab}")
        if self._training:
            label, fraction = self._training
            left += [Segment(f" {label} ", palette.info)]
            left += bar(fraction, 4 if width < 100 else 12, palette.info, palette.faint)
            left += [Segment(f" {fraction:.0%}", palette.info)]
        room = width - Segment.get_line_length(left) - 2
        context = self._context_text
        while cell_len(context) > room and " · " in context:
            context = context.rpartition(" · ")[0]
        context = fitted(context, room).rstrip()
        return [spread(left, [Segment(f"{context} ", palette.muted)], width)]


class KeyFooter(Footer):
    """Textual's footer, a little tighter, and rebuilt only when its keys have changed."""

    DEFAULT_CSS = """
    KeyFooter {
        background: $surface;
        & FooterKey { background: transparent; }
        & FooterKey:hover { background: $panel; }
        & FooterKey .footer-key--key { color: $key; }
        & FooterKey .footer-key--description, & FooterLabel { color: $muted; }
        & KeyGroup { margin-right: 0; }
        & KeyGroup.-compact { margin-right: 1; }
    }
    """

    BLANK = True  # behind its keys is only a colour, which is quicker to draw so
    _shown: list[Binding] | None = None

    def bindings_changed(self, screen: Screen[Any]) -> None:
        shown = [each.binding for each in screen.active_bindings.values() if each.binding.show]
        if shown != self._shown and self.app.app_focus:
            self._shown = shown
            super().bindings_changed(screen)
