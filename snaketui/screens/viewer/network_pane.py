"""The viewer's body for a network: its picture, details, legend and, for NEAT, its lineage."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import OptionList

from players.learned.save import Save
from players.networks.description import NetworkGraph, Specimen
from snaketui.keys import key, section
from snaketui.screens.base import FooterHint
from snaketui.screens.viewer.details import KeyFacts, NodeDetails
from snaketui.screens.viewer.graph import Graph
from snaketui.screens.viewer.heat_map import HeatMap
from snaketui.screens.viewer.lineage import Lineage, Ribbon
from snaketui.screens.viewer.pane import Legend, Pane
from snaketui.screens.viewer.picture import Picture
from snaketui.screens.viewer.subject import Spot, Subject

_ROOM_FOR_DETAILS = 110
_ROOM_FOR_LINEAGE = 160  # columns; with fewer it takes the place of the details when asked for


class NetworkPane(Pane):
    DEFAULT_CSS = """
    NetworkPane.wide Lineage.side { width: 31; }
    NetworkPane > Horizontal { layers: picture card; }
    NetworkPane NodeDetails.card { layer: card; dock: right; margin: 0; background: $surface; }
    NetworkPane NodeDetails.card.left { dock: left; }
    """
    BINDINGS = [
        *section(
            "Network",
            key("viewer.details", "enter", "details", "List a node's edges; follow one", "details"),
            key("viewer.picture", "v", "switch_picture", "Show the next kind of picture", "view"),
            key("viewer.unused", "x", "hide_unused", "Hide or show unused genes", "hide unused"),
            key("viewer.next", "n", "next_match(1)", "Next match", "match"),
            key("viewer.previous", "N", "next_match(-1)", "Previous match", "match"),
        ),
        *section(
            "Champions and species",
            key("viewer.earlier", "comma", "champion(-1)", "Earlier champion", "champion"),
            key("viewer.later", "full_stop", "champion(1)", "Later champion", "champion"),
            key("viewer.growth", "g", "mark_growth", "Mark what grew or was lost", "growth"),
            key("viewer.older", "left_square_bracket", "species(-1)", "Older species", "species"),
            key("viewer.newer", "right_square_bracket", "species(1)", "Newer species", "species"),
            key("viewer.lineage", "s", "lineage", "List the champions and species", "history"),
        ),
    ]

    def __init__(self, network: NetworkGraph, save: Save | None) -> None:
        super().__init__()
        self._run = self.save = save
        self._network = network
        self._hide_unused = False
        self._mark_growth: bool | None = None  # until the user says, stepping turns it on
        self._query = ""
        self.subject = Subject(network, None, hide_unused=False)
        self._pictures = [Graph(self.subject), HeatMap(self.subject)]
        if network.layers:
            self._pictures.reverse()
        self._pictures[1].display = False
        self.details = NodeDetails(self.subject, save).add_class("side")
        champions, families = (save.past_champions(), save.families()) if save else ((), ())
        self.lineage = Lineage(champions, families).add_class("side")
        self._has_lineage = len(champions) > 1 or bool(families)
        self._lineage_asked = self._details_asked = False
        self.lineage.display = self.details.display = False
        self._ribbon = Ribbon(self.lineage)
        self._legend = Legend(lambda: self.picture.legend())

    @property
    def picture(self) -> Picture:
        return self._pictures[0]

    def compose(self) -> ComposeResult:
        yield self._ribbon if self._has_lineage else KeyFacts(self.subject.whole, self.save)
        yield Horizontal(*self._pictures, self.details, self.lineage)
        yield self._legend

    def on_resize(self) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """A narrow screen is all picture until there is something to list.

        Making room would move any node but an input from under the mouse, so for those the details
        are a card that lies over the picture.
        """
        width, picture, lit = self.size.width, self.picture, self.picture.lit
        roomy = width >= _ROOM_FOR_LINEAGE
        staying = width >= _ROOM_FOR_DETAILS or self._details_asked or bool(picture.selected)
        self.lineage.display = self._has_lineage and (roomy or self._lineage_asked)
        self.details.display = (staying or bool(lit)) and (roomy or not self._lineage_asked)
        card = None if staying or not lit or lit.node in self.subject.wiring.inputs else lit
        self.details.set_class(bool(card), "card")
        self.details.styles.max_height = self.details.option_count + 1 if card else None
        if card:
            x = picture.cell_of(card).x - picture.corner.x
            self.details.set_class(x > width * 0.6, "left")
        self._legend.styles.height = 2 if isinstance(picture, Graph) and not roomy else 1

    def hints(self) -> Sequence[FooterHint]:
        watch = ["viewer.watch"] * bool(self.save)
        if self.details.has_focus:
            return [("viewer.details", "follow the edge"), "viewer.back", *watch]
        if self.lineage.has_focus:
            species = ["viewer.older"] * bool(self.lineage.families)
            return ["viewer.earlier", *species, *watch, "viewer.back"]
        return [
            *["viewer.next"] * bool(self._query),
            *["viewer.reset"] * bool(self.picture.selected),
            *watch,
            ("viewer.picture", "weights" if isinstance(self.picture, Graph) else "graph"),
            *["viewer.lineage"] * self._has_lineage,
            *("viewer.search", "viewer.zoom_in", "viewer.details", "viewer.back"),
        ]

    def focus_main(self) -> None:
        self._lineage_asked = self._details_asked = False
        self.screen.set_focus(self.picture)
        self._arrange()

    def back(self) -> bool:
        aside = self._lineage_asked or self.details.has_focus or self.lineage.has_focus
        if self.details.has_focus and self.picture.selected:
            self.picture.select(Spot(self.picture.selected.node))
        self.focus_main()
        return aside

    def search(self, text: str) -> int:
        self._query, picture = text, self.picture
        picture.found = self.subject.search(text)
        picture.select(picture.found[0] if picture.found else picture.selected)
        return len(picture.found)

    def action_next_match(self, way: int) -> None:
        found, selected = self.picture.found, self.picture.selected
        if found:
            at = found.index(selected) + way if selected in found else 0
            self.picture.select(found[at % len(found)])

    def on_picture_pointed(self) -> None:
        if not (self.details.has_focus and self.picture.lit == self.details.item):
            self._describe()
        self._arrange()
        self.post_message(self.Changed())

    def _describe(self) -> None:
        self.details.describe(self.subject, self.save, self.picture.lit)

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        if message.option_list is self.details:
            self.picture.select(self.details.item)
        else:
            self._show_specimen()

    def on_option_list_option_selected(self) -> None:
        self.action_details()

    def action_details(self) -> None:
        spot, wiring = self.details.item, self.subject.wiring
        if self.lineage.has_focus:
            self.focus_main()
        elif not self.details.has_focus:
            self._lineage_asked, self._details_asked = False, True
            self._arrange()
            self.details.focus()
            if spot and spot.edge is None:
                self.details.action_first()
        elif spot and spot.edge is not None:
            source, target = int(wiring.sources[spot.edge]), int(wiring.targets[spot.edge])
            self.picture.select(Spot(source if self.details.node == target else target, spot.edge))
            self._describe()

    def action_switch_picture(self) -> None:
        old = self.picture
        self._pictures.reverse()
        new = self.picture
        old.display, new.display = False, True
        new.subject, new.found = self.subject, old.found
        new.select(old.selected, reveal=False)
        self.focus_main()
        self._legend.redraw()

    def action_hide_unused(self) -> None:
        self._hide_unused = not self._hide_unused
        self._rebuild()

    def action_mark_growth(self) -> None:
        self._mark_growth = not self._mark_growth
        self._rebuild()

    def action_lineage(self) -> None:
        if self.lineage.has_focus:
            self.focus_main()
        elif self._has_lineage:
            self._lineage_asked = True
            self._arrange()
            self.lineage.focus()
        else:
            self.notify("Only a NEAT checkpoint has species and past champions.")

    def action_champion(self, way: int) -> None:
        if self._has_lineage:
            self.lineage.step_champion(way)

    def action_species(self, way: int) -> None:
        self.lineage.step_species(way)

    def _open(self, specimen: Specimen) -> tuple[Save, NetworkGraph]:
        assert self._run
        save = self._run.only(specimen)
        network = save.brain()
        assert isinstance(network, NetworkGraph)
        return save, network

    def _show_specimen(self) -> None:
        if specimen := self.lineage.item:
            self.save, self._network = self._open(specimen)
            self.variant = "" if specimen == self.lineage.champions[-1] else specimen.key
            self._mark_growth = self._mark_growth is not False
            self._rebuild()

    def _rebuild(self) -> None:
        earlier = self.lineage.predecessor() if self._mark_growth else None
        before = self._open(earlier)[1] if earlier else None
        self.subject = Subject(self._network, before, self._hide_unused)
        self.picture.show(self.subject, self.subject.search(self._query))
        self._describe()
        self._ribbon.show(self.subject.growth if before else None)
        self._legend.redraw()
        self.post_message(self.Changed())
