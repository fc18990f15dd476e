"""What the game screen's keys do."""

from functools import partial

from textual.app import ComposeResult
from textual.events import ScreenResume

from players.game.replay import Replay
from players.game.setup import Setup
from players.roster.contender import Contender
from players.system.errors import InputError
from snaketui.runtime.speeds import PLAY_SPEEDS
from snaketui.screens.game.bindings import GAME_KEYS, footer_hints
from snaketui.screens.game.director import Director
from snaketui.screens.game.picker import Pick
from snaketui.screens.game.stats import GameStats
from snaketui.screens.game.view import GameView
from snaketui.screens.playing import PlayingScreen
from snaketui.widgets.inputs import glossary

_FIRST_CHAMPION = "neat"
_FIRST_RIVAL = "qtable"  # one that a newcomer can beat


class GameScreen(PlayingScreen):
    TAB = "game"
    AUTO_FOCUS = "PlayedBoard"
    BINDINGS = GAME_KEYS

    def __init__(self) -> None:
        super().__init__()
        self.director = Director(self.shell, self, self._paint)
        self._view = GameView(self.director)
        self._composed = False

    @property
    def at_stake(self) -> bool:
        return self.director.session.at_stake

    @property
    def steering(self) -> bool:
        return self.director.session.steering

    def glossaries(self) -> dict[str, list[tuple[str, str]]]:
        thought = self._view.side.thought
        terms = glossary(thought.senses) if thought else []
        return {"This player's inputs": terms} if terms else {}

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
            self._close_picker()

    def hold(self) -> None:
        if self.at_stake:
            self.director.session.pause()
            self.director.carry_on()

    def _list_players(self) -> None:
        director = self.director
        self._view.picker.list_players(
            director.contender,
            director.replay is not None,
            director.senders_board or director.board_for(None),
        )

    def _close_picker(self) -> None:
        self._list_players()
        self.set_focus(self._view.board)

    def _paint(self) -> None:
        director, view, fitted = self.director, self._view, self._view.fits
        if not (self._composed and view.paint()):
            return
        self.top_bar.show_context(f"{director.setup} · seed {director.seed}")
        if self.focused is view.picker:
            self.show_keys(("game.again", "choose"), "game.back")
        else:
            self.show_keys(*footer_hints(director))
        self.keep_messages_off_board(director.session.running)
        if view.fits != fitted:
            director.suspend(not (view.fits and self.is_active))

    def on_mount(self) -> None:
        """Before the first layout, so that the first frame is whole."""
        self._composed = True
        self._paint()

    def on_resize(self) -> None:
        self._repaint()

    def on_screen_resume(self, event: ScreenResume) -> None:
        self._list_players()
        self._view.hurry()
        self.director.suspend(not self._view.fits)

    def on_screen_suspend(self) -> None:
        self.director.suspend(True)

    def on_key(self) -> None:
        self._view.hurry()

    def on_descendant_focus(self) -> None:
        if self.focused is self._view.picker:
            self.hold()
        self._repaint()

    def on_board_view_settled(self) -> None:
        self._repaint()

    def on_option_list_option_selected(self) -> None:
        self._pick(self._view.picker.item)

    def on_game_stats_scrubbed(self, event: GameStats.Scrubbed) -> None:
        self.director.session.go_to(event.move)
        self.director.carry_on()

    def _repaint(self) -> None:
        self._view.hurry()
        self._paint()

    def _pick(self, pick: Pick | None) -> None:
        try:
            if pick and (contender := pick.contender()) and contender.lacks_senses:
                self.shell.put_on(contender)  # which asks before it runs them
            elif pick:
                self.unless_at_stake(partial(self.start, contender))
        except InputError as error:
            self.shell.complain(str(error))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "steer" or self.focused is not self._view.picker

    def action_steer(self, direction: int) -> None:
        self.director.steer(direction)

    def action_pause(self) -> None:
        self.set_focus(self._view.board)
        self.director.session.toggle_pause()
        self.director.carry_on()

    def action_restart(self) -> None:
        self.unless_at_stake(partial(self.director.restart, self.director.seed))

    def action_new_seed(self) -> None:
        self.unless_at_stake(partial(self.director.restart, self.director.next_seed()))

    def action_play_again(self) -> None:
        if self.focused is self._view.picker:
            self._pick(self._view.picker.item)
        elif self.director.session.timeline.complete or self.director.replay:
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
        self.director.shift_speed(by)

    def action_players(self) -> None:
        picker = self._view.picker
        if self.focused is picker:
            self._close_picker()
        else:
            picker.display = True
            picker.point_at(picker.item or picker.picks[0])
            self.set_focus(picker)
            self._repaint()

    def action_player(self, by: int) -> None:
        picks, current = self._view.picker.picks, self._view.picker.item
        self._pick(picks[((picks.index(current) if current else 0) + by) % len(picks)])

    def action_watch_champion(self) -> None:
        self._pick(next(pick for pick in self._view.picker.picks if pick.name == _FIRST_CHAMPION))

    def action_overlay(self) -> None:
        self.shell.remember(overlay=not self.shell.preferences.overlay)
        self._repaint()

    def action_point(self, by: int) -> None:
        self._view.side.inputs.point_on(by)

    def action_network(self) -> None:
        self._view.side.prefers_network = not self._view.side.prefers_network
        self._repaint()
        self.call_after_refresh(self._repaint)

    def action_inspect(self) -> None:
        from snaketui.screens.viewer.screen import ViewerScreen  # a person's game starts sooner

        director, champion = self.director, self.director.contender
        if not (champion and champion.save and director.ready) or self.steering:
            self.shell.tell(
                "Only a champion has a network to look inside. Pick one, and let it play."
            )
            return
        director.session.pause()
        director.carry_on()
        save, timeline = champion.save, director.session.timeline
        self.app.push_screen(ViewerScreen(champion.name, save.brain(), save, timeline))

    def action_take_over(self) -> None:
        session, key_name = self.director.session, self.shell.key_name
        if not self.director.ready:
            return
        if session.timeline.over:
            self.shell.tell(
                f"The game is over. Step back with {key_name('game.step_back')} and take over."
            )
        elif not session.steering:
            session.take_over()
        elif session.can_hand_back:
            session.hand_back()
        else:
            self.shell.tell(
                f"There is no player to hand back to. {key_name('game.players')} picks one."
            )
        self.set_focus(self._view.board)
        self.director.carry_on()

    def action_race(self) -> None:
        # Imported here, like the board dialog, as their forms would slow start-up.
        from snaketui.screens.race.dialog import RaceDialog
        from snaketui.screens.race.screen import RaceScreen

        def accept(racers: list[Contender | None] | None) -> None:
            if racers:
                self.app.push_screen(RaceScreen(racers, director.setup, director.seed, self.TAB))

        director = self.director
        players = self._view.picker.players()
        rival = director.contender.name if director.contender else _FIRST_RIVAL
        self.app.push_screen(RaceDialog(players, rival, director.setup, "right"), accept)

    def action_change_board(self) -> None:
        from snaketui.screens.board_dialog import BoardChoice, BoardDialog
        from snaketui.widgets.form import Field

        def accept(choice: BoardChoice | None) -> None:
            if choice:
                director.set_play_speed(choice.more["speed"])
                if (choice.setup, choice.seed) != (director.setup, director.seed):
                    self.unless_at_stake(partial(self._change_board, choice.setup, choice.seed))

        director, hint = self.director, "of your own games; rising speeds up as you grow"
        speed = Field("speed", self.shell.preferences.play_speed, hint, options=list(PLAY_SPEEDS))
        self.app.push_screen(BoardDialog(director.setup, director.seed, [(speed, str)]), accept)

    def _change_board(self, setup: Setup, seed: int) -> None:
        self.director.choose_board(setup)
        self.start(self.director.contender, seed)

    def action_save_replay(self) -> None:
        from snaketui.screens.exporting import save_replay  # a game starts sooner

        save_replay(self.shell, self.director.session.timeline.replay())

    def action_export(self) -> None:
        from snaketui.screens.exporting import export_gif  # a game starts sooner

        export_gif(self.shell, self.director.session.timeline.replay())

    def action_back(self) -> None:
        if self.focused is self._view.picker:
            self._close_picker()
        elif self._view.side.inputs.pointed is not None:
            self._view.side.inputs.point_at(None)
        elif self.shell.came_from:
            self.shell.action_show(self.shell.came_from)
        else:
            self.director.session.pause()
            self.director.carry_on()
