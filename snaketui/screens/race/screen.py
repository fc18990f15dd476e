"""The two boards of a race, and its scoreboard."""

from collections.abc import Sequence
from functools import partial

from rich.segment import Segment
from textual.app import ComposeResult
from textual.containers import Container
from textual.events import ScreenResume
from textual.geometry import Size

from players.game.replay import PERSON
from players.game.setup import MAX_SEED, Setup
from players.playback.timeline import Timeline
from players.player import Player
from players.roster.contender import Contender
from players.system.errors import InputError
from snaketui.keys import DECLARED
from snaketui.runtime.background import BackgroundJobs
from snaketui.runtime.metronome import Metronome
from snaketui.runtime.race import Race, Verdict
from snaketui.runtime.session import Session
from snaketui.runtime.speeds import PLAY_SPEEDS, WATCH_SPEEDS, play_rate, shifted
from snaketui.screens.base import FooterHint
from snaketui.screens.playing import PLAYING_KEYS, PlayingScreen, status_of
from snaketui.widgets.board import BoardView
from snaketui.widgets.board_scales import ALL_SCALES, HALF, framed_size, largest_scale
from snaketui.widgets.drawing import bar, centred, fitted
from snaketui.widgets.panel import Line, Panel
from snaketui.wording import counted, printable

_BARS = 2  # rows for the tabs and the keys
_SCORE_ROWS = 3


class Scoreboard(Panel):
    """A bar for each side and the verdict, or the verdict alone if it has one row."""

    DEFAULT_CSS = "Scoreboard { height: 3; padding: 0 1; }"

    race: Race | None = None

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names

    def draw(self, width: int, height: int) -> list[Line]:
        if self.race is None:
            return []
        palette, lines = self.palette, []
        sides = zip(self._names, self.race.sessions, (palette.good, palette.info), strict=True)
        for name, session, style in sides:
            line = session.timeline
            score, top = int(line.game.score), line.setup.top_score
            figures = f" {score:>4}/{top} {counted(line.position, 'move'):>16}"
            track = bar(score / top, max(1, width - 14 - len(figures)), style, palette.faint)
            lines.append(
                [Segment(fitted(name, 14), style), *track, Segment(figures, palette.strong)]
            )
        result = Segment("More fruit wins; of equal scores, the one reached sooner", palette.muted)
        if verdict := self.race.verdict():
            colour = (
                palette.gold
                if verdict.winner is None
                else (palette.green, palette.blue)[verdict.winner]
            )
            result = Segment(f"  {self._words(verdict)}  ", palette.badge(colour))
        return [*lines, centred([result], width)][-height:]

    def _words(self, verdict: Verdict) -> str:
        if verdict.winner is None:
            return "A dead heat"
        name = self._names[verdict.winner]
        wins = "You win" if name == "You" else f"{name} wins"
        if verdict.fruit:
            return f"{wins} by {verdict.fruit} fruit"
        return f"{wins} by {counted(verdict.moves, 'move')}" if verdict.moves else wins


