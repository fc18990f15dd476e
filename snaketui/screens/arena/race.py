"""Two games on one seed, side by side, move for move. The left one may be a person's."""

from collections.abc import Sequence
from functools import partial

from rich.segment import Segment
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.events import ScreenResume
from textual.geometry import Size

from players.game.replay import PERSON
from players.game.setup import MAX_SEED, Setup
from players.playback.timeline import Timeline
from players.player import Player
from players.roster.contender import Contender
from players.system.errors import InputError
from snaketui.runtime.background import BackgroundJobs
from snaketui.runtime.metronome import Metronome
from snaketui.runtime.session import FRAME, Session
from snaketui.runtime.speeds import PLAY_SPEEDS, WATCH_SPEEDS, play_rate, shifted
from snaketui.runtime.steering import STEERING_KEYS
from snaketui.screens.base import FullScreen
from snaketui.screens.dialogs import Dialog
from snaketui.widgets.board import Badge, Board, framed_size, largest_scale
from snaketui.widgets.board_art import HALF
from snaketui.widgets.drawing import bar, fitted
from snaketui.widgets.form import Field, Form
from snaketui.widgets.outcome import outcome_badge
from snaketui.widgets.panel import Line, Panel
from snaketui.wording import counted, printable

_YOU = "(you)"
_OTHER_ROWS = 5  # the two bars and the scoreboard


class RaceDialog(Dialog[tuple[str | None, str]]):
    BINDINGS = [Binding("enter", "accept")]

    def __init__(self, names: Sequence[str], rival: str) -> None:
        super().__init__()
        self._form = Form(
            [Field("left", _YOU, options=[_YOU, *names]), Field("right", rival, options=names)]
        )

    def compose(self) -> ComposeResult:
        with self.window("Race", "↑↓ side · ←→ change · Enter start · Esc cancel"):
            yield self._form

    def action_accept(self) -> None:
        left, right = self._form.values.values()
        self.dismiss((None if left == _YOU else left, right))


class Scoreboard(Panel):
    DEFAULT_CSS = "Scoreboard { height: 3; padding: 0 1; }"

    racers: Sequence[tuple[str, Timeline]] = ()

    def draw(self, width: int, height: int) -> list[Line]:
        palette, lines = self.palette, []
        for (name, line), style in zip(self.racers, (palette.good, palette.info), strict=False):
            score, top = int(line.game.score), line.setup.top_score
            figures = f" {score:>4}/{top} {counted(line.position, 'move'):>16}"
            track = bar(score / top, max(1, width - 14 - len(figures)), style, palette.faint)
            lines.append(
                [Segment(fitted(name, 14), palette.text), *track, Segment(figures, palette.strong)]
            )
        return [*lines, [Segment(self._verdict().center(width), palette.accent)]] if lines else []

    def _verdict(self) -> str:
        """More fruit wins; of equal scores, the one reached in fewer moves."""
        if not all(line.over for _, line in self.racers):
            return ""
        (low, slower, _), (high, faster, name) = sorted(
            (int(line.game.score), -int(line.game.fruit_moves[: line.game.score].sum()), name)
            for name, line in self.racers
        )
        wins = "You win" if name == "You" else f"{name} wins"
        if high > low:
            return f"{wins} by {high - low} fruit"
        return f"{wins} by {counted(faster - slower, 'move')}" if faster > slower else "A dead heat"


