"""The app: four screens, the user's preferences, and the one training run."""

import gc
import math
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.binding import Binding
from textual.screen import Screen

from players.game.replay import Replay
from players.game.setup import Setup
from players.roster.contender import Contender
from snaketui.library.preferences import Preferences
from snaketui.library.scores import Scores
from snaketui.library.store import Store
from snaketui.screens.base import FullScreen
from snaketui.screens.game.screen import GameScreen
from snaketui.themes import THEMES
from snaketui.widgets.bars import TABS
from snaketui.wording import printable

if TYPE_CHECKING:
    from players.learned.save import Save
    from snaketui.runtime.training import Training

_COMPLAINT_SECONDS = 10


def _screen_for(tab: str) -> Screen[None]:
    """Each tab's code is imported when it is first shown, to keep start-up short."""
    screen: Screen[None] = getattr(
        import_module(f"snaketui.screens.{tab}.screen"), f"{tab.title()}Screen"
    )()
    return screen


def _start_collecting() -> None:
    """What start-up made lives for good. Scanning it for garbage would cost a frame each time."""
    gc.freeze()
    gc.enable()


class SnakeApp(App[None]):
    TITLE = "snaketui"
    DEFAULT_MODE = "game"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = "Toast { max-width: 70%; }"
    BINDINGS = [
        *(Binding(str(number), f"show('{tab}')") for number, tab in enumerate(TABS, 1)),
        Binding("question_mark", "help"),
        Binding("q,Q", "ask_to_quit"),
        Binding("ctrl+c,ctrl+q", "quit", priority=True),
        Binding("ctrl+t", "switch_theme", priority=True),
    ]

    def __init__(
        self, opening: Callable[["SnakeApp"], None] = lambda app: app.put_on(None)
    ) -> None:
        """`opening` puts on the first thing to see."""
        super().__init__()
        self._opening = opening
        for theme in THEMES.values():
            self.register_theme(theme)
        self._held_complaints: list[str] | None = []  # while there is no screen for them
        self._complained_at: dict[str, float] = {}
        self._quit_warning: object = None
        self._preferences = Store("settings", Preferences, self.complain)
        self.scores = Store("scores", Scores, self.complain)
        self._start_in_theme(self.preferences.theme)
        self.training: Training | None = None
        self.came_from: str | None = None  # the tab that sent something to the game screen
        self._tabs: dict[str, Any] = {}

    @property
    def preferences(self) -> Preferences:
        return self._preferences.contents

    @property
    def game(self) -> GameScreen:
        screen: GameScreen = self.tab("game")
        return screen

    def tab(self, name: str) -> Any:
        if name not in self._tabs:
            self._tabs[name] = _screen_for(name)
            self.add_mode(name, partial(self._tabs.__getitem__, name))
        return self._tabs[name]

    def get_default_screen(self) -> Screen[None]:
        return self.game

    def delay_update(self, delay: float = 0.05) -> None:
        """Textual holds back the first frame of each screen, which here is ready at once."""

    def _start_in_theme(self, name: str) -> None:
        """Setting `theme` would parse all the styles again before the first frame."""
        self.set_reactive(App.theme, name)
        self.stylesheet.set_variables(self.get_css_variables())
        self.update_classes({"-dark-mode": name == "dark", "-light-mode": name != "dark"}, False)

    def on_mount(self) -> None:
        complaints, self._held_complaints = self._held_complaints or [], None
        self._opening(self)
        for complaint in complaints:
            self.complain(complaint)
        self.call_after_refresh(_start_collecting)

    def remember(self, **choices: Any) -> None:
        def change(preferences: Preferences) -> None:
            for name, value in choices.items():
                setattr(preferences, name, value)

        self._preferences.update(change)

    def tell(self, message: str) -> None:
        self.notify(printable(message, keep_lines=True), markup=False, timeout=4)

    def complain(self, message: str) -> None:
        if self._held_complaints is not None:
            self._held_complaints.append(message)
        elif time.monotonic() > self._complained_at.get(message, -math.inf) + _COMPLAINT_SECONDS:
            self._complained_at[message] = time.monotonic()
            text = printable(message, keep_lines=True)
            self.notify(text, severity="error", markup=False, timeout=_COMPLAINT_SECONDS)

    def put_on(
        self,
        subject: Contender | Replay | None,
        setup: Setup | None = None,
        seed: int | None = None,
        moves_before_end: int | None = None,
    ) -> None:
        """Go to the game screen with a player, a replay, or (for None) a person's game."""
        sender, director = self.current_mode, self.game.director
        self.action_show("game")
        if sender == "game":
            director.asked = setup
        else:
            self.came_from = sender
            director.lent = setup or (subject.home if isinstance(subject, Contender) else None)
        self.game.start(subject, seed, moves_before_end)

    def resume_training(self, path: Path, save: "Save") -> None:
        if self.tab("train").resume(path, save):
            self.action_show("train")

    def training_status(self) -> tuple[str, float] | None:
        return self.training.status if self.training else None

    def wind_up(self) -> list[str]:
        """Keep what would be lost. Returns what to say once the screen has gone."""
        self._held_complaints = parting = []
        self.game.director.count_game()
        for store in (self.scores, self._preferences):
            store.flush()
        if self.training and (farewell := self.training.close()):
            parting.append(farewell)
        return list(dict.fromkeys(parting))

    def action_show(self, tab: str) -> None:
        self.tab(tab)
        self.came_from = self.game.director.lent = None
        self.switch_mode(tab)

    def action_help(self) -> None:
        from snaketui.screens.dialogs import Help

        if isinstance(self.screen, FullScreen):
            self.push_screen(Help(self.screen.KEYS))

    def action_switch_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"
        self.remember(theme=self.theme)

    def action_ask_to_quit(self) -> None:
        training = self.training
        if training and training.active and not training.save_failing:
            self._ask("Training is running. Save its checkpoint and quit?", self._quit)
        elif any(getattr(each, "at_stake", False) for each in (self.screen, *self._tabs.values())):
            self._ask("Your game is still on. Quit?", self._quit)
        else:
            self._quit()

    async def action_quit(self) -> None:
        self._quit()

    def _quit(self) -> None:
        """A run that cannot be saved gets one warning, which a second Ctrl+C passes."""
        if not self.training or self.training.stop_and_wait():
            self.exit()
        elif self.screen is self._quit_warning:
            self.exit(return_code=1)
        else:
            question = "The training run cannot be saved, and quitting may lose it. Quit anyway?"
            self._quit_warning = self._ask(question, partial(self.exit, return_code=1))

    def _ask(self, question: str, then: Callable[[], None]) -> object:
        from snaketui.screens.dialogs import Confirm

        self.clear_notifications()  # they would cover it
        dialog = Confirm("Quit", question)
        self.push_screen(dialog, lambda sure: then() if sure else None)
        return dialog
