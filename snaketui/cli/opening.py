"""The commands that open the app. Each imports only what it shows, so that it opens quickly."""

from typing import TYPE_CHECKING, Annotated

import typer

from players.system.errors import InputError
from snaketui.cli.options import (
    REPLAY_HAS_ITS_OWN,
    BoardOptions,
    Maze,
    OwnSenses,
    Rules,
    Seed,
    Size,
    Wrap,
)

if TYPE_CHECKING:
    from players.roster.contender import Contender


def default(
    context: typer.Context,
    rules: Rules = None,
    size: Size = None,
    wrap: Wrap = None,
    maze: Maze = None,
    seed: Seed = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib.metadata import version as installed

        print(f"snaketui {installed('snaketui')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play(rules, size, wrap, maze, seed)
    elif {rules, size, wrap, maze, seed} != {None}:
        raise InputError(f"Put the options after {context.invoked_subcommand}.")


def play(
    rules: Rules = None, size: Size = None, wrap: Wrap = None, maze: Maze = None, seed: Seed = None
) -> None:
    """Play snake."""
    _open_game(None, (rules, size, wrap, maze), seed)


def watch(
    player: Annotated[
        str, typer.Argument(help="A built-in name, a save, a replay, a model.pth or a Python file.")
    ],
    rules: Rules = None,
    size: Size = None,
    wrap: Wrap = None,
    maze: Maze = None,
    seed: Seed = None,
    senses: OwnSenses = None,
) -> None:
    """Watch a player think, or play back a replay."""
    from players.game.replay import Replay
    from players.roster.lookup import find_watchable
    from players.system.home import user_folders

    subject = find_watchable(player, user_folders())
    if not isinstance(subject, Replay):
        subject = subject if senses is None else subject.with_senses(senses)
        _open_game(subject, (rules, size, wrap, maze), seed)
        return
    if {rules, size, wrap, maze, seed, senses} != {None}:
        raise InputError(REPLAY_HAS_ITS_OWN)
    from players.playback.timeline import Timeline
    from snaketui.launch import launch

    if Timeline.is_quick(subject):
        Timeline.of_replay(subject)
    launch(lambda app: app.put_on(subject))


def browse(
    save: Annotated[
        str | None, typer.Argument(help="A save, or another library's network.")
    ] = None,
) -> None:
    """Browse the saves, or look inside one network."""
    from snaketui.app import SnakeApp
    from snaketui.launch import launch

    if save is None:
        launch(lambda app: app.action_show("saves"))
        return
    from players.roster.lookup import find_file, name_of
    from players.roster.opening import open_brain
    from players.system.home import user_folders
    from snaketui.screens.viewer.screen import ViewerScreen

    path = find_file(save, user_folders())
    brain, opened = open_brain(path)

    def view(app: SnakeApp) -> None:
        app.action_show("saves")
        app.push_screen(ViewerScreen(name_of(path), brain, opened))

    launch(view)


def _open_game(
    contender: "Contender | None",
    board: BoardOptions,
    seed: int | None,
) -> None:
    from players.game.setup import Setup, check_seed
    from snaketui.launch import launch
    from snaketui.library.preferences import Preferences
    from snaketui.library.store import Store

    if seed is not None:
        check_seed(seed)
    usual = (contender and contender.home) or Store("settings", Preferences).contents.setup
    asked = None if set(board) == {None} else usual.changed(*board)
    if contender and not contender.lacks_senses and contender.objection(asked or usual):
        # The remembered board was not asked for now, so it should not stop this player.
        asked = Setup().changed(*board)
        contender.check(asked)
    launch(lambda app: app.put_on(contender, asked, seed))
