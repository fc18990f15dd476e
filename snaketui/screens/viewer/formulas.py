"""An evolved network as a formula for each node, which needs no row for an input.

    h9 ◆ tanh     -0.48 room  -1.21 tail
rating ■ sum      +0.40 room  +0.55 h9
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rich.segment import Segment
from textual.geometry import Offset, Size

from players.networks.layout import lay_out
from players.networks.wiring import Spot, Wiring
from snaketui.screens.viewer.picture import NetworkPicture
from snaketui.widgets import network_art as art
from snaketui.widgets.canvas import Canvas
from snaketui.widgets.panel import Line

_WEIGHT = 5  # cells
_VALUE = 6  # cells, after a name
_GAP = 2  # between terms


class Term(NamedTuple):
    """A weight and the name of its source, or with no edge a node's own name."""

    spot: Spot
    cell: Offset
    width: int


def _function(wiring: Wiring, at: int) -> str:
    node = wiring.nodes[at]
    if node.activation == "identity":
        return f"{node.aggregation} of"
    return f"{node.activation} of" + f" {node.aggregation} of" * (node.aggregation != "sum")


@lru_cache(maxsize=4)
def _terms(wiring: Wiring, shown: bytes, width: int, airy: bool, value: int) -> list[Term]:
    """In reading order. Each node comes after those that feed it, its largest weights first."""
    nodes = np.concatenate(lay_out(wiring).columns)[len(wiring.inputs) :].tolist()
    names = max(len(wiring.nodes[at].name) for at in nodes)
    margin = names + value + max(len(_function(wiring, at)) for at in nodes) + 5
    into: dict[int, list[int]] = {at: [] for at in nodes}
    for edge in wiring.strongest_first(np.frombuffer(shown, np.bool_)):
        into[wiring.targets[edge]].append(edge)
    terms, y = [], 0
    for at in nodes:
        name = len(wiring.nodes[at].name)
        terms.append(Term(Spot(at), Offset(1 + names - name, y), name))
        x = margin
        for edge in into[at]:
            span = _WEIGHT + 1 + len(wiring.nodes[wiring.sources[edge]].name) + value
            x, y = (margin, y + 1) if x > margin and x + span > width else (x, y)
            terms.append(Term(Spot(at, edge), Offset(x, y), span))
            x += span + _GAP
        y += 1 + airy
    return terms


