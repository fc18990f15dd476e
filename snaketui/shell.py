"""The app as its screens know it: preferences, scores, messages, and ways to the other screens."""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.binding import Binding

from players.game.replay import Replay
from players.game.setup import Setup
from players.roster.contender import Contender
from snaketui.keys import DECLARED, clash, keys_of, spelled
from snaketui.library.preferences import Preferences
from snaketui.library.scores import Scores
from snaketui.library.store import Store
from snaketui.themes import palette_for
from snaketui.wording import printable

if TYPE_CHECKING:  # a person's game starts sooner without the learners
    from players.learned.save import Save
    from snaketui.runtime.training import Training

TABS = ("game", "train", "saves", "arena")

_COMPLAINT_SECONDS = 10


class Shell(App[None]):
    """`SnakeApp` adds the screens, and the methods that lead from one to another."""

    CSS = """
    OptionList, VerticalScroll {
        scrollbar-size: 1 1;
        scrollbar-color: $faint; scrollbar-color-hover: $muted; scrollbar-color-active: $muted;
        scrollbar-background: $surface;
        scrollbar-background-hover: $surface; scrollbar-background-active: $surface;
    }
    OptionList {
        background-tint: transparent;
        & > .option-list--option-highlighted {
            color: $foreground; background: $idle-cursor; text-style: none;
        }
        &:focus > .option-list--option-highlighted { background: $cursor; }
    }
    CommandPalette {
        & > Vertical { width: 76; max-width: 100%; margin-top: 2; background: $surface; }
        & SearchIcon { display: none; }
        & #--input { border: round $primary; }
        & #--input.--list-visible { border-bottom: none; }
        & CommandInput { height: 2; padding: 0 2; border: none; }
        & CommandList { border: round $primary; border-top: none; background: $surface; }
        & CommandList { text-wrap: nowrap; text-overflow: ellipsis; }
        & CommandList > .option-list--option { text-style: none; }
        & CommandList > .option-list--option-highlighted { background: $cursor; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self._held_complaints: list[str] | None = []  # while there is no screen for them
        self._complained_at: dict[str, float] = {}
        self._preferences = Store("settings", Preferences, self.complain)
        self.scores = Store("scores", Scores, self.complain)
        # The Python files that the user has chosen to run, by the paths that saves give them.
        self.agreed_files: dict[str, Path] = {}
        self.training: Training | None = None
        self.came_from: str | None = None  # the tab that sent something to the game screen
        self.named_board: Setup | None = None  # for players, training and the arena, in this run
        self.named_seed: int | None = None  # on the command line
        self.keymap: dict[str, str] = {}  # the keys that were changed, by id

    @property
    def preferences(self) -> Preferences:
        return self._preferences.contents

    def remember(self, **choices: Any) -> None:
        def change(preferences: Preferences) -> None:
            for name, value in choices.items():
                setattr(preferences, name, value)

        self._preferences.update(change)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        """The drawing's colours, so that Textual's widgets match it in every theme."""
        palette = palette_for(self.theme)
        colours = {
            "key": palette.gold,
            "muted": palette.grey,
            "faint": palette.shadow,
            "cursor": palette.panel.blend(palette.green, 0.2),
            "idle-cursor": palette.panel,
        }
        return {name: colour.hex for name, colour in colours.items()}

    def key_name(self, id: str) -> str:
        """What to call a declared key in a message."""
        return spelled(keys_of(id, self.keymap)[0])

    def change_keys(self, keymap: dict[str, str]) -> str | None:
        """Use and remember these keys, or else return why not."""
        for id in DECLARED:
            if keymap.get(id) != self.keymap.get(id) and (refusal := clash(id, keymap)):
                return refusal
        self.keymap = keymap
        self.set_keymap(keymap)
        if keymap != self.preferences.keys:
            self.remember(keys=keymap)
        return None

    def ring(self, cue: str) -> None:
        """`cue` is a `Session`'s."""
        if cue and self.preferences.bell in (cue, "fruit"):
            self.bell()

    def get_key_display(self, binding: Binding) -> str:
        return spelled(binding.key).replace("Ctrl+", "^")

    def tell(self, message: str) -> None:
        self.notify(printable(message, keep_lines=True), markup=False, timeout=4)

    def complain(self, message: str) -> None:
        if self._held_complaints is not None:
            self._held_complaints.append(message)
        elif time.monotonic() > self._complained_at.get(message, -math.inf) + _COMPLAINT_SECONDS:
            self._complained_at[message] = time.monotonic()
            text = printable(message, keep_lines=True)
            self.notify(text, severity="error", markup=False, timeout=_COMPLAINT_SECONDS)

    def training_status(self) -> tuple[str, float] | None:
        return self.training.status if self.training else None

    def confirm_ending_game(self, then: Callable[[], object]) -> None:
        self.confirm("End this game", "Your game is still on. End it?", then)

    def confirm(self, title: str, question: str, then: Callable[[], object]) -> object:
        """Ask, and call `then` after a yes. Returns the dialog."""
        raise NotImplementedError

    def action_show(self, tab: str) -> None:
        raise NotImplementedError

    def put_on(
        self,
        subject: Contender | Replay | None,
        setup: Setup | None = None,
        seed: int | None = None,
        moves_before_end: int | None = None,
    ) -> None:
        """Go to the game screen with a player, a replay, or (for None) a person's game."""
        raise NotImplementedError

    def ask_to_run(self, sources: Iterable[str], then: Callable[[], object]) -> None:
        """Opening a save never runs code, so the files that it names are shown first."""
        raise NotImplementedError

    def with_agreed_senses(self, contender: Contender) -> Contender:
        """With its own senses, if the user has named their file or has had it run before."""
        if save := contender.save:
            if isinstance(contender.senses, Path):
                self.agreed_files[save.senses] = contender.senses
            elif contender.lacks_senses:
                return replace(contender, senses=self.agreed_files.get(save.senses))
        return contender

    def open_file(self, path: Path) -> None:
        """Look inside a save, or play back a replay."""
        raise NotImplementedError

    def resume_training(self, path: Path, save: "Save") -> None:
        raise NotImplementedError
