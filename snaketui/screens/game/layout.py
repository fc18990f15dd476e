"""Shares the screen out between the picker, the board and the side panels."""

from typing import NamedTuple

from textual.geometry import Size

from players.game.setup import Setup
from snaketui.screens.game.picker import NARROW, WIDE
from snaketui.widgets.board import framed_size, largest_scale
from snaketui.widgets.board_art import HALF

BARS = 2  # rows for the tabs and the keys
_STATS_ROWS = 4


class Needs(NamedTuple):
    """Widths of the side panels."""

    least: int
    ample: int  # beyond which the picker may have the room
    most: int


PLAIN = Needs(23, 50, 72)
THINKING = Needs(30, 80, 96)


class Layout(NamedTuple):
    picker: int  # widths; 0 for no room
    side: int
    fits: bool
    stats_below: bool = False  # under the board rather than beside it


def arrange(screen: Size, setup: Setup, needs: Needs, person: bool) -> Layout:
    """The board comes first, then the panels; the picker opens over them if there is no room."""
    whole = Size(screen.width, screen.height - BARS)
    scale = largest_scale(setup.width, setup.height, Size(whole.width - needs.least, whole.height))
    alone = largest_scale(setup.width, setup.height, whole)
    if scale is None or (person and scale == HALF != alone):
        return Layout(0, 0, fits=alone is not None)
    board = framed_size(setup.width, setup.height, scale)
    spare = whole.width - board.width
    picker = WIDE if spare >= WIDE + needs.ample else NARROW if spare >= NARROW + needs.least else 0
    if scale == HALF:
        spare = max(picker + needs.least, spare - 10)  # room for the status under a small frame
    side = min(spare - picker, needs.most)
    cramped = needs is THINKING and whole.height < 30
    return Layout(picker, side, True, cramped and whole.height - board.height >= _STATS_ROWS)


def least_screen(setup: Setup) -> Size:
    board = framed_size(setup.width, setup.height, HALF)
    return Size(board.width, board.height + BARS)
