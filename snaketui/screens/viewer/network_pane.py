"""The viewer's body for a network: its pictures, details, legend and lineage."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList

from players.learned.save import Save
from players.learned.study import Study, study_play
from players.networks.description import NetworkGraph, Specimen
from players.networks.wiring import Spot
from players.senses import sight
from snaketui.keys import key, section
from snaketui.runtime.background import BackgroundJobs
from snaketui.screens.base import FooterHint
from snaketui.screens.viewer.ablation_bar import AblationBar
from snaketui.screens.viewer.details import NodeDetails
from snaketui.screens.viewer.formulas import Formulas
from snaketui.screens.viewer.game_stepper import GameStepper
from snaketui.screens.viewer.heat_map import HeatMap
from snaketui.screens.viewer.lineage import Lineage, Ribbon
from snaketui.screens.viewer.overview import Overview
from snaketui.screens.viewer.pane import Legend, Pane
from snaketui.screens.viewer.picture import NetworkPicture
from snaketui.screens.viewer.subject import Subject
from snaketui.screens.viewer.unit_boards import UnitBoards
from snaketui.screens.viewer.wire_picture import WirePicture

_SIDE_WIDTH, _BOTH_SIDES_WIDTH = 31, 75
_ROWS_ROUND_WIRES = 6  # the tabs, ribbon, title, column names, legend and footer
_ROOM_FOR_LINEAGE = 160  # columns; with fewer it takes the place of the details when asked for
_SETTLE_SECONDS = 0.15  # so that running through the champions plays no games


class NetworkPane(Pane):
    DEFAULT_CSS = "NetworkPane.wide Lineage.side { width: 31; }"
    BINDINGS = [
        *section(
            "Network",
            key("viewer.details", "enter", "details", "List a node's edges; follow one", "edges"),
            key("viewer.switch", "space", "switch", "Switch a node or edge off or on", "off/on"),
            key("viewer.restore", "r", "restore", "Switch everything back on", "all on"),
            key("viewer.picture", "v", "next_picture", "Show another picture of it", "view"),
            key("viewer.unfold", "u", "unfold", "Show one copy, or all three", "unfold"),
            key("viewer.unused", "x", "hide_unused", "Hide or show unused parts", "hide unused"),
            key("viewer.next", "n", "next_match(1)", "Next match", "match"),
            key("viewer.previous", "N", "next_match(-1)", "Previous match", "match"),
        ),
        *section(
            "Champions and species",
            key("viewer.growth", "g", "mark_growth", "Mark what grew or was lost", "growth"),
            key("viewer.older", "left_square_bracket", "species(-1)", "Older species", "species"),
            key("viewer.newer", "right_square_bracket", "species(1)", "Newer species", "species"),
            key("viewer.lineage", "s", "lineage", "List the champions and species", "history"),
        ),
    ]

    def __init__(self, network: NetworkGraph, save: Save | None, game: GameStepper | None) -> None:
        super().__init__(save, game)
        self._run = save
        self._hide_unused = self._unfolded = self._lineage_asked = self._details_asked = False
        self._mark_growth: bool | None = None  # until the user says, stepping turns it on
        self._query = ""
        self._jobs = BackgroundJobs(self)
        self.subject = subject = Subject(network, save)
        self._pictures = [kind(subject) for kind in self._picture_kinds()]
        self.details = NodeDetails(subject)
        self._side = Vertical(*filter(None, [game]), self.details, classes="side")
        champions, families = (save.past_champions(), save.families()) if save else ((), ())
        self.lineage = Lineage(champions, families).add_class("side")
        self._has_lineage = game is None and (len(champions) > 1 or bool(families))
        self._ribbon, self._bar = Ribbon(self.lineage), AblationBar(subject)
        self._legend = Legend(lambda: self.picture.legend())
        self._ribbon.display = self._has_lineage
        for widget in (*self._pictures[1:], self._side, self.lineage):
            widget.display = False

    def _picture_kinds(self) -> list[type[NetworkPicture]]:
        """It opens on the first. Wires need a row for each input too, and formulas do not."""
        wiring, rows = self.subject.wiring, self.app.size.height - _ROWS_ROUND_WIRES
        if wiring.network.layers:
            sees = self.save and self.save.sense_set is sight.SENSES
            return [UnitBoards, Overview, HeatMap] if sees else [Overview, HeatMap]
        if not self.game and len(wiring.nodes) - len(wiring.inputs) <= rows < len(wiring.nodes):
            return [Formulas, WirePicture, HeatMap]
        return [WirePicture, Formulas, HeatMap]

    @property
    def picture(self) -> NetworkPicture:
        return self._pictures[0]

    def compose(self) -> ComposeResult:
        yield self._ribbon
        yield Horizontal(*self._pictures, self._side, self.lineage)
        yield from (self._bar, self._legend)

    def on_mount(self) -> None:
        self._study_soon()

    def on_resize(self) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Where the picture needs all the room, the details wait until something is chosen."""
        width, picture = self.size.width, self.picture
        roomy = width >= max(_ROOM_FOR_LINEAGE, picture.least_width() + _BOTH_SIDES_WIDTH)
        spare = width - _SIDE_WIDTH > picture.least_width()
        wanted = spare or self._details_asked or bool(picture.selected or self.game)
        self.lineage.display = self._has_lineage and (roomy or self._lineage_asked)
        self._side.display = wanted and (roomy or not self._lineage_asked)

    def _study_soon(self) -> None:
        subject = self.subject
        if subject.save and subject.save.inputs:
            subject.senses_file = self.shell.agreed_files.get(subject.save.senses)

        def start() -> None:
            if subject is self.subject and subject.can_play:
                job = subject.playing(study_play)
                self._jobs.run(job, self._studied, self.shell.complain, lambda: None)

        self._jobs.drop()
        self.set_timer(_SETTLE_SECONDS, start)

    def _studied(self, study: Study) -> None:
        self.subject.study = study
        self._bar.measure(self.subject)
        self._redraw()

    def _redraw(self) -> None:
        for panel in (self.picture, self._bar, self._legend):
            panel.redraw()
        if self.details.has_focus:
            self.details.reload(self.details.item)
        else:
            self.details.describe(self.subject, self.picture.lit)
        self.post_message(self.Changed())

    def hints(self) -> Sequence[FooterHint]:
        subject, watch = self.subject, ["viewer.watch"] * bool(self.save and not self.game)
        switch = ["viewer.switch"] * bool(self.save and self.picture.selected)
        switch += ["viewer.restore"] * bool(subject.off)
        if self.details.has_focus:
            return [("viewer.details", "follow the edge"), *switch, "viewer.back", *watch]
        if self.lineage.has_focus:
            species = ["viewer.older"] * bool(self.lineage.families)
            return ["viewer.earlier", *species, *watch, "viewer.back"]
        unfold = "viewer.unfold", "unfold" if subject.folded else "fold"
        return [
            *["viewer.next"] * bool(self._query),
            *switch,
            *["viewer.earlier"] * bool(self._has_lineage or self.game),
            ("viewer.picture", self._pictures[1].NAME),
            *[unfold] * subject.ablation.folding.is_shared,
            *watch,
            "viewer.back",
            *["viewer.lineage"] * self._has_lineage,
            *("viewer.search", "viewer.details", "viewer.zoom_in", "viewer.reset"),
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

    def step(self, by: int) -> None:
        if self.game:
            self.subject.think(*self.game.step(by, self.subject.wiring.network.recurrent))
            self._redraw()
        elif self._has_lineage and by:
            self.lineage.step_champion(by)

    def action_next_match(self, way: int) -> None:
        found, selected = self.picture.found, self.picture.selected
        if found:
            at = found.index(selected) + way if selected in found else 0
            self.picture.select(found[at % len(found)])

    def on_network_picture_pointed(self) -> None:
        if not (self.details.has_focus and self.picture.lit == self.details.item):
            self.details.describe(self.subject, self.picture.lit)
        self._arrange()
        self.post_message(self.Changed())

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        if message.option_list is self.details:
            self.picture.select(self.details.item)
        elif specimen := self.lineage.item:
            self.save, network = self._open(specimen)
            self.variant = "" if specimen == self.lineage.champions[-1] else specimen.key
            self._mark_growth = self._mark_growth is not False
            self._rearrange(Subject(network, self.save))
            self._bar.measure(self.subject)
            self._study_soon()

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
            self.details.describe(self.subject, self.picture.selected)

    def action_switch(self) -> None:
        subject, spot = self.subject, self.picture.lit
        if self.save is None:
            self.shell.tell("This network cannot play, so there is nothing to measure.")
        elif spot and subject.can_switch(spot):
            subject.switch(subject.off ^ {subject.part_of(spot)})
            self._bar.measure(subject)
            self._redraw()
        else:
            self.shell.tell("Choose an input, a hidden node or an enabled edge to switch off.")

    def action_restore(self) -> None:
        self.subject.switch(frozenset())
        self._bar.measure(self.subject)
        self._redraw()

    def action_next_picture(self) -> None:
        old = self._pictures.pop(0)
        self._pictures.append(old)
        old.display, self.picture.display = False, True
        self.picture.show(self.subject, old.selected, old.found)
        self.focus_main()
        self._redraw()

    def action_unfold(self) -> None:
        self._unfolded = not self._unfolded
        self._rearrange(self.subject)

    def action_hide_unused(self) -> None:
        self._hide_unused = not self._hide_unused
        self._rearrange(self.subject)

    def action_mark_growth(self) -> None:
        self._mark_growth = not self._mark_growth
        self._rearrange(self.subject)

    def action_lineage(self) -> None:
        if self.lineage.has_focus:
            self.focus_main()
        elif self._has_lineage:
            self._lineage_asked = True
            self._arrange()
            self.lineage.focus()
        else:
            self.shell.tell("There are no earlier champions or species here.")

    def action_species(self, way: int) -> None:
        if self._has_lineage:
            self.lineage.step_species(way)

    def _open(self, specimen: Specimen) -> tuple[Save, NetworkGraph]:
        assert self._run
        save = self._run.only(specimen)
        network = save.brain()
        assert isinstance(network, NetworkGraph)
        return save, network

    def _rearrange(self, subject: Subject) -> None:
        """The selected node stays selected if it is still there."""
        selected = self.picture.selected
        gene = selected and self.subject.part_of(Spot(selected.node)).source
        grows = self._mark_growth and not subject.wiring.network.layers
        earlier = self.lineage.predecessor() if grows else None
        before = self._open(earlier)[1] if earlier else None
        subject.arrange(before, self._hide_unused, self._unfolded)
        self.subject, node = subject, None if gene is None else subject.wiring.position.get(gene)
        self.picture.show(
            subject, None if node is None else Spot(node), subject.search(self._query)
        )
        self.details.describe(subject, self.picture.selected)
        self._ribbon.show(subject.growth if earlier else None)
        self._redraw()
