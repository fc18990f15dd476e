"""The network as a layered graph."""

import numpy as np
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Size

from players.networks.wiring import Flags, Floats, Ints
from snaketui.screens.viewer.picture import Picture
from snaketui.screens.viewer.subject import Spot, Subject
from snaketui.themes import ink
from snaketui.widgets import network_art as art
from snaketui.widgets.canvas import DASHED, DOTS, DOTTED, SOLID, Canvas
from snaketui.widgets.panel import Line

_ZOOM_STEP = 1.5
_LEAST_ZOOMS = 4
_ROOM_FOR_A_NODE = Size(10, 2)  # with its label
_CHIP_GAP = 2
_MOST_LABELS = 600

# More edges than this would only darken the picture. The strongest and the lit ones are drawn.
_FEW_EDGES, _MANY_EDGES, _CELLS_AN_EDGE = 150, 1000, 40

# Kinds of curve, after the signed shades.
_DIMMED, _OFF, _NEW, _LOST, _CHOSEN = range(2 * art.SHADES, 2 * art.SHADES + 5)

# Kinds of node: the roles, and then these.
_ROLES = tuple(art.GLYPHS)
_HOLLOW = {"input": "○", "hidden": "◇", "output": "□"}
_UNUSED_INPUT, _UNUSED_NODE, _NEW_NODE, _LOST_NODE = range(len(_ROLES), len(_ROLES) + 4)


def _faded(strengths: Floats, size: Size) -> Floats:
    """The more crowded the picture, the further its middling edges fade behind the strongest."""
    count = len(strengths)
    if not count:
        return strengths
    middling = np.clip(np.median(strengths), 0.01, 0.99)
    wanted = np.clip(0.5 * size.area**0.5 / count, 0.12, 0.85)
    faded: Floats = strengths ** np.clip(np.log(wanted) / np.log(middling), 0.5, max(1, count / 40))
    return faded


