"""Printing: results on standard output, progress and messages on standard error.

Rich and msgspec are imported where they are used, so that `--help` is quick.
"""

import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from snaketui.wording import printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress


def console(stderr: bool = False) -> "Console":
    """Prints text as it is: no markup, emoji codes or highlighting. Piped lines never wrap."""
    from rich.console import Console

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 400
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def say(message: str) -> None:
    with suppress(OSError):  # a message that cannot be shown is no reason to stop the work
        print(printable(message, keep_lines=True), file=sys.stderr)


def print_json(value: Any) -> None:
    import msgspec

    print(json.dumps(msgspec.to_builtins(value), indent=1))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]], words: int = 1) -> None:
    """The first `words` columns hold words, and the rest figures."""
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for index, header in enumerate(headers):
        justify: Any = "left" if index < words else "right"
        table.add_column(printable(header), justify=justify, overflow="fold")
    for row in rows:
        table.add_row(*map(printable, row))
    printer = console()
    with printer.capture() as captured:
        printer.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def progress_bar() -> "Progress":
    """Tasks have a `note` field. Nothing is drawn unless standard error is a terminal."""
    from rich.progress import BarColumn, Progress, TextColumn

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(bar_width=20),
        TextColumn("{task.fields[note]}", markup=False),
        console=console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
        redirect_stdout=False,
        refresh_per_second=5,
    )
