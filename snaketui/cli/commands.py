"""The list of commands. Each imports what it needs when it runs, so `--help` is quick."""

import typer

from snaketui.cli import bench, experiment, export, import_network, inspect, listing, opening, train
from snaketui.cli.output import say

app = typer.Typer(
    help="Snake, and a lab for snake-playing AI, in a terminal. With no command, opens the app.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.callback(invoke_without_command=True)(opening.default)
for _command in (
    opening.play,
    opening.watch,
    opening.browse,
    listing.players,
    listing.mazes,
    bench.bench,
    train.train,
    inspect.inspect,
    export.export,
    experiment.experiment,
):
    app.command()(_command)
app.command("import")(import_network.import_network)


def run_command() -> int | None:
    """Returns the exit status."""
    try:
        status: int | None = app(prog_name="snaketui", standalone_mode=False)
    except typer.TyperException as error:
        message = error.format_message().expandtabs(2).replace("Value error, ", "")
        say(f"Error: {message.partition(', unable to parse')[0]}\nSee --help.")
        return 2
    except typer.Abort:
        raise KeyboardInterrupt from None
    return status
