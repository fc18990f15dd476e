"""The `snaketui` command."""

import gc
import os
import sys
from io import TextIOWrapper

from players.system.errors import InputError
from snaketui.cli.output import say

# Imports make many objects and drop few, so looking for garbage among them only takes time.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
# What stands in for a closed stream. Results must not vanish in silence, so writing them fails.
_STAND_INS = (
    ("stdin", os.O_RDONLY, "r"),
    ("stdout", os.O_RDONLY, "w"),
    ("stderr", os.O_WRONLY, "w"),
)


def main() -> None:
    # No code of ours multiplies large matrices, and starting BLAS's threads slows every start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _prepare_streams()
    try:
        from snaketui.cli.commands import run_command  # here, where Ctrl+C is caught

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
    gc.freeze()  # or Python would look through every object as it exits
    sys.exit(status)


def _prepare_streams() -> None:
    for name, access, mode in _STAND_INS:
        if getattr(sys, name) is None:
            # This takes the closed stream's number, which a save file might otherwise be given.
            stand_in = os.fdopen(os.open(os.devnull, access), mode)
            setattr(sys, name, stand_in)
            setattr(sys, f"__{name}__", stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
