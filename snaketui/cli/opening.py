"""The commands that open the app."""

from typing import Annotated

import typer

from players.system.errors import InputError
from snaketui.cli.options import Rules, Seed, Size
from snaketui.cli.to_game import open_game


def default(
    context: typer.Context,
    rules: Rules = None,
    size: Size = None,
    seed: Seed = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib.metadata import version as installed

        print(f"snaketui {installed('snaketui')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play(rules, size, seed)
    elif (rules, size, seed) != (None, None, None):
        raise InputError(f"Put --rules, --size and --seed after {context.invoked_subcommand}.")


def play(rules: Rules = None, size: Size = None, seed: Seed = None) -> None:
    """Play snake."""
    open_game(None, rules, size, seed)


def watch(
    player: Annotated[
        str, typer.Argument(help="A built-in name, a save, a replay, or your own Python file.")
    ],
    rules: Rules = None,
    size: Size = None,
    seed: Seed = None,
) -> None:
    """Watch a player think, or play back a replay."""
    from players.game.replay import Replay
    from players.roster.lookup import find_watchable
    from snaketui.library.home import user_folders

    subject = find_watchable(player, user_folders())
    if not isinstance(subject, Replay):
        open_game(subject, rules, size, seed)
        return
    if (rules, size, seed) != (None, None, None):
        raise InputError("A replay has its own rules, size and seed. Leave those options out.")
    from players.playback.timeline import Timeline
    from snaketui.launch import launch

    if Timeline.is_quick(subject):
        Timeline.of_replay(subject)
    launch(lambda app: app.put_on(subject))


def browse(
    save: Annotated[
        str | None, typer.Argument(help="A save, or a network exported by neat-python.")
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
    from snaketui.library.home import user_folders
    from snaketui.screens.viewer.screen import ViewerScreen

    path = find_file(save, user_folders())
    brain, opened = open_brain(path)

    def view(app: SnakeApp) -> None:
        app.action_show("saves")
        app.push_screen(ViewerScreen(name_of(path), brain, opened))

    launch(view)
