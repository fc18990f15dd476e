"""The app: four screens, the user's preferences, and the one training run."""

import gc
import os
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual import events
from textual.command import CommandPalette
from textual.screen import Screen
from textual.theme import Theme

from players.custom.own_code import names_code
from players.game.replay import Replay
from players.game.setup import Setup
from players.roster.contender import Contender
from snaketui.commands import ActionCommands, PlayerCommands
from snaketui.keyboards import usual_key
from snaketui.keys import key, section
from snaketui.screens.base import FullScreen
from snaketui.screens.dialogs import Confirm
from snaketui.screens.game.screen import GameScreen
from snaketui.screens.help import Help
from snaketui.screens.settings import KeyPrompt, SettingsDialog
from snaketui.shell import TABS, Shell
from snaketui.themes import DARK, LIGHT, THEMES

if TYPE_CHECKING:
    from players.learned.save import Save

_OBJECTS_BETWEEN_COLLECTIONS = 2000  # far fewer than a command allows, so that each is brief


def _screen_for(tab: str) -> Screen[None]:
    """Each tab's code is imported when it is first shown, to keep start-up short."""
    screen: Screen[None] = getattr(
        import_module(f"snaketui.screens.{tab}.screen"), f"{tab.title()}Screen"
    )()
    return screen