class RaceScreen(PlayingScreen):
    BINDINGS = PLAYING_KEYS
    BLANK = False
    DEFAULT_CSS = """
    RaceScreen { align-vertical: middle; }
    RaceScreen > Container { layout: horizontal; }
    RaceScreen > Container.stacked { layout: vertical; }
    RaceScreen BoardView { width: 1fr; }
    """

    def __init__(
        self, racers: Sequence[Contender | None], setup: Setup, seed: int, tab: str
    ) -> None:
        """`tab` is where the race was started from."""
        super().__init__(tab)
        self.race: Race | None = None
        self._racers, self._setup, self._seed = racers, setup, seed
        self._names = [printable(racer.name) if racer else "You" for racer in racers]
        self._players: list[Player | None] = []
        self._boards = BoardView(ALL_SCALES), BoardView(ALL_SCALES, rival=True)
        self._track, self._scoreboard = Container(*self._boards), Scoreboard(self._names)
        self._fits = True
        self._loader = BackgroundJobs(self)
        self._metronome = Metronome(self._beat, self)

    @property
    def at_stake(self) -> bool:
        return bool(self.race and self.race.sessions[0].at_stake)

    @property
    def steering(self) -> bool:
        return bool(self.race and self.race.steering)

    def key_ids(self) -> list[str]:
        return [id for id, binding in DECLARED.items() if binding in PLAYING_KEYS]

    def compose_body(self) -> ComposeResult:
        yield from (self._track, self._scoreboard)

    def hold(self) -> None:
        if self.race and self.at_stake:
            self.race.pause()
        self._carry_on()

    def on_mount(self) -> None:
        def load() -> list[Player | None]:
            return [racer.load() if racer else None for racer in self._racers]

        self._announce("Loading…")
        self.show_keys("game.back")
        compiling = partial(self._announce, "Compiling for this machine, this once…")
        self._loader.run(load, self._loaded, self._announce, compiling)

    def on_unmount(self) -> None:
        self._loader.drop()
        self._metronome.stop()
        self._close_players()

    def _close_players(self) -> None:
        for player in filter(None, self._players):
            player.close()

    def on_resize(self) -> None:
        """The boards go side by side or one above the other, whichever makes them larger."""

        def board_size(plan: tuple[int, bool]) -> Size:
            (score_rows, stacked), setup = plan, self._setup
            width, height = self.size.width, self.size.height - _BARS - score_rows
            room = Size(width, height // 2) if stacked else Size(width // 2, height)
            scale = largest_scale(setup.width, setup.height, room, ALL_SCALES)
            return framed_size(setup.width, setup.height, scale) if scale else Size()

        plans = [(rows, stacked) for rows in (_SCORE_ROWS, 1) for stacked in (False, True)]
        score_rows, stacked = best = max(plans, key=lambda plan: board_size(plan).area)
        rows = board_size(best).height * (1 + stacked)
        self._fits = rows > 0
        self._scoreboard.styles.height = score_rows
        self._track.styles.max_height = rows + 2 if rows else None
        self._track.set_class(stacked, "stacked")

    def on_screen_suspend(self) -> None:
        self.hold()

    def on_screen_resume(self, event: ScreenResume) -> None:
        self._carry_on()

    def _announce(self, text: str) -> None:
        for board in self._boards:
            board.notice(printable(text))

    def _loaded(self, players: list[Player | None]) -> None:
        self._players = players
        self._start(self._seed)

    def _start(self, seed: int) -> None:
        if not self._players:
            return
        if seed == self._seed and self.race:
            self._close_players()  # a user's file is then read again
        self._seed = seed % (MAX_SEED + 1)
        names = (racer.name if racer else PERSON for racer in self._racers)
        self.race = self._scoreboard.race = Race(
            [
                Session(Timeline(self._setup, self._seed, name, player), name, player)
                for name, player in zip(names, self._players, strict=True)
            ]
        )
        self._carry_on()

    def _carry_on(self) -> None:
        if not (self.race and self.race.running and self._fits and self.is_active):
            self._metronome.stop()
        elif not (self.steering and self._metronome.running):  # no key may upset a person's beat
            self._metronome.start(self.race.pacer.wait_at(self._rate()))
        self._paint()

    def _rate(self) -> float:
        preferences = self.shell.preferences
        if self.race and self.steering:
            return play_rate(preferences.play_speed, self.race.pacer.timeline.game.score)
        return WATCH_SPEEDS[preferences.watch_speed]

    def _beat(self) -> float | None:
        assert self.race
        pacer = self.race.pacer
        try:
            seconds = self.race.tick(self._rate())
        except InputError as error:  # a user's own player has failed
            self.shell.complain(str(error))
            self.race.pause()
            seconds = 0
        self.shell.ring(pacer.cue)
        self._paint()
        return seconds if self.race.running else None

    def _paint(self) -> None:
        race, preferences = self.race, self.shell.preferences
        if race is None:
            return
        need = framed_size(self._setup.width, self._setup.height, HALF)
        too_small = (
            f"Paused: this race needs a terminal of {2 * need.width}x{need.height + _BARS + 1}, "
            f"or of {need.width}x{2 * need.height + _BARS + 1}."
        )
        for board, name, session in zip(self._boards, self._names, race.sessions, strict=True):
            board.notice("" if self._fits else too_small)
            board.show(session.timeline.game)
            board.count_down(session.countdown)
            board.mark_end(session.timeline.over)
            board.label(f"{name} · {session.timeline.game.score}", *status_of(session))
        self._scoreboard.redraw()
        speed = preferences.play_speed if self.steering else preferences.watch_speed
        self.top_bar.show_context(f"{self._setup} · seed {self._seed} · {speed}")
        self.keep_messages_off_board(race.running)
        hints: list[FooterHint] = [
            "game.steer_up" if self.steering else ("game.again", "race again"),
            "game.back",
        ]
        if not race.over:
            hints += [("game.pause", "go on" if race.pacer.paused else "pause"), "game.faster"]
        self.show_keys(*hints, "game.restart", "game.new_seed")

    def action_steer(self, direction: int) -> None:
        if self.race and self._fits and self.race.steer(direction):
            if self.race.pacer.countdown:
                self._carry_on()
            else:
                self._metronome.start()

    def action_pause(self) -> None:
        if self.race:
            self.race.toggle_pause()
            self._carry_on()

    def action_restart(self) -> None:
        self.unless_at_stake(partial(self._start, self._seed))

    def action_new_seed(self) -> None:
        self.unless_at_stake(partial(self._start, self._seed + 1))

    def action_play_again(self) -> None:
        if not self.steering:
            self.action_new_seed()

    def action_speed(self, by: int) -> None:
        preferences = self.shell.preferences
        if self.steering:
            self.shell.remember(play_speed=shifted(PLAY_SPEEDS, preferences.play_speed, by))
        else:
            self.shell.remember(watch_speed=shifted(WATCH_SPEEDS, preferences.watch_speed, by))
        self._carry_on()

    def action_back(self) -> None:
        self.unless_at_stake(self.app.pop_screen)
