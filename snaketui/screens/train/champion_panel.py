"""The evolving champion's wires, with what is new in it, and why it took over."""

from players.learned.save import Save
from players.networks.description import NetworkGraph
from players.networks.growth import Growth, growth_between
from snaketui.library.facts import takeover
from snaketui.widgets.champion_art import SmallWires
from snaketui.widgets.drawing import flowed, wrapped
from snaketui.widgets.network_art import growth_key
from snaketui.widgets.panel import Line, Panel


class ChampionPanel(Panel):
    DEFAULT_CSS = "ChampionPanel { height: 1fr; }"

    def __init__(self) -> None:
        super().__init__("Champion")
        self._wires: SmallWires | None = None
        self._growth: Growth | None = None
        self._key = self._note = ""

    def show(self, save: Save) -> None:
        *earlier, champion = save.past_champions()
        if champion.key == self._key:
            return
        self._key, self._wires = champion.key, SmallWires(_network_of(save))
        self._growth, self._note = None, ""
        if earlier:
            before = SmallWires(_network_of(save.only(earlier[-1])))
            self._growth = growth_between(before.network, self._wires.network)
            self._note = takeover(earlier[-1], champion)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        palette, growth = self.palette, self._growth
        if self._wires is None or height < 6:
            return []
        notes = flowed(growth_key(growth, palette), width) if growth is not None else []
        copies = "It rates each move in turn." * self._wires.folding.is_shared
        notes += wrapped(self._note or copies, width, palette.muted)
        lines = self._wires.draw(width, height - len(notes), palette, None, growth or Growth())
        title = f"Champion of {self._key}{self._wires.omission}"
        self.retitle(title if len(title) < width - 4 else f"Champion{self._wires.omission}")
        return lines + notes


def _network_of(save: Save) -> NetworkGraph:
    network = save.brain()
    assert isinstance(network, NetworkGraph)
    return network
