"""Shares the screen out between the picker, the board and the side panels."""

from typing import NamedTuple

from textual.geometry import Size

from players.game.setup import Setup
from snaketui.screens.game.picker import NARROW, WIDE
from snaketui.widgets.board_scales import HALF, framed_size, largest_scale

_BARS = 2  # rows for the tabs and the keys
_STATS_ROWS = 4
_STATUS_OVERHANG = 10  # columns by which the status may be wider than a small board


class PanelWidths(NamedTuple):
    least: int
    ample: int  # beyond which the picker may have the room
    most: int


PLAIN_PANELS = PanelWidths(22, 50, 72)
LEARNER_PANELS = PanelWidths(30, 80, 96)


class GameLayout(NamedTuple):
    board_fits: bool
    picker_width: int = 0
    panels_width: int = 0
    stats_below: bool = False  # under the board rather than beside it


def arrange(screen: Size, setup: Setup, panels: PanelWidths, person: bool) -> GameLayout:
    """The board comes first, then the panels, and the picker has what is left."""
    room = Size(screen.width, screen.height - _BARS)
    alone = largest_scale(setup.width, setup.height, room)
    scale = largest_scale(setup.width, setup.height, room - (panels.least, 0))
    # A person gives up the panels rather than steer on the smallest tiles.
    if scale is None or (person and alone and scale.columns == 1 and alone.columns > 1):
        return GameLayout(board_fits=alone is not None)
    board = framed_size(setup.width, setup.height, scale)
    spare = room.width - board.width
    picker = 0
    if spare >= WIDE + panels.ample:
        picker = WIDE
    elif spare >= NARROW + panels.least and not person:
        picker = NARROW
    if scale == HALF:
        spare = max(picker + panels.least, spare - _STATUS_OVERHANG)
    cramped = panels is LEARNER_PANELS and room.height < 30
    stats_below = cramped and room.height - board.height >= _STATS_ROWS
    return GameLayout(True, picker, min(spare - picker, panels.most), stats_below)


def least_screen(setup: Setup) -> Size:
    width, height = framed_size(setup.width, setup.height, HALF)
    return Size(width, height + _BARS)
