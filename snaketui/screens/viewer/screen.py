"""The screen that shows one saved network or table."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Label

from players.learned.save import Save
from players.networks.description import Brain, Table
from players.playback.timeline import Timeline
from players.roster.contender import Contender
from snaketui.keys import key, section
from snaketui.screens.base import FullScreen
from snaketui.screens.viewer.game_stepper import GameStepper
from snaketui.screens.viewer.network_pane import NetworkPane
from snaketui.screens.viewer.pane import Pane
from snaketui.screens.viewer.table_pane import TablePane
from snaketui.widgets.inputs import glossary
from snaketui.wording import printable

_LONGEST_SEARCH = 100
_TERMS = [
    ("edge, weight", "An edge carries one node's value to another, multiplied by its weight."),
    ("bias", "A number that a node adds to its sum. It may differ by move: left/ahead/right."),
    ("activation", "The function that turns a node's sum into its value, such as tanh or relu."),
    ("h5", "A hidden node, or unit: one between the inputs and the outputs."),
    ("rating", "The output of a network that rates one move at a time. The highest is played."),
    ("decides", "The share of moves in real games that change when this part is switched off."),
    ("disabled", "An edge that evolution has switched off, and may switch on again."),
    ("unused gene", "A node or edge that leads to no output."),
    ("innovation id", "The number that NEAT gave an edge when it first appeared."),
    ("fitness", "What evolution ranks networks by: their score, and extra for quick wins."),
]


class ViewerScreen(FullScreen):
    TAB = "saves"
    AUTO_FOCUS = ""
    KEY_SCOPE = "viewer"
    DEFAULT_CSS = """
    ViewerScreen { layers: body search; }
    ViewerScreen #search {
        display: none; layer: search; dock: bottom; offset-y: -1; height: 1; background: $panel;
    }
    ViewerScreen #search Input { width: 1fr; background: $panel; }
    ViewerScreen #search Label { padding: 0 1; color: $accent; }
    """
    BINDINGS = section(
        "Viewer",
        key("viewer.watch", "b", "watch", "Watch it play", "watch"),
        key("viewer.earlier", "comma", "step(-1)", "Earlier champion or move", "step"),
        key("viewer.later", "full_stop", "step(1)", "Later champion or move", "step"),
        key("viewer.far_back", "less_than_sign", "step(-25)", "Step 25 back", "by 25"),
        key("viewer.far_on", "greater_than_sign", "step(25)", "Step 25 on", "by 25"),
        key("viewer.search", "slash", "search", "Search", "search"),
        key("viewer.back", "escape", "back", "Go back", "back"),
    )

    def __init__(
        self, name: str, brain: Brain, save: Save | None, timeline: Timeline | None = None
    ) -> None:
        """`timeline` is a paused game of this champion's, to look into move by move."""
        super().__init__()
        game = GameStepper(timeline) if timeline else None
        self._save_name = name
        self.pane: Pane
        if isinstance(brain, Table):
            self.pane, example = TablePane(brain, save, game), "such as: danger ahead, fruit up"
        else:
            self.pane, example = (
                NetworkPane(brain, save, game),
                "a name, a function, or #innovation id",
            )
        self._field = Input(placeholder=example, compact=True, max_length=_LONGEST_SEARCH)
        self._matches = Label()
        self._search_bar = Horizontal(Label("/"), self._field, self._matches, id="search")

    def glossaries(self) -> dict[str, list[tuple[str, str]]]:
        save = self.pane.save
        words = {"Words on this screen": _TERMS} if isinstance(self.pane, NetworkPane) else {}
        return words | (
            {"Its inputs": terms} if save and (terms := glossary(save.sense_set)) else {}
        )

    def compose_body(self) -> ComposeResult:
        yield self.pane
        yield self._search_bar

    def on_mount(self) -> None:
        self.top_bar.show_context(printable(self._save_name))
        self.pane.step(0)
        self.pane.focus_main()

    def on_descendant_focus(self) -> None:
        self.on_pane_changed()

    def on_pane_changed(self) -> None:
        typing = [("viewer.back", "cancel")]
        self.show_keys(*(typing if self._field.has_focus else self.pane.hints()))

    def action_step(self, by: int) -> None:
        self.pane.step(by)

    def action_search(self) -> None:
        self._search_bar.display = True
        self._field.focus()

    def on_input_changed(self) -> None:
        text = self._field.value
        count = self.pane.search(text)
        self._matches.update(f"{count:,} found" if text.strip() else "")

    def on_input_submitted(self) -> None:
        self._search_bar.display = bool(self._field.value)
        self.pane.focus_main()

    def action_back(self) -> None:
        if not self._field.has_focus and self.pane.back():
            return
        if self._search_bar.display:
            self._field.clear()
            self.on_input_submitted()
        else:
            self.app.pop_screen()

    def action_watch(self) -> None:
        pane = self.pane
        if pane.game:
            self.app.pop_screen()
            return
        if pane.save is None:
            self.shell.complain(
                "This network does not say what its inputs mean. To play, it needs: snaketui import"
            )
            return
        name = f"{self._save_name} ({pane.variant})" if pane.variant else self._save_name
        self.shell.put_on(Contender.champion(name, pane.save))
