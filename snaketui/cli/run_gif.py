"""What `snaketui export --to gif` does."""

import sys
from pathlib import Path

from players.arena.contest import Contest, seed_range
from players.game.replay import Replay
from players.game.setup import Setup
from players.roster.built_in import BUILT_IN
from players.roster.contender import Contender
from players.roster.lookup import find_file, find_watchable
from players.system.errors import InputError
from players.system.home import user_folders
from snaketui.cli.options import REPLAY_HAS_ITS_OWN, BoardOptions
from snaketui.cli.output import say
from snaketui.exports.gif import GIF_SECONDS, GifTiming, gif_of
from snaketui.exports.writing import PRINTED, check_new, write_new
from snaketui.library.preferences import Preferences
from snaketui.library.store import Store
from snaketui.themes import THEMES
from snaketui.wording import counted


def run_gif(
    name: str,
    out: Path,
    force: bool,
    board: BoardOptions,
    seed: int | None,
    senses: str | None,
    seconds: int | None,
    theme: str | None,
) -> None:
    if theme is not None and theme not in THEMES:
        raise InputError(f"There is no theme called {theme!r}. Choose: {', '.join(THEMES)}.")
    if out == PRINTED and sys.stdout.isatty():
        raise InputError("A GIF cannot be printed in a terminal. Name a file to write.")
    found = find_watchable(name, user_folders())
    source = None if name in BUILT_IN else find_file(name, user_folders())
    check_new(out, force, source)
    if isinstance(found, Replay) and {*board, seed, senses} != {None}:
        raise InputError(REPLAY_HAS_ITS_OWN)
    replay = found if isinstance(found, Replay) else _played(found, board, seed or 0, senses)
    seconds, theme = seconds or GIF_SECONDS, theme or Store("settings", Preferences).contents.theme
    data = gif_of(replay, theme, seconds)
    write_new(out, data, force, source)
    if out != PRINTED:
        stride = GifTiming.of(len(replay.moves), seconds).stride
        moves = counted(len(replay.moves), "move") + f", {stride:,} a frame" * (stride > 1)
        say(f"Wrote {out}: {replay.setup}, seed {replay.seed}, {moves}, {len(data) / 1e6:.2f} MB")


def _played(contender: Contender, board: BoardOptions, seed: int, senses: str | None) -> Replay:
    """The game that `bench` plays on this seed."""
    contender = contender if senses is None else contender.with_senses(senses)
    setup, seeds = (contender.home or Setup()).changed(*board), seed_range(seed, 1)
    contender.check(setup)
    if caveat := contender.caveat(setup):
        say(caveat)
    replays: list[Replay] = []
    player = contender.load(sys.stderr.write)
    Contest(player, setup, seeds, keep=(contender.name, replays.append)).run()
    return replays[0]
