"""Asks where an export is to go, and makes it while the app goes on."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from players.game.replay import Replay
from players.learned.save import Save
from players.playback.timeline import Timeline
from players.roster.lookup import replay_stem
from players.system.errors import InputError
from players.system.files import write_json
from players.system.home import replays_folder
from players.system.names import typed_path, unused_path
from snaketui.exports.curves import CURVE_ENDINGS, check_curves, curves_file
from snaketui.exports.tables import Row, rows_as_csv
from snaketui.exports.writing import check_new, write_new
from snaketui.runtime.background import BackgroundJobs
from snaketui.screens.dialogs import Ask
from snaketui.shell import Shell


def save_replay(shell: Shell, replay: Replay) -> None:
    """It goes among the user's saves, so nothing is asked."""
    if not replay.moves:
        shell.tell("There are no moves to save yet.")
        return
    path = unused_path(replays_folder(), replay_stem(replay))
    try:
        write_json(path, replay)
    except InputError as error:
        shell.complain(str(error))
    else:
        saves = shell.key_name("app.saves")
        shell.tell(f"Saved the replay as {path.stem}. Press {saves} to see your saves.")


def export_gif(shell: Shell, replay: Replay) -> None:
    from snaketui.exports.gif import gif_of  # the screens open sooner without Pillow

    if not replay.moves:
        shell.tell("There are no moves to export yet.")
        return
    make = partial(gif_of, replay, shell.theme)
    title, is_long = "Export this game as a GIF", not Timeline.is_quick(replay)
    _ask(shell, title, replay_stem(replay), [".gif"], lambda _: make, may_compile=is_long)


def export_curves(shell: Shell, name: str, save: Save) -> None:
    try:
        check_curves(save, name)
    except InputError as error:
        shell.complain(str(error))
        return
    title, alone = "Export the learning curves, as .svg or .csv", save.champion_only()
    stem = f"{name}-curves"
    _ask(shell, title, stem, CURVE_ENDINGS, lambda end: partial(curves_file, alone, name, end))


def export_results(shell: Shell, rows: Sequence[Row]) -> None:
    if not rows:
        shell.tell("There are no results to export yet.")
        return
    _ask(
        shell, "Export the results as CSV", "arena", [".csv"], lambda _: partial(rows_as_csv, rows)
    )


def _ask(
    shell: Shell,
    title: str,
    stem: str,
    endings: Sequence[str],
    maker: Callable[[str], Callable[[], bytes]],
    may_compile: bool = False,
) -> None:
    """`maker` takes the ending that was chosen, and gives the job that makes the file's bytes."""
    jobs = BackgroundJobs(shell)

    def accept(typed: str) -> None:
        path = typed_path(typed).absolute()
        if path.suffix.lower() not in endings:
            raise InputError(f"The name must end in {' or '.join(endings)}.")
        check_new(path, None)
        compiling = partial(shell.tell, "Getting ready to export…") if may_compile else None
        jobs.run(maker(path.suffix), partial(write, path), shell.complain, compiling)

    def write(path: Path, data: bytes) -> None:
        job = partial(write_new, path, data, None)
        jobs.run(job, lambda _: shell.tell(f"Wrote {path}"), shell.complain)

    shell.push_screen(Ask(title, unused_path(Path(), stem, endings[0]).name, accept))
