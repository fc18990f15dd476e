"""The network as wires, spaced to fill the room."""

from rich.segment import Segment
from textual.geometry import Offset, Size

from players.networks.wiring import Spot
from snaketui.screens.viewer.picture import NetworkPicture
from snaketui.widgets import network_art as art
from snaketui.widgets.canvas import Canvas
from snaketui.widgets.panel import Line
from snaketui.widgets.wire_painter import Highlights, WirePainter
from snaketui.widgets.wires import Spacing, Wires

_COLUMN_WIDTHS = (2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 16, 18, 22, 26, 30)
_COMFORTABLE = 7  # cells a column
_MOST_ROW_PITCH = 5
_NOTE_WIDTHS = (44, 36)


class WirePicture(NetworkPicture):
    NAME = "wires"
    _wires: Wires | None = None

    @property
    def wires(self) -> Wires:
        subject = self.subject
        if not (self._wires and self._wires.wiring is subject.wiring):
            self._wires = Wires(subject.wiring, subject.biases, subject.meanings)
        return self._wires

    def _plain(self, column: int) -> Spacing:
        return Spacing(column, value=6 if self.subject.thought else 0)

    def least_width(self) -> int:
        return self.wires.size(self._plain(_COMFORTABLE)).width

    def _roomiest(self, column: int) -> Spacing:
        """Spare rows go between the wires and to the biases, and spare columns to notes."""
        wires, spacing = self.wires, self._plain(column)
        wishes = [
            spacing._replace(row=row, biases=biases)
            for row in range(_MOST_ROW_PITCH, 0, -1)
            for biases in (column >= _COMFORTABLE and not spacing.value, False)
        ]
        spacing = next(
            (each for each in wishes if wires.size(each).height <= self.room.height), spacing
        )
        spare = self.room.width - wires.size(spacing).width
        notes = [each for each in _NOTE_WIDTHS if each <= spare and spacing.row > 2]
        return spacing._replace(note=notes[0]) if notes and wires.notes else spacing

    @property
    def spacing(self) -> Spacing:
        return self._roomiest(_COLUMN_WIDTHS[self.level])

    def zoom_levels(self) -> tuple[int, int]:
        """The best is the widest that fits, unless one that is still roomy has more notes."""
        ranks = [
            (spacing.column >= _COMFORTABLE + 2 and spacing.note, level)
            for level, spacing in enumerate(map(self._roomiest, _COLUMN_WIDTHS))
            if self.wires.size(spacing).width <= self.room.width
        ]
        return len(_COLUMN_WIDTHS), max(ranks, default=(0, 0))[1]

    def extent(self) -> Size:
        return self.wires.size(self.spacing)

    def fixed_margin(self) -> Offset:
        return self.wires.origin(self.spacing)

    def cell_of(self, spot: Spot) -> Offset:
        return self.wires.cell_of(spot, self.spacing)

    def spot_at(self, cell: Offset) -> Spot | None:
        return self.wires.spot_at(cell, self.corner, self.spacing)

    def neighbour(self, across: int, down: int) -> Spot:
        if self.selected is None:
            return Spot(int(self.wires.rows[-1 if min(across, down) < 0 else 0]))
        return self.wires.neighbour(self.selected, across, down)

    def paint(self, canvas: Canvas) -> str:
        subject, found = self.subject, {spot.node for spot in self.found}
        lit = Highlights(
            subject.values, self.lit, found, subject.off_nodes, subject.is_cut, subject.growth
        )
        WirePainter(self.wires, self.spacing, lit, canvas, self.palette).paint()
        return subject.title

    def legend(self) -> list[Line]:
        """The symbols that this network uses."""
        subject, wiring, palette = self.subject, self.subject.wiring, self.palette
        symbols = {
            ("+", art.heat(palette, 0.7, 1), "adds"): True,
            ("-", art.heat(palette, -0.7, 1), "subtracts"): True,
            ("─│─", palette.muted, "no edge"): True,
            ("×", palette.muted, "disabled"): not wiring.enabled.all(),
            ("○◇", palette.muted, "unused"): not wiring.used_nodes.all(),
            ("┄", palette.muted, "carries 0"): bool(subject.thought),
            ("★", palette.good, "new"): bool(subject.growth.new_edges),
            ("✖", palette.bad, "lost"): bool(subject.growth.lost_edges),
            ("↺", palette.text, "feeds itself"): (wiring.sources == wiring.targets).any(),
        }
        flow = [Segment("Values flow → to a weight, then ↓", palette.muted)]
        return [flow, *(art.key(*symbol, palette) for symbol, used in symbols.items() if used)]
