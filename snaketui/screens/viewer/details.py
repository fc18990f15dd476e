"""The list beside the picture: the lit node and its edges, or the network as a whole."""

from collections.abc import Iterator

import numpy as np
from rich.segment import Segment

from players.game.grid import MOVE_NAMES
from players.networks.wiring import Floats, Spot
from snaketui.library.facts import network_facts, origin_facts
from snaketui.screens.viewer.rows import fact_lines, labelled
from snaketui.screens.viewer.subject import Subject
from snaketui.themes import ink
from snaketui.widgets import network_art as art
from snaketui.widgets.drawing import bar, columns, side_by_side, wrapped
from snaketui.widgets.item_list import Caption, ItemList
from snaketui.widgets.panel import Line
from snaketui.widgets.thumbnail import position_thumbnail
from snaketui.wording import counted

_RANKED = 40
_MOST_LISTED = 2000  # edges each way, the strongest
_FIGURES_WIDTH = 16  # of an edge's weight and effect, and the gaps
_LEAST_BAR = 5
_THUMBNAIL = 12, 10  # tiles; a larger board is cut down to those around the head


class NodeDetails(ItemList[Spot]):
    """Each edge's item is the spot that lights it."""

    def __init__(self, subject: Subject) -> None:
        super().__init__("About")
        self._subject = subject
        self.node: int | None = None
        self._names_width = 0

    def describe(self, subject: Subject, spot: Spot | None) -> None:
        self._subject, self.node = subject, spot.node if spot else None
        self.border_title = f" {subject.wiring.nodes[spot.node].name if spot else 'About'} "
        self.reload(spot)

    def list_rows(self, width: int) -> Iterator[Spot | Caption]:
        width -= 1  # a gap before the scrollbar
        longest = max(len(node.name) for node in self._subject.wiring.nodes)
        self._names_width = max(17, longest + (len("→rating") if self.node is None else 2))
        rows = self._overview(width) if self.node is None else self._of_node(self.node, width)
        return (row if isinstance(row, Spot) else Caption(row) for row in rows)

    def _overview(self, width: int) -> Iterator[Spot | Line]:
        subject, palette = self._subject, self.palette
        edges = subject.ranked_edges(_RANKED)
        facts = [
            *origin_facts(subject.save, subject.ablation.wiring.network),
            *network_facts(subject.plain),
        ]
        yield from (*fact_lines(facts, width, palette), [])
        if edges and subject.effect_of(edges[0]) is not None:
            yield [Segment("Edges that matter most", palette.strong)]
            yield from wrapped("% of real moves that change without it", width, palette.muted)
        else:
            yield [Segment("Largest weights", palette.strong)]
            if subject.can_play and not subject.study:
                yield [Segment("measuring their effect…", palette.muted)]
        yield from edges

    def _of_node(self, at: int, width: int) -> Iterator[Spot | Line]:
        subject, wiring, palette = self._subject, self._subject.wiring, self.palette
        node, facts = wiring.nodes[at], []
        if node.name in subject.meanings:
            yield from wrapped(subject.meanings[node.name], width, palette.text)
        if node.role != "input":
            biases = list(dict.fromkeys(subject.biases.get(node.id, [node.bias])))
            bias = " ".join(map(art.signed, subject.biases[node.id])) if biases[1:] else None
            function = node.activation + (f" of {node.aggregation}" * (node.aggregation != "sum"))
            facts = [("bias", bias or f"{node.bias:+.4g}"), ("activation", function)]
            facts += [("response", f"{node.response:.4g}")] * (node.response != 1)
        if subject.values is not None:
            facts.append(("now", "  ".join(map(art.figure, subject.values[at].tolist()))))
        if (effect := subject.effect_of(Spot(at))) is not None:
            facts.append(("decides", f"{art.share(effect)} of moves"))
        yield from fact_lines(facts, width, palette)
        yield from ([note] for note in self._notes(at))
        if (in_play := subject.values_in_play(at)) is not None:
            yield from self._in_play(in_play, width)

        leaving = [edge for edge in wiring.out_of(at) if wiring.targets[edge] != at]
        for way, edges in (("in", wiring.into(at)), ("out", leaving)):
            if edges:
                heading = [Segment(f"{counted(len(edges), 'edge')} {way}", palette.strong)]
                names = "weight" + " decides" * self._has_effects(Spot(at, edges[0]))
                yield from ([], labelled(heading, [Segment(names, palette.muted)], width))
                yield from (Spot(at, edge) for edge in edges[:_MOST_LISTED])

    def _has_effects(self, spot: Spot) -> bool:
        return self._subject.effect_of(spot) is not None

    def _notes(self, at: int) -> list[Segment]:
        subject, wiring, palette = self._subject, self._subject.wiring, self.palette
        node, save = wiring.nodes[at], subject.save
        held = save.sense_set.matching(save.settings.off) if save else []
        is_held = subject.part_of(Spot(at)).source in [subject.input_ids[each] for each in held]
        fed = (wiring.enabled & (wiring.targets == at)).any()
        notes = (
            (node.id in subject.growth.new_nodes, "New in this champion.", palette.good),
            (node.id in subject.growth.lost_nodes, "Lost in this champion.", palette.bad),
            (node.role != "input" and not fed, "Nothing feeds it.", palette.muted),
            (not wiring.used_nodes[at], "It reaches no output.", palette.muted),
            (is_held, "Held at 0 in this run.", palette.warning),
        )
        return [Segment(note, style) for applies, note, style in notes if applies]

    def _in_play(self, values: Floats, width: int) -> Iterator[Line]:
        """Its range in real games, and the positions that excite it most."""
        subject, palette = self._subject, self.palette
        assert subject.study and subject.save
        low, high = art.figure(float(values.min())), art.figure(float(values.max()))
        yield from ([], [Segment("In real games", palette.strong)])
        if values.min() == values.max():
            yield [Segment(f"always {low}", palette.muted)]
            return
        counts = np.histogram(values, max(1, width - len(low + high) - 2))[0].tolist()
        (spread,) = columns(counts, max(counts), 1)
        yield [
            Segment(f"{low} ", palette.text),
            Segment(spread, palette.info),
            Segment(f" {high}", palette.text),
        ]
        yield [Segment("Highest in these positions", palette.muted)]
        setup, pictures = subject.save.setup, []
        across = min(setup.width, _THUMBNAIL[0])
        among_equals = np.random.default_rng(0).random(len(values))
        highest = np.lexsort((among_equals, -values.max(axis=1)))
        for at in highest[: (width + 1) // (across + 1)]:
            move = MOVE_NAMES[values[at].argmax()] * bool(np.ptp(values[at]))
            caption = f"{art.figure(float(values[at].max()))} {move}"[:across]
            body, fruit = subject.study.positions[at]
            picture = position_thumbnail(setup, body, fruit, _THUMBNAIL, palette)
            pictures.append([*picture, [Segment(caption, palette.muted)]])
        yield from side_by_side(pictures, across + 1)

    def draw_item(self, item: Spot, width: int) -> Line:
        subject, wiring, palette, at = self._subject, self._subject.wiring, self.palette, item.edge
        assert at is not None
        width -= 1
        edge, effect = wiring.edges[at], subject.effect_of(item)
        style = ink(art.sign_colour(palette, edge.weight)) if edge.enabled else palette.muted
        size = wiring.strengths[at] if effect is None else effect
        room = width - _FIGURES_WIDTH - self._names_width
        figures = bar(size, room, style, palette.faint) if room >= _LEAST_BAR else []
        is_cramped = self.node is None and effect is not None and room < -_LEAST_BAR
        weight = "+-"[edge.weight < 0] if is_cramped else art.signed(edge.weight)
        figures.append(Segment(f" {weight}", style))
        if effect is not None:
            figures.append(Segment(f" {art.share(effect):>{4 if self.node is None else 7}}"))
        if self.node is None:
            return labelled([Segment(subject.edge_in_words(at).replace(" ", ""))], figures, width)
        mark = Segment("✓" if edge.enabled else "×", palette.muted)
        if subject.part_of(item) in subject.off:
            mark = Segment("⊘", palette.bad)
        elif (edge.source, edge.target) in subject.growth.new_edges | subject.growth.lost_edges:
            mark = Segment("★", palette.good) if edge.enabled else Segment("✖", palette.bad)
        other = wiring.nodes[wiring.sources[at] + wiring.targets[at] - item.node]
        name = Segment(f" {other.name}", palette.text if edge.enabled else palette.muted)
        return labelled([mark, name], figures, width)