class Formulas(NetworkPicture):
    NAME = "formulas"

    def _laid_out(self, airy: bool) -> list[Term]:
        """A disabled edge is no part of a formula, but one that has just been lost is marked."""
        subject, wiring = self.subject, self.subject.wiring
        shown, lost = wiring.enabled.copy(), subject.growth.lost_edges
        for at in np.flatnonzero(~shown).tolist() if lost else ():
            shown[at] = (wiring.edges[at].source, wiring.edges[at].target) in lost
        value = _VALUE * bool(subject.thought)
        return _terms(wiring, shown.tobytes(), self.room.width, airy, value)

    @property
    def terms(self) -> list[Term]:
        airy = self._laid_out(airy=True)
        return airy if airy[-1].cell.y < self.room.height else self._laid_out(airy=False)

    def least_width(self) -> int:
        return 84

    def extent(self) -> Size:
        return self.room.with_height(self.terms[-1].cell.y + 1)

    def fixed_margin(self) -> Offset:
        return Offset(0, 1)

    def _source(self, term: Term) -> int:
        node, edge = term.spot
        return node if edge is None else int(self.subject.wiring.sources[edge])

    def _place_of(self, spot: Spot) -> int:
        """That of a disabled edge is its target's, and an input's is where it is first named."""
        terms = self.terms
        if spot.edge is not None:
            spot = Spot(int(self.subject.wiring.targets[spot.edge]), spot.edge)
        spots = [term.spot for term in terms]
        for wanted in (spot, Spot(spot.node)):
            if wanted in spots:
                return spots.index(wanted)
        return next((at for at, term in enumerate(terms) if self._source(term) == spot.node), 0)

    def cell_of(self, spot: Spot) -> Offset:
        return Offset(0, self.terms[self._place_of(spot)].cell.y)

    def spot_at(self, cell: Offset) -> Spot | None:
        """A weight is its edge, and a name its node."""
        for term in self.terms:
            if term.cell.y == cell.y and 0 <= (inside := cell.x - term.cell.x) < term.width:
                return term.spot if inside < _WEIGHT else Spot(self._source(term))
        return None

    def neighbour(self, across: int, down: int) -> Spot:
        """Left and right go through the terms, and up and down through the nodes."""
        spots = [term.spot for term in self.terms]
        if self.selected is None:
            return spots[0]
        place = self._place_of(self.selected)
        if across:
            return spots[(place + across) % len(spots)]
        nodes = [spot for spot in spots if spot.edge is None]
        return nodes[(nodes.index(Spot(spots[place].node)) + down) % len(nodes)]

    def paint(self, canvas: Canvas) -> str:
        subject, terms, values = self.subject, self.terms, self.subject.values
        first, last = (
            bisect_left(terms, y, key=lambda term: term.cell.y)
            for y in (canvas.top, canvas.top + canvas.height)
        )
        fed = {term.spot.node for term in terms[first:last] if term.spot.edge is not None}
        for term in terms[first:last]:
            line = [*self._weight(term.spot), self._named(self._source(term))]
            if values is not None:
                value = float(values[self._source(term), (subject.move or 0) * subject.folded])
                line.append(Segment(f"={art.figure(value)}".ljust(_VALUE), self.palette.muted))
            if term.spot.edge is None:
                line += self._head(term.spot.node, term.spot.node in fed)
            canvas.write_line(*term.cell, line)
        if subject.folded and subject.thought and subject.move is not None:
            return f"{subject.title}: now {subject.thought.moves[subject.move]}"
        return subject.title

    def _named(self, at: int) -> Segment:
        subject, palette, spot = self.subject, self.palette, self.lit
        style = palette.text if subject.wiring.used_nodes[at] else palette.muted
        if spot == Spot(at):
            style = palette.badge(palette.gold)
        elif Spot(at) in self.found:
            style = palette.accent
        return Segment(subject.wiring.nodes[at].name, style)

    def _head(self, at: int, is_fed: bool) -> Line:
        subject, palette = self.subject, self.palette
        glyph = art.node_glyph(subject.wiring, at, subject.growth, subject.off_nodes, palette)
        function = _function(subject.wiring, at) + " nothing, so it never changes" * (not is_fed)
        return [Segment(" "), Segment(*glyph), Segment(f" {function}", palette.muted)]

    def _weight(self, spot: Spot) -> Iterator[Segment]:
        subject, wiring, palette = self.subject, self.subject.wiring, self.palette
        if spot.edge is None:
            return
        edge = wiring.edges[spot.edge]
        text, style = art.signed(edge.weight), art.weight_style(wiring, spot.edge, palette)
        if not edge.enabled:
            text, style = "✖", palette.bad
        elif subject.off and subject.is_cut(spot.edge):
            text, style = "⊘", palette.bad
        elif (edge.source, edge.target) in subject.growth.new_edges:
            style = palette.badge(palette.green)
        if self.lit and self.lit.edge == spot.edge:
            style = palette.badge(palette.gold)
        yield from (Segment(text.rjust(_WEIGHT), style), Segment(" "))

    def legend(self) -> list[Line]:
        subject, palette = self.subject, self.palette
        items = [
            [
                Segment(
                    "Each number multiplies the name after it. Choose a node for its bias",
                    palette.muted,
                )
            ]
        ]
        symbols = {
            ("◇", palette.muted, "unused"): not subject.wiring.used_nodes[
                subject.wiring.hidden
            ].all(),
            ("+1", palette.badge(palette.green), "new"): bool(subject.growth.new_edges),
            ("✖", palette.bad, "lost"): bool(subject.growth.lost_edges),
        }
        return items + [art.key(*symbol, palette) for symbol, used in symbols.items() if used]
