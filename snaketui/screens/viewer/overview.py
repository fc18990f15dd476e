"""A layered network's first page: its layers, the inputs that matter, and what each unit does."""

from collections.abc import Iterator

import numpy as np
from rich.segment import Segment
from textual.geometry import Offset, Size

from players.networks.wiring import Spot
from snaketui.screens.viewer.picture import NetworkPicture
from snaketui.themes import ink
from snaketui.widgets import network_art as art
from snaketui.widgets.canvas import Canvas
from snaketui.widgets.drawing import bar, fitted, wrapped
from snaketui.widgets.panel import Line
from snaketui.wording import counted

_MOST_INPUTS = 12
_WORTH_NAMING = 0.3  # of a unit's strongest source


class Overview(NetworkPicture):
    NAME = "overview"
    _listed_for: object = None
    _rows: list[Line | int]  # a heading, or a node

    @property
    def rows(self) -> list[Line | int]:
        subject = self.subject
        key = subject.wiring, subject.study is None, not subject.thought, self.room, self.palette
        if key != self._listed_for:
            self._listed_for = key
            self._rows = list(self._list_rows())
        return self._rows

    def _list_rows(self) -> Iterator[Line | int]:
        subject, wiring, palette = self.subject, self.subject.wiring, self.palette
        layers = [[wiring.position[at] for at in layer] for layer in wiring.network.layers]
        in_play = map(subject.values_in_play, range(len(wiring.nodes)))
        self._spreads = np.array([1.0 if each is None else each.std().round(9) for each in in_play])
        inputs = self._ranked(layers[0])[:_MOST_INPUTS]
        self._name_width = max(7, *(len(wiring.nodes[at].name) for at in inputs + layers[1]))
        self._greatest = {
            role: max((subject.effect_of(Spot(at)) or 1e-9 for at in nodes), default=1)
            for role, nodes in (("input", wiring.inputs), ("hidden", wiring.hidden))
        }
        yield self._chain(layers)
        story = "The highest output is the move."
        if subject.folded:
            story = "It rates left, ahead and right in turn, and the best is the move."
        story += " A part decides a move if switching it off changes that move."
        yield from wrapped(story, self.room.width - 2, palette.muted)
        yield []
        some = f"the {len(inputs)} that decide most" if len(inputs) < len(layers[0]) else ""
        yield self._heading("Inputs", some)
        yield from inputs
        for depth, units in enumerate(layers[1:-1], 1):
            yield from ([], self._heading(f"Layer {depth}", "active  responds to"))
            yield from self._ranked(units)
        yield from ([], self._heading("Outputs", "        responds to"))
        yield from layers[-1]

    def _ranked(self, nodes: list[int]) -> list[int]:
        """Idle ones come last."""
        effect_of = self.subject.effect_of
        return sorted(nodes, key=lambda at: (not self._spreads[at], -(effect_of(Spot(at)) or 0)))

    def _chain(self, layers: list[list[int]]) -> Line:
        line, palette = Line(), self.palette
        for layer in layers:
            node = self.subject.wiring.nodes[layer[0]]
            noun = node.role if node.role != "hidden" else "unit"
            line += [
                Segment(" ─▶ " * bool(line), palette.muted),
                Segment(f"{art.GLYPHS[node.role]} ", ink(art.role_colour(palette, node.role))),
                Segment(counted(len(layer), noun), palette.strong),
            ]
        return line

    @property
    def _bar_width(self) -> int:
        return max(5, min(24, self.room.width // 7))

    @property
    def _value_width(self) -> int:
        values = self.subject.values
        return 0 if values is None else 6 * values.shape[1] + 1

    def _heading(self, title: str, columns: str) -> Line:
        now = {0: "", 7: "   now"}.get(self._value_width, "  left ahead right")
        names = now.ljust(self._value_width) + " decides".ljust(self._bar_width + 8) + columns
        palette = self.palette
        return [
            Segment(title.ljust(self._name_width), palette.strong),
            Segment(names, palette.muted),
        ]

    def _node_line(self, at: int, off: bool) -> Line:
        subject, palette = self.subject, self.palette
        node, effect = subject.wiring.nodes[at], subject.effect_of(Spot(at))
        style = palette.text if self._spreads[at] else palette.muted
        if self.lit and self.lit.node == at:
            style = palette.badge(palette.gold)
        elif Spot(at) in self.found:
            style = palette.accent
        line = [Segment(node.name.ljust(self._name_width), style)]
        if (values := subject.values) is not None:
            for value in values[at].tolist():
                line.append(
                    Segment(f"{art.figure(value):>6}", palette.text if value else palette.faint)
                )
            line.append(Segment(" "))
        if effect is None or off:
            line.append(Segment((" ⊘ off" * off).ljust(self._bar_width + 8), palette.bad))
        else:
            gauge = bar(
                effect / self._greatest[node.role], self._bar_width, palette.good, palette.faint
            )
            line += [Segment(" "), *gauge, Segment(f" {art.share(effect):>4}  ", palette.text)]
        room = self.room.width - Segment.get_line_length(line) - 2
        if node.role == "input":
            return [
                *line,
                Segment(
                    fitted(subject.meanings.get(node.name, "") * (room > 14), room), palette.muted
                ),
            ]
        if not self._spreads[at]:
            return [*line, Segment("  idle", palette.muted)]
        in_play = subject.values_in_play(at) if node.role == "hidden" else None
        active = "" if in_play is None else art.share(float((in_play > 0).mean()))
        return [*line, Segment(f"{active:>6} ", palette.muted), *self._responses(at, room - 7)]

    def _responses(self, at: int, width: int) -> Line:
        """Its sources, by weight times how much they vary in play."""
        wiring, line = self.subject.wiring, Line()
        edges = np.flatnonzero(wiring.targets == at)
        pulls = wiring.weights[edges] * self._spreads[wiring.sources[edges]]
        for place in np.argsort(-np.abs(pulls))[:6]:
            text = (
                f" {'+-'[int(pulls[place] < 0)]}{wiring.nodes[wiring.sources[edges[place]]].name}"
            )
            weak = abs(pulls[place]) < _WORTH_NAMING * np.abs(pulls).max()
            if weak or Segment.get_line_length(line) + len(text) > width:
                break
            line.append(Segment(text, ink(art.sign_colour(self.palette, pulls[place]))))
        return line

    def least_width(self) -> int:
        return 88

    def extent(self) -> Size:
        return self.room.with_height(len(self.rows))

    def fixed_margin(self) -> Offset:
        return Offset(0, 6)

    def cell_of(self, spot: Spot) -> Offset:
        return Offset(0, self.rows.index(spot.node) if spot.node in self.rows else 0)

    def spot_at(self, cell: Offset) -> Spot | None:
        row = self.rows[cell.y] if cell.y < len(self.rows) else None
        return Spot(row) if isinstance(row, int) else None

    def neighbour(self, across: int, down: int) -> Spot:
        nodes = [row for row in self.rows if isinstance(row, int)]
        if self.selected is None or self.selected.node not in nodes:
            return Spot(nodes[0])
        return Spot(nodes[(nodes.index(self.selected.node) + across + down) % len(nodes)])

    def paint(self, canvas: Canvas) -> str:
        off = self.subject.off_nodes
        for y, row in enumerate(self.rows[canvas.top :][: canvas.height], canvas.top):
            canvas.write_line(
                1, y, self._node_line(row, row in off) if isinstance(row, int) else row
            )
        return "Overview"

    def legend(self) -> list[Line]:
        palette, save = self.palette, self.subject.save
        sees = bool(save and save.sense_set.sparse)
        return [
            art.key("+", palette.info, "rises with", palette),
            art.key("-", palette.warning, "falls with", palette),
            art.key("active", palette.text, "how often it is above 0", palette),
            art.key("idle", palette.text, "never changes", palette),
        ] + [art.place_key(palette)] * sees
