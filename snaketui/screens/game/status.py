"""The words in the board's frame, and those that stand in for a board that does not fit."""

from textual.geometry import Size

from players.game.replay import PERSON
from snaketui.screens.game.director import Director
from snaketui.screens.game.layout import least_screen
from snaketui.screens.playing import status_of
from snaketui.shell import Shell
from snaketui.widgets.board import Badge
from snaketui.wording import printable


def caption(director: Director, with_figures: bool) -> str:
    line = director.session.timeline
    mover = "You" if line.mover == PERSON else printable(line.mover)
    name = f"Replay: {mover}" if director.replay and not director.session.steering else mover
    return f"{name} · score {line.game.score} · {director.speed}" if with_figures else name


def status(director: Director, shell: Shell) -> tuple[str, Badge | None]:
    session, line = director.session, director.session.timeline
    if not director.ready:
        return "Loading…", None
    if director.fault:
        return f"Failed · {shell.key_name('game.restart')} tries again", "red"
    if session.kept_waiting:
        return "Waiting for its move", "gold"
    if session.seeking and not line.over:
        return "Seeking…", None
    if not (session.steering or line.can_advance or line.over):
        return f"No more moves · {shell.key_name('game.take_over')} takes over", "blue"
    words, badge = status_of(session)
    return (f"{words} · new best", "gold") if line.over and director.new_best else (words, badge)


def too_small(director: Director, shell: Shell, screen: Size) -> str:
    need = least_screen(director.setup)
    return (
        f"Paused: a {director.setup.size} board needs a terminal of "
        f"{need.width}x{need.height}, and this is {screen.width}x{screen.height}. "
        f"Enlarge it, or press {shell.key_name('game.board')} for a smaller board."
    )