class RaceScreen(FullScreen):
    TAB = "arena"
    DEFAULT_CSS = "RaceScreen Board { width: 1fr; }"
    BINDINGS = [
        *(Binding(keys, f"steer({way})") for way, keys in enumerate(STEERING_KEYS.values())),
        Binding("space,p", "pause"),
        Binding("r", "restart(0)"),
        Binding("n", "restart(1)"),
        Binding("enter", "again"),
        Binding("plus,equals_sign", "speed(1)"),
        Binding("minus,underscore", "speed(-1)"),
        Binding("escape", "app.pop_screen"),
    ]
    HINTS = (
        ("Space", "pause"),
        ("+ -", "speed"),
        ("r", "same seed"),
        ("n", "new seed"),
        ("Esc", "back"),
    )
    KEYS = {"Racing": (("arrows  WASD  hjkl", "steer, if one side is yours"), *HINTS)}

    def __init__(self, racers: Sequence[Contender | None], setup: Setup, seed: int) -> None:
        super().__init__()
        self._racers, self._setup, self._seed = racers, setup, seed
        self._names = [printable(racer.name) if racer else "You" for racer in racers]
        self._players: list[Player | None] = []
        self._sessions: list[Session] = []
        self._boards, self._scoreboard = (Board(), Board()), Scoreboard()
        self._paused = False
        self._loader = BackgroundJobs(self)
        self._metronome = Metronome(self._beat, self)

    @property
    def at_stake(self) -> bool:
        return any(session.at_stake for session in self._sessions)

    @property
    def _steering(self) -> bool:
        return any(session.steering and not session.timeline.over for session in self._sessions)

    @property
    def _fits(self) -> bool:
        room = Size(self.size.width // 2, self.size.height - _OTHER_ROWS)
        return largest_scale(self._setup.width, self._setup.height, room) is not None

    def compose_body(self) -> ComposeResult:
        yield Horizontal(*self._boards)
        yield self._scoreboard

    def on_mount(self) -> None:
        self._announce("Loading…")
        compiling = partial(self._announce, "Compiling for this machine, this once…")
        self._loader.run(partial(_load, self._racers), self._loaded, self._announce, compiling)

    def on_unmount(self) -> None:
        self._loader.drop()
        self._metronome.stop()
        for player in filter(None, self._players):
            player.close()

    def on_resize(self) -> None:
        self._paused |= not self._fits and self.at_stake
        self._carry_on()

    def on_screen_suspend(self) -> None:
        self._paused |= self.at_stake
        self._metronome.stop()

    def on_screen_resume(self, event: ScreenResume) -> None:
        self._carry_on()

    def _announce(self, text: str) -> None:
        for board in self._boards:
            board.notice(printable(text))

    def _loaded(self, players: list[Player | None]) -> None:
        self._players = players
        self.action_restart(0)

    def _carry_on(self) -> None:
        self._metronome.stop()
        if self._sessions:
            self._paint()
            if self._going():
                self._metronome.start(1 / self._rate())

    def _going(self) -> bool:
        held = self._paused or not self._fits or any(each.waiting for each in self._sessions)
        return not held and any(each.running for each in self._sessions)

    def _rate(self) -> float:
        preferences = self.shell.preferences
        if self._steering:
            return play_rate(preferences.play_speed, self._sessions[0].timeline.game.score)
        return WATCH_SPEEDS[preferences.watch_speed]

    def _beat(self) -> float | None:
        """The one behind keeps the beat, and the other makes the same number of moves."""
        going = [session for session in self._sessions if session.running]
        pacer = going[0] if self._steering else min(going, key=lambda s: s.timeline.position)
        try:
            seconds = pacer.tick(self._rate())
            for other in going:
                if behind := max(0, pacer.timeline.position - other.timeline.position):
                    other.timeline.run_for(FRAME / 2, behind)
        except InputError as error:  # a user's own player has failed
            self.shell.complain(str(error))
            self._paused, seconds = True, 0
        self._paint()
        return seconds if self._going() else None

    def _paint(self) -> None:
        need = framed_size(self._setup.width, self._setup.height, HALF)
        too_small = (
            f"Paused: this race needs a terminal of {2 * need.width}x{need.height + _OTHER_ROWS}."
        )
        for board, name, session in zip(self._boards, self._names, self._sessions, strict=True):
            board.notice("" if self._fits else too_small)
            board.show(session.timeline.game)
            board.label(name, *self._status(session))
        lines = [session.timeline for session in self._sessions]
        self._scoreboard.racers = list(zip(self._names, lines, strict=True))
        self._scoreboard.redraw()
        preferences = self.shell.preferences
        speed = preferences.play_speed if self._steering else preferences.watch_speed
        self.top_bar.show_context(f"{self._setup} · seed {self._seed} · {speed}")

    def _status(self, session: Session) -> tuple[str, Badge | None]:
        if session.timeline.over:
            return outcome_badge(session.timeline.game)
        if session.waiting:
            return "Steer to start", "gold"
        return ("Paused", "blue") if self._paused else ("", None)

    def action_steer(self, direction: int) -> None:
        if (
            self._sessions
            and not self._paused
            and self._fits
            and self._sessions[0].steer(direction)
        ):
            self._metronome.start()

    def action_pause(self) -> None:
        self._paused = not self._paused and not any(each.waiting for each in self._sessions)
        self._carry_on()

    def action_restart(self, seeds_on: int) -> None:
        self._seed = (self._seed + seeds_on) % (MAX_SEED + 1)
        self._sessions, self._paused = [], False
        for racer, player in zip(self._racers, self._players, strict=False):
            if player and not seeds_on:
                player.close()  # a user's file is then read again
            name = racer.name if racer else PERSON
            self._sessions.append(
                Session(Timeline(self._setup, self._seed, name, player), name, player)
            )
        self._carry_on()

    def action_again(self) -> None:
        if not self._steering:
            self.action_restart(1)

    def action_speed(self, by: int) -> None:
        preferences = self.shell.preferences
        if self._steering:
            self.shell.remember(play_speed=shifted(PLAY_SPEEDS, preferences.play_speed, by))
        else:
            self.shell.remember(watch_speed=shifted(WATCH_SPEEDS, preferences.watch_speed, by))
        self._carry_on()


def _load(racers: Sequence[Contender | None]) -> list[Player | None]:
    return [racer.load() if racer else None for racer in racers]
