"""The game screen's keys."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.events import ScreenResume

from players.game.replay import Replay
from players.roster.contender import Contender
from players.roster.lookup import replay_stem
from players.system.errors import InputError
from players.system.files import write_json
from players.system.home import replays_folder
from players.system.names import unused_path
from snaketui.runtime.speeds import PLAY_SPEEDS, WATCH_SPEEDS, shifted
from snaketui.runtime.steering import STEERING_KEYS
from snaketui.screens.base import FullScreen
from snaketui.screens.game.director import Director
from snaketui.screens.game.picker import Pick, Picker
from snaketui.screens.game.stats import GameStats
from snaketui.screens.game.view import GameView
from snaketui.widgets.bars import Hint


class GameScreen(FullScreen):
    TAB = "game"
    AUTO_FOCUS = "PlayedBoard"
    BINDINGS = [
        *(Binding(keys, f"steer({way})") for way, keys in enumerate(STEERING_KEYS.values())),
        Binding("space,p,P", "pause"),
        Binding("r,R", "restart"),
        Binding("n", "new_seed"),
        Binding("enter", "play_again"),
        Binding("comma", "step(-1)"),
        Binding("full_stop", "step(1)"),
        Binding("less_than_sign", "step(-25)"),
        Binding("greater_than_sign", "step(25)"),
        Binding("home", "to_start"),
        Binding("end", "to_end"),
        Binding("plus,equals_sign", "speed(1)"),
        Binding("minus,underscore", "speed(-1)"),
        Binding("left_square_bracket", "player(-1)"),
        Binding("right_square_bracket", "player(1)"),
        Binding("o", "overlay"),
        Binding("v", "network"),
        Binding("t", "take_over"),
        Binding("c", "change_board"),
        Binding("ctrl+s", "save_replay"),
        Binding("escape", "back"),
    ]
    KEYS = {
        "Playing": (
            ("arrows  WASD  hjkl", "steer"),
            ("Space  p", "pause"),
            ("r  n  Enter", "restart; new seed; play again"),
            ("+  -", "speed"),
            ("c", "change rules, size, seed or speed"),
            ("Tab  [  ]", "pick a player; the one before or after, on this seed"),
        ),
        "Watching": (
            (",  .  <  >", "step back and on, by 1 or by 25"),
            ("Home  End", "first move; last move so far, then the game's end"),
            ("o  v", "overlay on the board; a champion's live network"),
            ("t", "take over, or hand back"),
            ("Ctrl+S", "save the replay"),
        ),
    }

    def __init__(self) -> None:
        super().__init__()
        self.director = Director(self.shell, self, self._paint)
        self._view = GameView(self.director)
        self._composed = False

    @property
    def at_stake(self) -> bool:
        return self.director.session.at_stake

    def compose_body(self) -> ComposeResult:
        yield self._view

    def start(
        self,
        subject: Contender | Replay | None,
        seed: int | None = None,
        moves_before_end: int | None = None,
    ) -> None:
        """Put on a player, a replay, or (for None) a person's game."""
        director = self.director
        director.seed = director.seed if seed is None else seed
        if isinstance(subject, Replay):
            director.open_replay(subject)
        else:
            director.open(subject, moves_before_end)
        if self.is_mounted:
            self._list_players()
            self._view.board.focus()

    def _list_players(self) -> None:
        self._view.picker.list_players(self.director.contender, self.director.replay is not None)

    def _paint(self) -> None:
        if not self._composed:
            return
        director, view, fitted = self.director, self._view, self._view.fits
        if not view.paint(self.shell.preferences, self.shell.scores.contents):
            return
        self.top_bar.show_context(f"{director.setup} · seed {director.seed}")
        self.key_bar.show(self._hints())
        if view.fits != fitted:
            director.suspend(not (view.fits and self.is_active))

    def _hints(self) -> Sequence[Hint]:
        director, session = self.director, self.director.session
        if self._view.picker.has_focus:
            return ("↑↓", "move"), ("Enter", "choose"), ("Esc", "back")
        change = ("Tab", "players"), ("c", "board"), ("+ -", "speed")
        if session.steering and session.timeline.over:
            return ("Enter", "play again"), (",", "look back"), *change, ("^S", "save replay")
        if session.steering:
            back = [("t", "hand back")] if session.can_hand_back else []
            return ("↑↓←→", "steer"), *back, ("Space", "pause"), *change, ("r", "restart")
        network = [("v", "network")] if director.contender and director.contender.save else []
        return (
            ("Space", "go on" if session.paused else "pause"),
            *((", .", "step"), ("+ -", "speed"), ("[ ]", "player"), *network, ("t", "take over")),
            *(("o", "overlay"), ("c", "board"), ("Tab", "players"), ("Home End", "jump")),
            *(("r", "same seed"), ("n", "new seed"), ("^S", "save replay")),
        )

    def on_mount(self) -> None:
        """Before the first layout, so that the first frame is whole."""
        self._composed = True
        self._paint()

    def on_resize(self) -> None:
        self._view.hurry()
        self._paint()

    def on_screen_resume(self, event: ScreenResume) -> None:
        self._list_players()
        self.director.suspend(not self._view.fits)

    def on_key(self) -> None:
        self._view.hurry()

    def on_screen_suspend(self) -> None:
        self.director.suspend(True)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget is self._view.picker and self.director.session.at_stake:
            self.director.session.pause()
            self.director.carry_on()
        self._view.hurry()
        self._paint()

    def on_row_list_chosen(self, event: Picker.Chosen) -> None:
        self._pick(event.row)

    def on_game_stats_scrubbed(self, event: GameStats.Scrubbed) -> None:
        self.director.session.go_to(event.move)
        self.director.carry_on()

    def _pick(self, pick: Pick) -> None:
        try:
            self.start(pick.contender())
        except InputError as error:
            self.shell.complain(str(error))

    def action_steer(self, direction: int) -> None:
        if not self._view.picker.has_focus:
            self.director.steer(direction)

    def action_pause(self) -> None:
        self._view.board.focus()
        self.director.session.toggle_pause()
        self.director.carry_on()

    def action_restart(self) -> None:
        self.director.restart(self.director.seed)

    def action_new_seed(self) -> None:
        self.director.restart(self.director.next_seed())

    def action_play_again(self) -> None:
        if self.director.session.timeline.complete:
            self.action_new_seed()

    def action_step(self, by: int) -> None:
        self.director.session.step(by)
        self.director.carry_on()

    def action_to_start(self) -> None:
        self.director.session.go_to(0)
        self.director.carry_on()

    def action_to_end(self) -> None:
        self.director.session.go_to_end()
        self.director.carry_on()

    def action_speed(self, by: int) -> None:
        preferences = self.shell.preferences
        if self.director.session.steering:
            self._set_play_speed(shifted(PLAY_SPEEDS, preferences.play_speed, by))
        else:
            self.shell.remember(watch_speed=shifted(WATCH_SPEEDS, preferences.watch_speed, by))
            self.director.carry_on()

    def _set_play_speed(self, speed: str) -> None:
        """A high score is for one speed, so a game that may set one keeps its own."""
        self.shell.remember(play_speed=speed)
        if self.director.session.unaided and self.director.session.at_stake:
            self.shell.tell(f"The next game will be {speed}.")
        else:
            self.director.play_speed = speed
        self._paint()

    def action_player(self, by: int) -> None:
        picker = self._view.picker
        picker.move_to((picker.cursor + by) % len(picker.rows))
        self._pick(picker.rows[picker.cursor])

    def action_overlay(self) -> None:
        self.shell.remember(overlay=not self.shell.preferences.overlay)
        self._paint()

    def action_network(self) -> None:
        self._view.prefers_network = not self._view.prefers_network
        self._paint()
        self.call_after_refresh(self._paint)

    def action_take_over(self) -> None:
        session = self.director.session
        if not self.director.ready:
            return
        if session.timeline.over:
            self.shell.tell("The game is over. Step back with , and take over from there.")
        elif not session.steering:
            session.take_over()
        elif session.can_hand_back:
            session.hand_back()
        else:
            self.shell.tell(
                "There is no player to hand this game to. Tab picks one for a new game."
            )
        self._view.board.focus()
        self.director.carry_on()

    def action_change_board(self) -> None:
        from snaketui.screens.board_dialog import BoardChoice, BoardDialog
        from snaketui.widgets.form import Field

        def accept(choice: BoardChoice | None) -> None:
            if choice is None:
                return
            setup, director = choice.setup, self.director
            self._set_play_speed(choice.more["speed"])
            if (setup, choice.seed) != (director.setup, director.seed):
                self.shell.remember(rules=setup.rules, width=setup.width, height=setup.height)
                # A board chosen for oneself is remembered, and leaves champions on their own.
                director.asked, director.lent = setup if director.contender else None, None
                self.start(director.contender, choice.seed)

        hint = "yours; rising quickens as you grow"
        speed = Field("speed", self.shell.preferences.play_speed, hint, options=list(PLAY_SPEEDS))
        dialog = BoardDialog(self.director.setup, self.director.seed, [(speed, str)])
        self.app.push_screen(dialog, accept)

    def action_save_replay(self) -> None:
        line = self.director.session.timeline
        if not line.recorded:
            self.shell.tell("There are no moves to save yet.")
            return
        replay = line.replay()
        path = unused_path(replays_folder(), replay_stem(replay))
        try:
            write_json(path, replay)
        except InputError as error:
            self.shell.complain(str(error))
        else:
            self.shell.tell(f"Saved the replay as {path.stem}. It is under 3 Saves.")

    def action_back(self) -> None:
        if self._view.picker.has_focus:
            self._list_players()
            self._view.board.focus()
        elif self.shell.came_from:
            self.shell.action_show(self.shell.came_from)
        else:
            self.director.session.pause()
            self.director.carry_on()
