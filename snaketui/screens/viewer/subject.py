"""The network on show, with what the viewer works out about it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from players.networks.description import NetworkGraph
from players.networks.growth import Growth, growth_between, with_losses
from players.networks.layout import Layout, lay_out
from players.networks.wiring import Flags, Wiring


class Spot(NamedTuple):
    """A node, and perhaps one of its edges, by position in the wiring."""

    node: int
    edge: int | None = None


class Subject:
    """`before` is the champion that came before, if its differences are to be marked."""

    def __init__(
        self, network: NetworkGraph, before: NetworkGraph | None, hide_unused: bool
    ) -> None:
        self.whole = self.wiring = Wiring(network)
        self.growth = Growth()
        if hide_unused:
            network, before = self.whole.used_part(), before and Wiring(before).used_part()
        if before:
            self.growth, network = growth_between(before, network), with_losses(before, network)
        if network is not self.whole.network:
            self.wiring = Wiring(network)
        self.new_edges = self._among(self.growth.new_edges)
        self.lost_edges = self._among(self.growth.lost_edges)

    def _among(self, pairs: frozenset[tuple[int, int]]) -> Flags:
        return np.array([(e.source, e.target) in pairs for e in self.wiring.edges], np.bool_)

    @cached_property
    def layout(self) -> Layout:
        return lay_out(self.wiring)

    def edge_in_words(self, edge: int) -> str:
        wiring = self.wiring
        source, target = wiring.nodes[wiring.sources[edge]], wiring.nodes[wiring.targets[edge]]
        return f"{source.name} → {target.name}"

    def search(self, text: str) -> list[Spot]:
        """Nodes by a part of their name or a function's, or an edge by "#" and innovation id."""
        wanted, wiring = text.strip().lower(), self.wiring
        if wanted.startswith("#"):
            return [
                Spot(int(wiring.targets[at]), at)
                for at, edge in enumerate(wiring.edges)
                if f"#{edge.innovation}" == wanted
            ]
        found = [
            at
            for at, node in enumerate(wiring.nodes)
            if wanted in node.name
            or (node.role != "input" and node.activation.startswith(wanted))
            or (node.role != "input" and node.aggregation == wanted)
        ]
        found.sort(key=lambda at: wiring.nodes[at].name != wanted)
        return list(map(Spot, found)) if wanted else []
