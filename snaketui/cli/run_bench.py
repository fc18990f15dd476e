"""What `snaketui bench` does."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from io import FileIO
from itertools import count
from pathlib import Path
from typing import Any

from players.arena.contest import Contest, seed_range
from players.arena.summary import summarise
from players.custom.errors import PlayerError
from players.game.record import Array
from players.game.replay import Replay
from players.game.setup import Setup
from players.roster.contender import Contender
from players.roster.lookup import all_built_in, find_player, replay_stem
from players.system.errors import InputError
from players.system.files import write_json
from players.system.home import user_folders
from players.system.names import unused_path
from snaketui.cli.options import BoardOptions
from snaketui.cli.output import print_json, print_table, progress_bar
from snaketui.exports.tables import result_row, rows_as_csv
from snaketui.exports.writing import PRINTED, check_new, write_new
from snaketui.wording import compact, counted, printable, with_margin

_HEADERS = ("Player", "Mean ±95%", "Best", "Won", "Wall", "Body", "Stalled", "Moves/win", "Moves/s")


def run_bench(
    players: list[str] | None,
    games: int,
    board: BoardOptions,
    seed: int | None,
    workers: int | None,
    senses: str | None,
    replays: Path | None,
    json: bool,
    csv: Path | None,
    force: bool,
) -> None:
    if csv == PRINTED and json:
        raise InputError("Only one of --json and --csv can be printed. Name a file for --csv.")
    if csv:
        check_new(csv, force)
    seeds = seed_range(seed or 0, games)
    contenders = [find_player(name, user_folders()) for name in players or ()] or all_built_in()
    if senses is not None:
        # If none needs them, the first says so.
        needy = [each for each in contenders if each.lacks_senses] or contenders
        contenders = [each.with_senses(senses) if each in needy else each for each in contenders]
    alone = contenders[0] if len(contenders) == 1 else None
    setup = ((alone and alone.home) or Setup()).changed(*board)
    if alone:
        alone.check(setup)
    names = [each.name for each in contenders]
    rows = []
    for label, each in zip(_labels(names, players or names), contenders, strict=True):
        try:
            rows.append(_measure(label, each, setup, seeds, workers, replays))
        except PlayerError as error:
            if alone:
                raise
            rows.append(result_row(label, setup) | {"error": str(error)})
    if json:
        print_json(rows)
    elif csv != PRINTED:
        _print(rows, f"{counted(games, 'game')} each on {setup}, from seed {seeds[0]}")
    if csv:
        write_new(csv, rows_as_csv(rows), force)
    if faults := [row["error"] for row in rows if row.get("error")]:
        raise InputError("\n".join(faults))


def _labels(names: Sequence[str], typed: Sequence[str]) -> list[str]:
    """One for each row, all different. Players with one name are shown as they were typed."""
    labels, seen = [], Counter[str]()
    for name, as_typed in zip(names, typed, strict=True):
        label = name if names.count(name) == 1 else as_typed
        seen[label] += 1
        labels.append(label if seen[label] == 1 else f"{label} ({seen[label]})")
    return labels


def _pass_on(printed: str) -> None:
    """What a user's player prints must not mix with the results."""
    sys.stderr.write(printed)


def _ask_user(hide_progress: Callable[[], None], prompt: str) -> str:
    """For the debugger. Unbuffered, as Python cannot exit while a thread holds `sys.stdin`."""
    hide_progress()
    print(prompt, end="", file=sys.stderr, flush=True)
    try:
        return FileIO(0, closefd=False).readline().decode(errors="replace")
    except OSError:
        return ""


def _print(rows: Sequence[dict[str, Any]], title: str) -> None:
    print(title)
    print_table(_HEADERS, map(_cells, rows))
    for row in rows:
        if note := row["skipped"] or row["caveat"]:
            print(printable(note))


def _measure(
    label: str,
    contender: Contender,
    setup: Setup,
    seeds: Array,
    workers: int | None,
    replays: Path | None,
) -> dict[str, Any]:
    if objection := contender.objection(setup):
        return result_row(label, setup) | {"skipped": objection}
    with progress_bar() as progress:
        task = progress.add_task(printable(label), total=len(seeds), note="getting ready")
        keep = (label, _writer(replays)) if replays else None
        keyboard = partial(_ask_user, progress.stop) if workers == 1 else None
        contest = Contest(contender.load(_pass_on, keyboard), setup, seeds, workers, keep)

        def report() -> None:
            done = contest.finished_count()
            progress.update(task, completed=done, note=f"{done:,} of {len(seeds):,} games")

        summary = summarise(contest.run(report))
    played = {"seconds": contest.seconds, "caveat": contender.caveat(setup)}
    return result_row(label, setup, summary) | played


def _writer(folder: Path) -> Callable[[Replay], None]:
    written = count()

    def write(replay: Replay) -> None:
        try:
            write_json(unused_path(folder, replay_stem(replay)), replay)
        except InputError as error:
            so_far = counted(next(written), "replay")
            raise InputError(f"{error} Stopped after {so_far} of {replay.player}.") from error
        next(written)

    return write


def _cells(row: dict[str, Any]) -> Sequence[object]:
    if not row["games"]:
        return row["player"], "skipped" if row["skipped"] else "failed"
    to_win = row["mean_moves_to_win"]
    return (
        row["player"],
        with_margin(row["mean_score"], row["margin"]),
        *(f"{row[key]:,}" for key in ("best_score", "won", "wall", "body", "stalled")),
        "" if to_win is None else f"{to_win:,.0f}",
        compact(row["moves"] / row["seconds"]),
    )