def _start_collecting() -> None:
    """What start-up made lives for good. Scanning it for garbage would cost a frame each time."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


class SnakeApp(Shell, inherit_bindings=False):
    TITLE = "snaketui"
    DEFAULT_MODE = "game"
    ALLOW_SELECT = False
    COMMANDS = {ActionCommands, PlayerCommands}
    BINDINGS = section(
        "Everywhere",
        *(
            key(f"app.{tab}", str(number), f"show('{tab}')", f"Go to {tab}", "screens")
            for number, tab in enumerate(TABS, 1)
        ),
        key(
            "app.palette",
            "ctrl+p",
            "command_palette",
            "Find an action, player or save",
            "find",
            priority=True,
        ),
        key("app.theme", "ctrl+t", "switch_theme", "Light or dark theme", priority=True),
        key("app.settings", "ctrl+k", "settings", "Change keys and settings", "keys"),
        key("app.help", "question_mark", "help", "Help: the keys of this screen", "help"),
        key("app.suspend", "ctrl+z", "suspend_process", "Pause and suspend", priority=True),
        key("app.quit", "q,Q", "ask_to_quit", "Quit", "quit"),
        key("app.quit_now", "ctrl+c,ctrl+q", "quit", "Quit without asking", priority=True),
    )

    def __init__(
        self, opening: Callable[["SnakeApp"], None] = lambda app: app.put_on(None)
    ) -> None:
        """`opening` puts on the first thing to see."""
        super().__init__()
        self._opening = opening
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        self.theme = self.preferences.theme if self.preferences.theme in THEMES else DARK.name
        if refusal := self.change_keys(self.preferences.keys):
            self.complain(f"The keys in your settings are not used. {refusal}")
        self._quit_warning: object = None
        self._tabs: dict[str, Any] = {}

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

    def on_mount(self) -> None:
        complaints, self._held_complaints = self._held_complaints or [], None
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        self._opening(self)
        for complaint in complaints:
            self.complain(complaint)
        self.call_after_refresh(_start_collecting)

    def put_on(
        self,
        subject: Contender | Replay | None,
        setup: Setup | None = None,
        seed: int | None = None,
        moves_before_end: int | None = None,
    ) -> None:
        def go() -> None:
            self.action_show("game")
            self.game.pop_until_active()
            if sender == "game":
                self.named_board = setup or self.named_board
                self.named_seed = self.named_seed if seed is None else seed
            else:
                self.came_from = sender
                home = subject.home if isinstance(subject, Contender) else None
                self.game.director.senders_board = setup or home
            self.game.start(subject, seed, moves_before_end)

        sender = self.current_mode
        if isinstance(subject, Contender):
            subject = self.with_agreed_senses(subject)
        if isinstance(subject, Contender) and subject.save and subject.lacks_senses:
            again = partial(self.put_on, subject, setup, seed, moves_before_end)
            self.ask_to_run([subject.save.senses], again)
        elif self._is_at_stake("game"):
            self.confirm_ending_game(go)
        else:
            go()

    def confirm(self, title: str, question: str, then: Callable[[], object]) -> object:
        def answered(yes: bool | None) -> None:
            if yes:
                self.call_later(then)  # once the dialog has gone

        self.clear_notifications()  # they would cover it
        dialog = Confirm(title, question)
        self.push_screen(dialog, answered)
        return dialog

    def ask_to_run(self, sources: Iterable[str], then: Callable[[], object]) -> None:
        files = list(dict.fromkeys(sources))

        def agreed() -> None:
            self.agreed_files.update({each: Path(each) for each in files})
            then()

        if missing := [each for each in files if not (names_code(each) and os.path.isfile(each))]:  # noqa: PTH113 (Path's raises for a long name)
            self.complain(
                f"This was trained with {missing[0]}, which is not here. To name a file in its "
                "place, give --senses, --reward or --fitness to watch or to train --resume."
            )
        elif all(self.agreed_files.get(each) == Path(each) for each in files):
            then()
        else:
            listed = "\n".join(files)
            warning = "Python can do anything on your computer. Run it only if you trust it."
            self.confirm("Run this code?", f"This save needs:\n\n{listed}\n\n{warning}", agreed)

    def _is_at_stake(self, tab: str) -> bool:
        try:
            screens = self.get_screen_stack(tab)
        except KeyError:  # it has not been shown
            return False
        return any(isinstance(screen, FullScreen) and screen.at_stake for screen in screens)

    def _hold(self) -> None:
        if isinstance(self.screen, FullScreen):
            self.screen.hold()

    def on_app_blur(self) -> None:
        self._hold()

    def on_key(self, event: events.Key) -> None:
        if (usual := usual_key(event.key)) != event.key:
            self.simulate_key(usual)

    def resume_training(self, path: Path, save: "Save") -> None:
        def go() -> None:
            if self.tab("train").resume(path, save):
                self.action_show("train")

        self.ask_to_run(save.own_sources.values(), go)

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
        self.came_from = self.game.director.senders_board = None
        self.switch_mode(tab)

    def action_help(self) -> None:
        if isinstance(self.screen, FullScreen):
            self.push_screen(Help(self.screen.key_ids(), self.screen.glossaries()))

    def action_settings(self) -> None:
        for tab in (*TABS, "viewer"):  # a screen's keys are declared when it is imported
            import_module(f"snaketui.screens.{tab}.screen")
        self.push_screen(SettingsDialog())

    def action_suspend_process(self) -> None:
        self._hold()
        super().action_suspend_process()

    def action_command_palette(self) -> None:
        self.push_screen(CommandPalette(placeholder="Find an action, player or save…"))

    def action_switch_theme(self) -> None:
        """To the theme's own counterpart if it has one, and else to ours."""
        now, wanted = ("dark", "light") if self.current_theme.dark else ("light", "dark")
        counterpart = self.theme.replace(now, wanted)
        self.theme = counterpart if counterpart != self.theme else wanted

    def _remember_theme(self, theme: Theme) -> None:
        if theme.name != self.preferences.theme:
            self.remember(theme=theme.name)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "command_palette":  # a dialog must be answered before it can lead elsewhere
            return isinstance(self.screen, FullScreen)
        return action == "quit" or not isinstance(self.screen, KeyPrompt)

    def open_file(self, path: Path) -> None:
        self.action_show("saves")
        self.call_after_refresh(self.tab("saves").open_path, path)

    def action_ask_to_quit(self) -> None:
        training = self.training
        if training and training.active and not training.save_failing:
            self.confirm("Quit", "Training is running. Save its checkpoint and quit?", self._quit)
        elif any(map(self._is_at_stake, TABS)):
            self.confirm("Quit", "Your game is still on. Quit?", self._quit)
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
            self._quit_warning = self.confirm("Quit", question, partial(self.exit, return_code=1))
