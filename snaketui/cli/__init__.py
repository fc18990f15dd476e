"""The `snaketui` command."""

import os
import sys
from io import TextIOWrapper

from players.system.errors import InputError
from snaketui.cli.output import say
from snaketui.cli.to_game import open_game, simple_game


def main() -> None:
    # No code of ours multiplies large matrices, and starting BLAS's threads slows every start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    status: int | None = 0
    try:
        if board := simple_game(sys.argv[1:]):
            open_game(None, *board)
        else:
            from snaketui.cli.commands import run_command

            status = run_command()
            sys.stdout.flush()
    except InputError as error:
        say(f"Error: {error}")
        status = 1
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:  # as after `| head`
        os._exit(141)
    except OSError as error:
        say(f"Error: {error.filename or 'The output cannot be written'}: {error.strerror}.")
        os._exit(1)  # a normal exit would try to write it again
    sys.exit(status)
