"""Chooses players and a board, runs the tournament, and leads to a worst game or a race."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.events import ScreenResume

from players.arena.contest import MAX_GAMES, seed_range
from players.game.setup import MAX_SEED, Setup
from players.learned.storage import SHIPPED
from players.roster.built_in import BUILT_IN
from players.roster.contender import Contender
from players.roster.lookup import contender_at, find_file
from players.system.errors import InputError
from players.system.home import saves_folder, user_folders
from players.system.values import read_count
from snaketui.exports.tables import result_row
from snaketui.keys import key, section
from snaketui.library.catalogue import Entry, entries_in
from snaketui.runtime.metronome import Metronome
from snaketui.runtime.tournament import Standing, Tournament
from snaketui.screens.arena.table import Histogram, Standings
from snaketui.screens.base import FullScreen
from snaketui.screens.board_dialog import BoardChoice, BoardDialog
from snaketui.screens.dialogs import Ask
from snaketui.screens.exporting import export_results
from snaketui.screens.race.dialog import RaceDialog
from snaketui.screens.race.screen import RaceScreen
from snaketui.widgets.form import Field
from snaketui.widgets.item_list import ListHeader
from snaketui.wording import counted

_UPDATE_SECONDS = 0.15
_MOVES_BEFORE_THE_END = 12
_MOST_GAMES = MAX_GAMES // 10  # the live figures are worked out afresh several times a second


class ArenaScreen(FullScreen):
    TAB = "arena"
    AUTO_FOCUS = "Standings"
    DEFAULT_CSS = "ArenaScreen > Histogram { height: 1fr; padding: 0 1; }"
    BINDINGS = section(
        "Arena",
        key("arena.play", "space", "start_or_cancel", "Play those ticked, or cancel", "play"),
        key("arena.tick", "x", "tick", "Tick this player", "tick"),
        key("arena.tick_all", "a", "tick_all", "Tick all players, or none", "all"),
        key("arena.board", "c", "change_board", "Change the board, seeds or games", "board"),
        key("arena.add", "o", "add_path", "Add a save or a .py by its path", "add a file"),
        key("arena.worst", "enter", "worst_game", "See this player's worst game", "worst game"),
        key("arena.watch", "b", "watch", "Watch this player", "watch"),
        key("arena.race", "r", "race", "Race two players, or race one yourself", "race"),
        key("arena.export", "e", "export", "Export the results as CSV", "export"),
        key("arena.back", "escape", "back", "Cancel, or go back to the game"),
    )

    def __init__(self) -> None:
        super().__init__()
        self._standings = {
            name: Standing(name, partial(Contender.built_in, name)) for name in BUILT_IN
        }
        self._table, self._histogram = Standings(self._standings), Histogram("Scores")
        self._setup = self.shell.named_board or Setup()
        self._games = 1000
        self._first_seed = min(self.shell.named_seed or 0, MAX_SEED + 1 - self._games)
        self._listed: dict[str, Entry] = {}
        self._tournament: Tournament | None = None
        self._metronome = Metronome(self._beat, self)

    def compose_body(self) -> ComposeResult:
        yield from (ListHeader(self._table), self._table, self._histogram)

    @property
    def _playing(self) -> bool:
        return bool(self._tournament and self._tournament.running)

    def on_screen_resume(self, event: ScreenResume) -> None:
        entries = {e.name: e for e in (*entries_in(SHIPPED), *entries_in(saves_folder()))}
        for name, listed in self._listed.items():
            if entries.get(name) != listed:  # deleted, renamed or trained further
                self._standings.pop(name, None)
        self._listed = entries
        for name, entry in entries.items():
            self._standings.setdefault(name, self._standing_at(entry.path, name, entry.shipped))
        self._fit_table()
        self._metronome.start()

    def _standing_at(self, path: Path, name: str, chosen: bool) -> Standing:
        """The file is read each time that it plays, as it may have changed."""
        return Standing(
            name, lambda: self.shell.with_agreed_senses(contender_at(path)), chosen, path
        )

    def _add_file(self, typed: str) -> Standing:
        """A file has one row, however its path is typed, and two files never share one."""
        path = find_file(typed, user_folders())
        names = contender_at(path).name, typed, str(path.absolute())
        for standing in self._standings.values():
            if standing.path and standing.path.resolve() == path.resolve():
                return standing
        name = next((each for each in names if each not in self._standings), names[-1])
        self._standings[name] = self._standing_at(path, name, chosen=True)
        return self._standings[name]

    def _ask_for_senses(self, standing: Standing) -> None:
        """A champion that was trained on the user's own senses plays once they allow that code."""
        with suppress(InputError):  # a damaged file says why when its turn comes
            if (contender := standing.find()).save and contender.lacks_senses:
                self.shell.ask_to_run([contender.save.senses], self._show_standings)

    def on_resize(self) -> None:
        self._fit_table()

    def _fit_table(self) -> None:
        """The table takes the rows that it can use, with gaps if there is room for them."""
        rows, room = len(self._standings), self.size.height * 2 // 3
        self._table.spaced = spaced = 2 * rows + 2 <= room
        self._table.styles.height = 2 * rows + 1 if spaced else min(rows, room)
        self._show_standings()

    def _show_standings(self, cursor_on: Standing | None = None) -> None:
        standings = list(self._standings.values())
        cursor_on = cursor_on or self._table.item
        self._table.reload(cursor_on if cursor_on in standings else standings[0])
        self.on_option_list_option_highlighted()

    def on_option_list_option_highlighted(self) -> None:
        self._histogram.standing = self._table.item
        self._histogram.redraw()

    def on_option_list_option_selected(self) -> None:
        self.action_worst_game()

    def action_worst_game(self) -> None:
        standing = self._table.item
        if standing and standing.summary:
            self._watch(standing, standing.summary.worst_seed, _MOVES_BEFORE_THE_END)
        else:
            self.action_tick()

    def _beat(self) -> float | None:
        playing = self._playing
        self._show_standings()
        games = counted(self._games, "game")
        self.top_bar.show_context(f"{self._setup} · {games} from seed {self._first_seed}")
        play = "arena.play", "cancel" if playing else "play"
        self.show_keys(
            play,
            "arena.tick",
            "arena.worst",
            "arena.race",
            "arena.board",
            "arena.tick_all",
            "arena.watch",
            "arena.add",
            "arena.export",
        )
        return _UPDATE_SECONDS if playing and self.is_current else None

    def _watch(self, standing: Standing, seed: int, moves_before_end: int | None = None) -> None:
        try:
            self.shell.put_on(standing.find(), self._setup, seed, moves_before_end)
        except InputError as error:
            self.shell.complain(str(error))

    def _forget_results(self) -> None:
        if self._tournament:
            self._tournament.cancel()
        for standing in self._standings.values():
            standing.summary, standing.note = None, ""

    def action_start_or_cancel(self) -> None:
        chosen = [standing for standing in self._standings.values() if standing.chosen]
        if self._tournament and self._playing:
            self._tournament.cancel()
        elif not chosen:
            self.shell.tell(f"Tick at least one player, with {self.shell.key_name('arena.tick')}.")
        else:
            self._forget_results()
            self._tournament = Tournament(
                chosen, self._setup, seed_range(self._first_seed, self._games)
            )
        self._metronome.start()

    def action_tick(self) -> None:
        if standing := self._table.item:
            standing.chosen = not standing.chosen
            self._show_standings()
            if standing.chosen:
                self._ask_for_senses(standing)

    def action_tick_all(self) -> None:
        chosen = not any(standing.chosen for standing in self._standings.values())
        for standing in self._standings.values():
            standing.chosen = chosen
        self._show_standings()

    def action_change_board(self) -> None:
        def accept(choice: BoardChoice | None) -> None:
            if choice is None or choice == (self._setup, self._first_seed, {"games": self._games}):
                return
            try:
                seed_range(choice.seed, choice.more["games"])
            except InputError as error:
                self.shell.complain(str(error))
                return
            self._setup, self._first_seed = choice.setup, choice.seed
            self._games = choice.more["games"]
            self._forget_results()

        games = (
            Field("games", str(self._games), "for each player"),
            partial(read_count, most=_MOST_GAMES),
        )
        self.app.push_screen(BoardDialog(self._setup, self._first_seed, [games]), accept)

    def action_add_path(self) -> None:
        def accept(typed: str) -> None:
            standing = self._standings[typed] if typed in BUILT_IN else self._add_file(typed)
            standing.chosen = True
            self._fit_table()
            self._show_standings(standing)
            self.call_later(self._ask_for_senses, standing)  # once this dialog has gone

        self.app.push_screen(Ask("Add a save or your own player", "", accept))

    def action_watch(self) -> None:
        if self._table.item:
            self._watch(self._table.item, self._first_seed)

    def action_race(self) -> None:
        def accept(racers: list[Contender | None] | None) -> None:
            if racers:
                self.app.push_screen(RaceScreen(racers, self._setup, self._first_seed, self.TAB))

        if self._table.item:
            players = {name: standing.find for name, standing in self._standings.items()}
            self.app.push_screen(RaceDialog(players, self._table.item.name, self._setup), accept)

    def action_export(self) -> None:
        rows = [
            result_row(each.name, self._setup, each.summary)
            | {"seconds": each.summary.moves / each.moves_a_second, "caveat": each.caveat or None}
            for each in self._standings.values()
            if each.summary
        ]
        export_results(self.shell, rows)

    def action_back(self) -> None:
        if self._playing:
            self.action_start_or_cancel()
        else:
            self.shell.action_show("game")
