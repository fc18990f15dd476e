"""Each first-layer unit of a network that sees the board, as small boards of its weights."""

import numpy as np
from textual.geometry import Offset, Size

from players.networks.wiring import Floats, Spot, Wiring
from players.senses.sight import REACH
from players.senses.sight_boards import weight_boards
from snaketui.screens.viewer.picture import NetworkPicture
from snaketui.widgets import network_art as art
from snaketui.widgets.canvas import Canvas
from snaketui.widgets.panel import Line
from snaketui.widgets.thumbnail import thumbnail

_REACHES = (2, 3, 4, 6, REACH)  # tiles from the head, by zoom
_SHADES = 6  # each side of 0
_STRONG = 0.985  # the quantile of weights from which a colour is at its fullest


class UnitBoards(NetworkPicture):
    NAME = "boards"
    _boards_of: Wiring | None = None

    @property
    def boards(self) -> dict[str, Floats]:
        """From -1 to 1, by [unit, row, column]. Walls are left out unless it has met any."""
        wiring = self.subject.wiring
        if wiring is not self._boards_of:
            weights = wiring.weights[np.isin(wiring.sources, wiring.inputs)]
            boards = weight_boards(weights.reshape(-1, len(wiring.inputs)).T)
            self._boards_of, self._boards = (
                wiring,
                {
                    name: np.clip(each / max(1e-9, np.quantile(np.abs(each), _STRONG)), -1, 1)
                    for name, each in boards.items()
                    if name != "wall" or each.any()
                },
            )
        return self._boards

    @property
    def units(self) -> list[int]:
        """Those that matter most come first, once that is known."""
        wiring, effect_of = self.subject.wiring, self.subject.effect_of
        nodes = wiring.positions(wiring.network.layers[1]).tolist()
        return sorted(nodes, key=lambda at: -(effect_of(Spot(at)) or 0))

    def zoom_levels(self) -> tuple[int, int]:
        return len(_REACHES), 2 if self.room.height < 40 else 3

    def least_width(self) -> int:
        return 88

    @property
    def _card(self) -> Size:
        """A unit's name over its boards, and the gaps to the next."""
        reach = _REACHES[self.level]
        return Size((2 * reach + 2) * len(self.boards) + 2, reach + 2)

    @property
    def _across(self) -> int:
        return max(1, (self.room.width + 1) // self._card.width)

    def extent(self) -> Size:
        rows = -(-len(self.subject.wiring.network.layers[1]) // self._across)
        return Size(self._across * self._card.width - 2, rows * self._card.height)

    def fixed_margin(self) -> Offset:
        return Offset(self._card.width, self._card.height - 1)

    def cell_of(self, spot: Spot) -> Offset:
        """The last row of its card, so that all of that scrolls into view."""
        units, card = self.units, self._card
        row, column = divmod(units.index(spot.node) if spot.node in units else 0, self._across)
        return Offset(column * card.width + 1, (row + 1) * card.height - 1)

    def spot_at(self, cell: Offset) -> Spot | None:
        column, row = cell.x // self._card.width, cell.y // self._card.height
        found = self.units[row * self._across + column :][: column < self._across]
        return Spot(found[0]) if found else None

    def neighbour(self, across: int, down: int) -> Spot:
        units = self.units
        if self.selected is None or self.selected.node not in units:
            return Spot(units[0])
        place = units.index(self.selected.node) + across + down * self._across
        return Spot(units[place]) if 0 <= place < len(units) else self.selected

    def paint(self, canvas: Canvas) -> str:
        palette, card, across, reach = self.palette, self._card, self._across, _REACHES[self.level]
        shades = np.linspace(-1, 1, 2 * _SHADES + 1).tolist()
        colours = [palette.panel.blend(art.sign_colour(palette, at), abs(at)) for at in shades]
        colours += [palette.background, palette.foreground]
        near, first = slice(REACH - reach, REACH + reach + 1), min(self.units)
        shown = slice(canvas.top // card.height * across, None)
        for place, at in list(enumerate(self.units))[shown]:
            x, y = place % across * card.width + 1, place // across * card.height
            if y >= canvas.top + canvas.height:
                break
            self._paint_name(canvas, x, y, at)
            for number, board in enumerate(self.boards.values()):
                tiles = np.rint((board[at - first, near, near] + 1) * _SHADES).astype(np.intp)
                tiles[reach, reach] = len(colours) - 1
                # A last half row would leave a seam in many fonts, so the ground fills it up.
                tiles = np.pad(tiles, ((0, 1), (0, 0)), constant_values=len(colours) - 2)
                for down, line in enumerate(thumbnail(tiles, colours), y + 1):
                    canvas.write_line(x + number * (2 * reach + 2), down, line)
        return f"What each unit of layer 1 looks for: a board for {', one for '.join(self.boards)}"

    def _paint_name(self, canvas: Canvas, x: int, y: int, at: int) -> None:
        subject, palette = self.subject, self.palette
        name, effect = subject.wiring.nodes[at].name, subject.effect_of(Spot(at))
        style = palette.accent if Spot(at) in self.found else palette.text
        canvas.write(x, y, name, palette.badge(palette.gold) if self.lit == Spot(at) else style)
        note = "" if effect is None else art.share(effect), palette.muted
        if subject.thought:
            value = float(subject.values[at, 0]) if subject.values is not None else 0
            note = f"now {art.figure(value)}", palette.good if value else palette.faint
        canvas.write(
            x + len(name) + 1,
            y,
            *(("⊘ off", palette.bad) if subject.part_of(Spot(at)) in subject.off else note),
        )

    def legend(self) -> list[Line]:
        palette = self.palette
        return [
            art.key("■", palette.text, "the head, facing up", palette),
            art.key("■", palette.info, "raises the unit", palette),
            art.key("■", palette.warning, "lowers it", palette),
            *[art.key("%", palette.text, "of moves it decides", palette)]
            * (not self.subject.thought),
            *[art.place_key(palette)] * bool(self.lit),
        ]
