"""A NEAT run's champions by generation, and the species of its population."""

from collections.abc import Iterator, Sequence

from rich.segment import Segment
from textual import events

from players.networks.description import Family, Specimen
from players.networks.growth import Growth
from snaketui.library.facts import takeover
from snaketui.screens.viewer.rows import labelled
from snaketui.widgets.drawing import bar, columns, flowed
from snaketui.widgets.item_list import Caption, ItemList
from snaketui.widgets.network_art import growth_key
from snaketui.widgets.panel import Line, Panel

_HEADROOM = 1.4  # keeps the ribbon's chart clear of the bar above it


def _score(specimen: Specimen) -> str:
    return "–" if specimen.score is None else f"{specimen.score:.1f}"


def _merit(specimen: Specimen) -> float:
    """What it was chosen by."""
    return specimen.fitness or specimen.score or 0


class Lineage(ItemList[Specimen]):
    def __init__(self, champions: Sequence[Specimen], families: Sequence[Family]) -> None:
        super().__init__("Champions and species" if families else "History")
        self.champions, self.families = champions, families
        self._lists_moves = any(each.moves_to_win for each in champions)
        self.item = champions[-1] if champions else None

    def list_rows(self, width: int) -> Iterator[Specimen | Caption]:
        palette = self.palette

        def heading(title: str, measure: str) -> Caption:
            ends = [Segment(title, palette.strong)], [Segment(measure, palette.muted)]
            return Caption(labelled(*ends, width))

        second = (
            "to win"
            if self._lists_moves
            else "fitness" * any(each.fitness for each in self.champions)
        )
        yield heading("Champions", f"score {second:>7}".rstrip())
        yield from reversed(self.champions)
        for family in self.families:
            trend = f"stuck for {family.stale}" if family.stale > 1 else "improving"
            yield Caption([])
            yield heading(f"Species {family.id} ({len(family.members)})", "fitness")
            yield Caption([Segment(f"born in gen. {family.born}, {trend}", palette.muted)])
            yield from family.members

    def draw_item(self, item: Specimen, width: int) -> Line:
        palette, leaders = self.palette, [family.members[0] for family in self.families]
        peers = self.champions if item in self.champions else leaders
        best = max(map(_merit, peers)) or 1
        figures = [Segment(f" {_score(item):>5}", palette.text)]
        # A second figure shows the progress where the scores are all alike.
        if self._lists_moves and item in self.champions:
            moves = f"{item.moves_to_win:,.0f}" if item.moves_to_win else "–"
            figures.append(Segment(f" {moves:>7}", palette.muted))
        elif item.fitness:
            figures.append(Segment(f" {item.fitness:>7.2f}", palette.muted))
        room = width - max(len(each.key) for each in peers) - Segment.get_line_length(figures) - 2
        gauge = bar(_merit(item) / best, room, palette.good, palette.faint) if room > 3 else []
        return labelled([Segment(item.key, palette.text)], gauge + figures, width)

    def pick(self, specimen: Specimen) -> None:
        """As if the user had moved the cursor there."""
        if not self.option_count:
            self.reload(None)
        self.point_at(specimen)
        self.watch_highlighted(self.highlighted)

    def step_champion(self, way: int) -> None:
        """From a member of a species, either way leads to the last champion."""
        champions = self.champions
        at = champions.index(self.item) + way if self.item in champions else len(champions)
        self.pick(champions[max(0, min(len(champions) - 1, at))])

    def step_species(self, way: int) -> None:
        """To the best genome of the next species."""
        families = self.families
        within = (at for at, family in enumerate(families) if self.item in family.members)
        if families:
            self.pick(families[(next(within, -(way > 0)) + way) % len(families)].members[0])

    def predecessor(self) -> Specimen | None:
        at = self.champions.index(self.item) if self.item in self.champions else 0
        return self.champions[at - 1] if at else None


class Ribbon(Panel):
    """Every champion's score, which one is on show, and how it differs from the last."""

    DEFAULT_CSS = "Ribbon { max-height: 2; }"

    def __init__(self, lineage: Lineage) -> None:
        super().__init__()
        self._lineage = lineage
        self._growth: Growth | None = None
        self._charted: Sequence[Specimen] = ()

    def show(self, growth: Growth | None) -> None:
        self._growth = growth
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        palette, current, champions = self.palette, self._lineage.item, self._lineage.champions
        if current is None:
            return []
        at = champions.index(current) if current in champions else None
        room = max(4, width - 64)
        first = max(0, min(len(champions) - room, len(champions) if at is None else at - room // 2))
        self._charted = champions[first : first + room]
        merits = [max(_merit(each), 1e-9) for each in self._charted]
        chart = columns(merits, _HEADROOM * max(1e-9, *map(_merit, champions)), 1)[0]
        line = [Segment(" ")] + [
            Segment(glyph, palette.accent if each == current else palette.faint)
            for glyph, each in zip(chart, self._charted, strict=True)
        ]
        measure = "fitness" if at is None else "score"
        line += [
            Segment(f" {current.key}", palette.strong),
            Segment(f"  {measure} {_score(current)}", palette.muted),
        ]
        if self._growth is None:
            place = (
                f"of generation {current.generation}"
                if at is None
                else f"champion {at + 1} of {len(champions)}"
            )
            return [[*line, Segment(f"  {place}", palette.muted)]]
        before = self._lineage.predecessor()
        why = takeover(before, current) if before else ""
        top, *rest = flowed([line, *growth_key(self._growth, palette)], width)
        second = [*(rest[0] if rest else ()), Segment(f" {why}", palette.muted)]
        return [top, [Segment(" " * len(rest)), *second]]

    def on_click(self, event: events.Click) -> None:
        if 1 <= event.x <= len(self._charted):
            self._lineage.pick(self._charted[event.x - 1])