class Plot:
    """Where everything lies in a picture of one size."""

    def __init__(self, subject: Subject, size: Size) -> None:
        self.subject, self.size = subject, size
        wiring = subject.wiring
        inputs = wiring.network.inputs
        left = max(map(len, inputs)) + 2
        right = size.width - max(map(len, wiring.network.outputs)) - 3
        self.cells = art.place(subject.layout, left, max(left + 2, right), size.height)
        self.cells[wiring.inputs, 1] = art.spaced_rows(art.runs_of(inputs), size.height)

        self.kinds = np.array([_ROLES.index(node.role) for node in wiring.nodes])
        unused = ~wiring.used_nodes
        self.kinds[unused] = np.where(self.kinds[unused] == 0, _UNUSED_INPUT, _UNUSED_NODE)
        self.kinds[[wiring.position[node] for node in subject.growth.new_nodes]] = _NEW_NODE
        self.kinds[[wiring.position[node] for node in subject.growth.lost_nodes]] = _LOST_NODE
        self.loops = wiring.sources == wiring.targets
        self.weakest_first = np.argsort(np.where(wiring.used_edges, np.abs(wiring.weights), -1))
        looped = set(wiring.sources[self.loops & wiring.enabled].tolist())
        self.labels = [node.name + "↺" * (at in looped) for at, node in enumerate(wiring.nodes)]
        self.widths = np.ones(len(wiring.nodes), np.intp)
        self._make_chips((right - left) // (len(subject.layout.columns) - 1))

    def _make_chips(self, step: int) -> None:
        """Where a column has room, its hidden nodes carry their names."""
        for nodes in self.subject.layout.columns[1:-1]:
            widths = np.array([1 + len(self.labels[at]) for at in nodes])
            if len(nodes) <= self.size.height and widths.max() + _CHIP_GAP <= step:
                self.widths[nodes] = widths
                self.cells[nodes, 0] -= widths.max() // 2


class Graph(Picture):
    _plot: Plot | None = None

    def _sizes(self) -> list[Size]:
        """From the whole network in view to room for every label."""
        layout, (width, height) = self.subject.layout, self.size
        sizes = [Size(max(1, width), max(1, height))]
        if height < len(self.subject.wiring.inputs):
            sizes.append(sizes[0].with_height(len(self.subject.wiring.inputs)))
        wide = _ROOM_FOR_A_NODE.width * (len(layout.columns) + 2)
        high = _ROOM_FOR_A_NODE.height * layout.tallest
        while len(sizes) < _LEAST_ZOOMS or sizes[-1].width < wide or sizes[-1].height < high:
            width, height = sizes[-1]
            early = len(sizes) < _LEAST_ZOOMS
            across, down = (
                _ZOOM_STEP if early or lacks else 1 for lacks in (width < wide, height < high)
            )
            sizes.append(Size(int(width * across + 0.5), int(height * down + 0.5)))
        return sizes

    def zoom_levels(self) -> tuple[int, int]:
        return len(self._sizes()), int(self.size.height < len(self.subject.wiring.inputs))

    def extent(self) -> Size:
        return self._sizes()[self.level]

    @property
    def plot(self) -> Plot:
        size = self.extent()
        if not (self._plot and self._plot.subject is self.subject and self._plot.size == size):
            self._plot = Plot(self.subject, size)
        return self._plot

    def cell_of(self, spot: Spot) -> Offset:
        return Offset(*self.plot.cells[spot.node].tolist())

    def spot_at(self, cell: Offset) -> Spot | None:
        """The nearest node, if it is near. An input or output also answers to its name."""
        wiring = self.subject.wiring
        across, down = (self.plot.cells - cell).T
        across += np.clip(-across, 0, self.plot.widths - 1)
        across[wiring.inputs] = np.minimum(across[wiring.inputs], 0)
        across[wiring.outputs] = np.maximum(across[wiring.outputs], 0)
        distances = np.abs(across) + 2 * np.abs(down)
        return Spot(int(distances.argmin())) if distances.min() <= 3 else None

    def neighbour(self, across: int, down: int) -> Spot:
        layout = self.subject.layout
        if self.selected is None:
            return Spot(int(layout.columns[-1 if across < 0 else 0][-1 if down < 0 else 0]))
        node, rows = self.selected.node, self.plot.cells[:, 1]
        column = layout.columns[np.clip(layout.column[node] + across, 0, len(layout.columns) - 1)]
        if node not in column:
            return Spot(int(column[np.abs(rows[column] - rows[node]).argmin()]))
        return Spot(int(column[(column.tolist().index(node) + down) % len(column)]))

    def paint(self, canvas: Canvas) -> str:
        wiring, plot, spot = self.subject.wiring, self.plot, self.lit
        centres = [spot.node] if spot else []
        lit_edges = np.isin(wiring.sources, centres) | np.isin(wiring.targets, centres)
        lit_nodes = np.full(len(wiring.nodes), not spot)
        lit_nodes[[*centres, *(found.node for found in self.found)]] = True
        lit_nodes[wiring.sources[lit_edges]] = lit_nodes[wiring.targets[lit_edges]] = True

        most = int(np.clip(plot.size.area // _CELLS_AN_EDGE, _FEW_EDGES, _MANY_EDGES))
        self._paint_edges(canvas, plot, lit_edges, most)
        self._paint_nodes(canvas, plot, lit_nodes)
        notes = [f"zoom {self.level + 1} of {len(self._sizes())}"] if self.level else []
        if len(wiring.edges) > most:
            notes.append(f"strongest {most:,} of {len(wiring.edges):,} edges")
        return " · ".join(["Network", *notes])

    def _paint_edges(self, canvas: Canvas, plot: Plot, lit: Flags, most: int) -> None:
        subject, wiring, spot, palette = self.subject, self.subject.wiring, self.lit, self.palette
        ranked = plot.weakest_first[~plot.loops[plot.weakest_first]]
        forward = lit if spot else subject.new_edges | subject.lost_edges
        behind = ranked[-most:][~forward[ranked[-most:]]]
        chosen = [spot.edge] if spot and spot.edge is not None and not plot.loops[spot.edge] else []
        edges = np.concatenate(
            (behind, ranked[forward[ranked]][-_MANY_EDGES:], np.array(chosen, np.intp))
        )

        weights, strengths = wiring.weights[edges], wiring.strengths[edges]
        kinds = art.shades_of(
            weights, 0.25 + 0.75 * strengths if spot else _faded(strengths, plot.size)
        )
        strokes = np.where(weights < 0, DASHED, SOLID)
        idle = ~wiring.used_edges[edges]
        kinds[idle], strokes[idle] = _OFF, DOTTED
        kinds[subject.new_edges[edges]], kinds[subject.lost_edges[edges]] = _NEW, _LOST
        if spot:
            kinds[: len(behind)] = _DIMMED
        kinds[len(edges) - len(chosen) :] = _CHOSEN
        styles = [
            *art.signed_inks(palette),
            art.dimmed_ink(palette),
            ink(palette.faded(palette.foreground, 0.36)),
            ink(palette.green, bold=True),
            ink(palette.red, bold=True),
            palette.accent,
        ]
        starts, ends = plot.cells[wiring.sources[edges]], plot.cells[wiring.targets[edges]]
        starts[:, 0] += plot.widths[wiring.sources[edges]] - 1
        paths = art.edge_paths(starts, ends)
        canvas.curves(paths, strokes, kinds, styles)
        back = starts[:, 0] >= ends[:, 0]
        middles = (paths[back, paths.shape[1] // 2] // DOTS).astype(np.intp)
        canvas.stamp(middles, kinds[back], [("◂", style) for style in styles])

    def _marks(self) -> list[tuple[str, Style]]:
        """By kind of node; then the same again, dimmed."""
        palette = self.palette
        marks = [(art.GLYPHS[role], ink(art.role_colour(palette, role))) for role in _ROLES]
        marks += [(_HOLLOW[role], palette.muted) for role in ("input", "hidden")]
        marks += [("✚", ink(palette.green, bold=True)), ("✖", ink(palette.red, bold=True))]
        return marks + [(glyph, palette.faint) for glyph, _ in marks]

    def _paint_nodes(self, canvas: Canvas, plot: Plot, lit: Flags) -> None:
        marks, palette, spot = self._marks(), self.palette, self.lit
        kinds: Ints = plot.kinds + len(marks) // 2 * ~lit
        dim_first = np.argsort(lit, kind="stable")
        canvas.stamp(plot.cells[dim_first], kinds[dim_first], marks)

        # A node with no room for its name gets it only while it matters, and where it fits.
        nodes, found = self.subject.wiring.nodes, {each.node for each in self.found}
        shown, dimmed = canvas.shows(plot.cells), ink(palette.faded(palette.foreground, 0.36))
        for at in shown[np.argsort(~lit[shown], kind="stable")][:_MOST_LABELS].tolist():
            glyph, colour = marks[kinds[at]]
            style = (
                palette.muted if plot.kinds[at] in (_UNUSED_INPUT, _UNUSED_NODE) else palette.text
            )
            style = palette.accent if at in found else style if lit[at] else dimmed
            if plot.widths[at] > 1:
                chip = Style(bgcolor=(palette.panel if lit[at] else palette.surface).rich_color)
                canvas.write(*Offset(*plot.cells[at].tolist()), glyph, colour + chip)
                self._label(canvas, plot, at, style + chip, insist=True)
            elif nodes[at].role != "hidden" or at in found or (spot and lit[at]):
                self._label(canvas, plot, at, style, insist=False)
        if spot:
            canvas.write(*self.cell_of(spot), marks[kinds[spot.node]][0], palette.accent)
            self._label(canvas, plot, spot.node, palette.badge(palette.gold), insist=True)

    def _label(self, canvas: Canvas, plot: Plot, at: int, style: Style, insist: bool) -> None:
        text, (x, y) = plot.labels[at], plot.cells[at].tolist()
        role = self.subject.wiring.nodes[at].role
        x += {"input": -len(text) - 1, "hidden": 1 if insist else 2, "output": 2}[role]
        if insist or canvas.is_free(x, y, len(text)):
            canvas.write(x, y, text, style)

    def legend(self) -> list[Line]:
        """The symbols that this network uses."""
        subject, wiring, palette = self.subject, self.subject.wiring, self.palette
        plot, inks, marks = self.plot, art.signed_inks(palette), self._marks()
        meanings = (*_ROLES, "unused", "unused", "new", "lost")
        nodes = [(*marks[kind], meanings[kind]) for kind in sorted(set(map(int, plot.kinds)))]
        column = subject.layout.column
        leads_back = (column[wiring.sources] >= column[wiring.targets]) & ~plot.loops
        idle = ~wiring.used_edges & ~subject.lost_edges
        edges = {
            (art.SOLID_KEY, inks[art.SHADES - 1], "positive"): True,
            (art.DASHED_KEY, inks[-1], "negative"): True,
            (art.DOTTED_KEY, palette.muted, "off or unused"): idle.any(),
            (art.SOLID_KEY, palette.good, "new"): subject.new_edges.any(),
            (art.DOTTED_KEY, palette.bad, "lost"): subject.lost_edges.any(),
            ("◂", palette.text, "leads back"): leads_back.any(),
            ("↺", palette.text, "feeds itself"): (plot.loops & wiring.enabled).any(),
        }
        ramp = [Segment("━", style) for style in inks[: art.SHADES]]
        strong = art.signed(wiring.strong_weight).strip()[1:]
        scale = [Segment("weight 0 ", palette.muted), *ramp, Segment(f" {strong}", palette.muted)]
        items = [*nodes, *(item for item, present in edges.items() if present)]
        listed = [("✓", palette.text, "enabled"), ("×", palette.text, "disabled")]
        keys = [art.key(*item, palette) for item in items]
        return [*keys, scale, *(art.key(*item, palette) for item in listed)]
