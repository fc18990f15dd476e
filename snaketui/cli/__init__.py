"""The `snaketui` command. Each command imports what it needs when it runs, so `--help` is quick."""

import os
import sys

import typer

from players.game.errors import InputError
from snaketui.cli import bench, experiment, export, inspect, listing, opening, train
from snaketui.wording import harmless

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
    bench.bench,
    train.train,
    inspect.inspect,
    export.export,
    experiment.experiment,
):
    app.command()(_command)


def main() -> None:
    # No code of ours multiplies large matrices, and starting BLAS's threads slows every start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        status = app(prog_name="snaketui", standalone_mode=False)
    except InputError as error:
        status = _fail(str(error), 1)
    except typer.TyperException as error:
        status = _fail(f"{error.format_message()}\nSee --help.", 2)
    except (typer.Abort, KeyboardInterrupt):
        status = 130
    sys.exit(status)


def _fail(message: str, status: int) -> int:
    print(f"Error: {harmless(message, keep_lines=True)}", file=sys.stderr)
    return status
