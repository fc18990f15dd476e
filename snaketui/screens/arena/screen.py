"""Chooses players and a board, runs the tournament, and leads to a worst game or a race."""

from functools import partial

from textual.app import ComposeResult
from textual.events import ScreenResume

from players.arena.contest import MAX_GAMES, seed_range
from players.game.setup import Setup
from players.learned.storage import SHIPPED
from players.roster.built_in import BUILT_IN
from players.roster.contender import Contender
from players.roster.lookup import find_player
from players.system.errors import InputError
from players.system.home import saves_folder, user_folders
from players.system.values import read_count
from snaketui.keys import key, section
from snaketui.library.catalogue import Entry, entries_in
from snaketui.runtime.metronome import Metronome
from snaketui.runtime.tournament import Standing, Tournament
from snaketui.screens.arena.race import RaceDialog, RaceScreen
from snaketui.screens.arena.table import Spread, Standings
from snaketui.screens.base import FullScreen
from snaketui.screens.board_dialog import BoardChoice, BoardDialog
from snaketui.screens.dialogs import Ask
from snaketui.widgets.form import Field
from snaketui.wording import counted

_UPDATE_SECONDS = 0.15
_MOVES_BEFORE_THE_END = 12
_MOST_GAMES = MAX_GAMES // 10  # the live figures are worked out afresh several times a second


class ArenaScreen(FullScreen):
    TAB = "arena"
    AUTO_FOCUS = "Standings"
    DEFAULT_CSS = "ArenaScreen > Spread { height: 1fr; padding: 0 1; }"
    BINDINGS = section(
        "Arena",
        key(
            "arena.play",
            "space",
            "start_or_cancel",
            "Play the ticked players on the same seeds, or cancel",
            "play",
        ),
        key("arena.tick", "x", "tick", "Tick this player", "tick"),
        key("arena.tick_all", "a", "tick_all", "Tick all players, or none", "all"),
        key(
            "arena.board",
            "c",
            "change_board",
            "Change the board, first seed and number of games",
            "board",
        ),
        key(
            "arena.add",
            "o",
            "add_path",
            "Add a save, or your own player's .py, by its path",
            "add a file",
        ),
        key("arena.watch", "b", "watch", "Watch this player", "watch"),
        key(
            "arena.race", "r", "race", "Race two players side by side, or race one yourself", "race"
        ),
        key("arena.back", "escape", "back", "Cancel, or go back to the game"),
    )

    def __init__(self) -> None:
        super().__init__()
        self._table, self._spread = Standings(), Spread("Scores")
        self._standings = {
            name: Standing(name, partial(Contender.built_in, name)) for name in BUILT_IN
        }
        self._setup, self._first_seed, self._games = Setup(), 0, 1000
        self._listed: dict[str, Entry] = {}
        self._tournament: Tournament | None = None
        self._metronome = Metronome(self._beat, self)

    def compose_body(self) -> ComposeResult:
        yield from (self._table, self._spread)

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
            self._standings.setdefault(name, Standing(name, entry.contender, chosen=entry.shipped))
        self._table.show(list(self._standings.values()))
        self.on_resize()
        self._metronome.start()

    def on_resize(self) -> None:
        """The table takes the rows that it can use, with gaps if there is room for them."""
        rows, room = len(self._standings), self.size.height * 2 // 3
        self._table.styles.height = 2 * rows + 2 if 2 * rows + 2 <= room else min(rows + 1, room)

    def on_row_list_moved(self) -> None:
        self._spread.standing = self._table.current
        self._spread.redraw()

    def on_row_list_chosen(self, event: Standings.Chosen) -> None:
        if summary := event.row.summary:
            self._watch(event.row, summary.worst_seed, _MOVES_BEFORE_THE_END)
        else:
            self.action_tick()

    def _beat(self) -> float | None:
        playing = self._playing
        self._table.redraw()
        self._spread.redraw()
        games = counted(self._games, "game")
        self.top_bar.show_context(f"{self._setup} · {games} from seed {self._first_seed}")
        play = "arena.play", "cancel" if playing else "play"
        self.show_keys(
            play,
            "arena.tick",
            "arena.race",
            "arena.board",
            "arena.tick_all",
            "arena.watch",
            "arena.add",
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
            self.shell.tell("Tick at least one player, with x.")
        else:
            self._forget_results()
            self._tournament = Tournament(
                chosen, self._setup, seed_range(self._first_seed, self._games)
            )
        self._metronome.start()

    def action_tick(self) -> None:
        if standing := self._table.current:
            standing.chosen = not standing.chosen
            self._table.redraw()

    def action_tick_all(self) -> None:
        chosen = not any(standing.chosen for standing in self._standings.values())
        for standing in self._standings.values():
            standing.chosen = chosen
        self._table.redraw()

    def action_change_board(self) -> None:
        def accept(choice: BoardChoice | None) -> None:
            if choice:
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
            contender = find_player(typed, user_folders())
            name = typed if contender.name in self._standings else contender.name
            self._standings.setdefault(name, Standing(name, lambda: contender)).chosen = True
            self._table.show(list(self._standings.values()), list(self._standings).index(name))

        self.app.push_screen(Ask("Add a save or your own player", "", accept))

    def action_watch(self) -> None:
        if self._table.current:
            self._watch(self._table.current, self._first_seed)

    def action_race(self) -> None:
        def accept(names: tuple[str | None, str] | None) -> None:
            if names is None:
                return
            try:
                racers = [self._standings[name].find() if name else None for name in names]
                for racer in filter(None, racers):
                    racer.check(self._setup)
            except InputError as error:
                self.shell.complain(str(error))
            else:
                self.app.push_screen(RaceScreen(racers, self._setup, self._first_seed))

        if self._table.current:
            self.app.push_screen(
                RaceDialog(list(self._standings), self._table.current.name), accept
            )

    def action_back(self) -> None:
        if self._playing:
            self.action_start_or_cancel()
        else:
            self.shell.action_show("game")
