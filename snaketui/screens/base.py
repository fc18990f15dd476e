"""What all full screens share: the two bars, help, and a typed way to the app."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, cast

from textual.app import ComposeResult
from textual.events import ScreenResume
from textual.screen import Screen

from snaketui.widgets.bars import Hint, KeyBar, TopBar

if TYPE_CHECKING:
    from snaketui.app import SnakeApp


class FullScreen(Screen[None]):
    BLANK = True  # its widgets cover it, so it need not be drawn
    TAB: ClassVar[str]  # the tab that it lights
    KEYS: ClassVar[Mapping[str, Sequence[Hint]]]  # by heading, for `?`
    HINTS: ClassVar[Sequence[Hint]] = ()  # for the key bar, most useful first

    def __init__(self) -> None:
        super().__init__()
        self._styled_for = self.app.theme
        self.top_bar = TopBar(self.TAB)
        self.key_bar = KeyBar(self.HINTS)

    @property
    def shell(self) -> "SnakeApp":
        return cast("SnakeApp", self.app)

    @property
    def at_stake(self) -> bool:
        """Whether quitting would end a person's game here."""
        return False

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield from self.compose_body()
        yield self.key_bar

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def on_screen_resume(self, event: ScreenResume) -> None:
        # Restyling every widget is most of the time to change screens, and only a theme needs it.
        event.refresh_styles = self._styled_for != self.app.theme
        self._styled_for = self.app.theme
        self.top_bar.show_training(self.shell.training_status())
