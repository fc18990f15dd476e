"""What the game screen and a race share: the keys of a game, and care for a person's run."""

from collections.abc import Callable

from textual.geometry import Size

from players.game.grid import DOWN, LEFT, RIGHT, UP
from snaketui.keyboards import AZERTY
from snaketui.keys import key, section, spelled
from snaketui.runtime.session import Session
from snaketui.screens.base import FullScreen
from snaketui.widgets.board import Badge
from snaketui.widgets.outcome import outcome_badge

PLAYING_KEYS = section(
    "Playing",
    key("game.steer_up", "up,w,k,W,K", f"steer({UP})", "Steer up", "steer"),
    key("game.steer_left", "left,a,h,A,H", f"steer({LEFT})", "Steer left", "steer"),
    key("game.steer_down", "down,s,j,S,J", f"steer({DOWN})", "Steer down", "steer"),
    key("game.steer_right", "right,d,l,D,L", f"steer({RIGHT})", "Steer right", "steer"),
    key("game.pause", "space,p,P", "pause", "Pause, or go on", "pause"),
    key("game.again", "enter", "play_again", "Play again, once the game is over", "play again"),
    key("game.restart", "r,R", "restart", "Restart on the same seed", "same seed"),
    key("game.new_seed", "n", "new_seed", "Restart on a new seed", "new seed"),
    key("game.faster", "plus,equals_sign", "speed(1)", "Go faster", "speed"),
    key("game.slower", "minus,underscore", "speed(-1)", "Go slower", "speed"),
    key("game.back", "escape", "back", "Go back, or pause", "back"),
)


class PlayingScreen(FullScreen):
    KEY_SCOPE = "game"
    # Messages lie over the tabs, and reach the board only while it stands still.
    DEFAULT_CSS = """
    PlayingScreen > ToastRack {
        dock: top; margin: 0; scrollbar-size-vertical: 0;
        &.live { max-height: 2; }
        & Toast { width: 100%; max-width: 100%; margin: 0; padding: 0 1; }
    }
    """

    def __init__(self, tab: str = "") -> None:
        super().__init__(tab)
        self._laid_out_for = Size()

    @property
    def steering(self) -> bool:
        """Whether a person has the controls."""
        raise NotImplementedError

    def unless_at_stake(self, then: Callable[[], object]) -> None:
        """Do something that ends the game, after asking if a person is in the middle of it."""
        if self.at_stake:
            self.shell.confirm_ending_game(then)
        else:
            then()

    def keep_messages_off_board(self, live: bool) -> None:
        for rack in self.query_children("ToastRack"):
            rack.set_class(live, "live")

    def on_resize(self) -> None:
        if self.size != self._laid_out_for:
            self._laid_out_for = self.size
            self.hold()

    def key_z(self) -> None:
        """Z lies where W does on an AZERTY keyboard."""

        def switch() -> None:
            if refusal := self.shell.change_keys(self.shell.keymap | AZERTY):
                self.shell.complain(refusal)

        if self.steering and "z" not in self.active_bindings:
            quit_key = spelled(AZERTY["app.quit"])
            question = f"Steer with ZQSD, as on an AZERTY keyboard? Quit then moves to {quit_key}."
            self.shell.confirm("Keyboard", question, switch)


def status_of(session: Session) -> tuple[str, Badge | None]:
    """For the foot of its board."""
    if session.timeline.over:
        return outcome_badge(session.timeline.game)
    if session.waiting:
        return "Steer to start", "gold"
    if session.countdown:
        return "Get ready", "gold"
    if session.paused and not session.seeking:
        return "Paused · steer to go on" if session.steering else "Paused", "blue"
    return "", None
