"""The list beside the picture: the lit node and its edges, or the network as a whole."""

from collections.abc import Sequence

from rich.segment import Segment

from players.learned.save import Save
from players.networks.wiring import Wiring
from snaketui.library.facts import network_facts, origin_facts
from snaketui.screens.viewer.rows import fact_lines, labelled
from snaketui.screens.viewer.subject import Spot, Subject
from snaketui.themes import ink
from snaketui.widgets import network_art as art
from snaketui.widgets.drawing import bar, flowed, wrapped
from snaketui.widgets.item_list import Caption, ItemList
from snaketui.widgets.panel import Line, Panel

_HEADLINE = ("score", "board", "layers", "hidden nodes", "enabled edges", "flow")
_STRONGEST = 40
_MOST_LISTED = 2000  # edges each way, the strongest
_WIDE = 36  # columns from which each weight has a bar


class KeyFacts(Panel):
    """The main facts, on one line."""

    DEFAULT_CSS = "KeyFacts { height: 1; padding-left: 1; }"

    def __init__(self, wiring: Wiring, save: Save | None) -> None:
        super().__init__()
        facts = dict(origin_facts(save) + network_facts(wiring))
        self._maker = save.title if save else "neat-python"
        self._facts = [(name, facts[name]) for name in _HEADLINE if name in facts]

    def draw(self, width: int, height: int) -> list[Line]:
        palette = self.palette
        items = [
            [Segment(f"{name} ", palette.muted), Segment(text, palette.text)]
            for name, text in self._facts
        ]
        return flowed([[Segment(self._maker, palette.strong)], *items], width)[:1]


class NodeDetails(ItemList[Spot]):
    """Each edge's item is the spot that lights it."""

    def __init__(self, subject: Subject, save: Save | None) -> None:
        super().__init__("About")
        self._subject, self._save = subject, save
        self.node: int | None = None

    def describe(self, subject: Subject, save: Save | None, spot: Spot | None) -> None:
        node = spot.node if spot else None
        if (subject, node) == (self._subject, self.node):
            self.point_at(spot)
            return
        self._subject, self._save, self.node = subject, save, node
        title = "About" if node is None else subject.wiring.nodes[node].name
        self.border_title = f" {title} "
        self.reload(spot)

    def list_rows(self, width: int) -> Sequence[Spot | Caption]:
        return self._overview(width) if self.node is None else self._of_node(self.node, width)

    def _overview(self, width: int) -> list[Spot | Caption]:
        subject, wiring = self._subject, self._subject.wiring
        facts = [*origin_facts(self._save), *network_facts(subject.whole)]
        lines = fact_lines(facts, width, self.palette)
        lines += [[], [Segment("Strongest edges", self.palette.strong)]]
        edges = wiring.strongest_first(wiring.used_edges)[:_STRONGEST]
        return [*map(Caption, lines), *(Spot(int(wiring.targets[at]), at) for at in edges)]

    def _of_node(self, at: int, width: int) -> list[Spot | Caption]:
        wiring, palette, growth = self._subject.wiring, self.palette, self._subject.growth
        node = wiring.nodes[at]
        rows: list[Spot | Caption] = []
        if node.role != "input":
            function = node.activation + (f" of {node.aggregation}" * (node.aggregation != "sum"))
            facts = [("bias", f"{node.bias:+.4g}"), ("activation", function)]
            facts += [("response", f"{node.response:.4g}")] * (node.response != 1)
            rows += map(Caption, fact_lines(facts, width, palette))
        elif self._save:
            meaning = self._save.sense_set.inputs[wiring.inputs.tolist().index(at)].meaning
            rows += map(Caption, wrapped(meaning, width, palette.muted))
        fed = (wiring.enabled & (wiring.targets == at)).any()
        for applies, note, style in (
            (node.id in growth.new_nodes, "New in this champion.", palette.good),
            (node.id in growth.lost_nodes, "Lost in this champion.", palette.bad),
            (node.role != "input" and not fed, "Nothing feeds it.", palette.muted),
            (not wiring.used_nodes[at], "It reaches no output.", palette.muted),
            (self._save and self._held_at_zero(at), "Held at 0 in this run.", palette.warning),
        ):
            if applies:
                rows.append(Caption([Segment(note, style)]))

        numbered = any(edge.innovation is not None for edge in wiring.edges[:1])
        leaving = [edge for edge in wiring.out_of(at) if wiring.targets[edge] != at]
        for title, edges in (("From", wiring.into(at)), ("To", leaving)):
            if edges:
                heading = [Segment(f"{title} {len(edges):,}", palette.strong)]
                columns = [Segment("weight" + "   id" * numbered, palette.muted)]
                rows += [Caption([])] * bool(rows) + [Caption(labelled(heading, columns, width))]
                rows += [Spot(at, edge) for edge in edges[:_MOST_LISTED]]
        return rows

    def _held_at_zero(self, at: int) -> bool:
        assert self._save
        off = self._save.sense_set.matching(self._save.settings.off)
        return at in self._subject.wiring.inputs[off]

    def draw_item(self, item: Spot, width: int) -> Line:
        subject, palette, at = self._subject, self.palette, item.edge
        assert at is not None
        if self.node is None:
            words = subject.edge_in_words(at)
            words = words if width >= _WIDE else words.replace(" → ", "→")
            return labelled([Segment(words, palette.text)], self._weight(at, width - 8), width)
        other = subject.wiring.sources[at] + subject.wiring.targets[at] - item.node
        edge = subject.wiring.edges[at]
        mark = Segment("✓", palette.muted) if edge.enabled else Segment("×", palette.muted)
        if subject.new_edges[at] or subject.lost_edges[at]:
            mark = Segment("✚", palette.good) if edge.enabled else Segment("✖", palette.bad)
        name = Segment(
            f" {subject.wiring.nodes[other].name}", palette.text if edge.enabled else palette.muted
        )
        figures = self._weight(at, width)
        if edge.innovation is not None:
            figures.append(Segment(f" {edge.innovation:>4}", palette.muted))
        return labelled([mark, name], figures, width)

    def _weight(self, at: int, width: int) -> list[Segment]:
        wiring, palette = self._subject.wiring, self.palette
        edge = wiring.edges[at]
        style = ink(art.sign_colour(palette, edge.weight)) if edge.enabled else palette.muted
        gauge = (
            bar(wiring.strengths[at], width - 28, style, palette.faint) if width >= _WIDE else []
        )
        return [*gauge, Segment(f" {art.signed(edge.weight)}", style)]
