"""The network on show: its shape on screen, what it does in play, and what is switched off."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from players.explanation import Thought, best_output
from players.learned.own_training import with_senses
from players.learned.save import Save
from players.learned.study import Study
from players.networks.ablation import Ablation, Part
from players.networks.description import NetworkGraph
from players.networks.folding import Folding, shared_name
from players.networks.growth import Growth, growth_between, with_losses
from players.networks.wiring import Floats, Spot, Wiring


class Subject:
    """`wiring` is what the pictures draw. Nodes and edges go by their positions in it."""

    def __init__(self, network: NetworkGraph, save: Save | None) -> None:
        self.save, self.ablation = save, Ablation(network)
        self.senses_file: Path | None = None  # for a save with the user's own, once they agree
        self.study: Study | None = None
        self.off: frozenset[Part] = frozenset()
        self.thought: Thought | None = None  # about the position on show, with nothing off
        self._remembered: Mapping[int, float] = {}
        self._values: Floats | None = None
        inputs = save.sense_set.inputs if save else ()
        self.meanings = {name: each.meaning for each in inputs for name in _names(each.name)}
        folded_id = self.ablation.folding.folded_id
        self.input_ids = [folded_id(node.id) for node in network.with_role("input")]
        self.arrange()

    @property
    def can_play(self) -> bool:
        return bool(self.save and (self.senses_file or not self.save.inputs))

    def playing(self, job: Callable[..., Any], *arguments: Any) -> Callable[[], Any]:
        """`job(save, *arguments)`, to be done later, with any senses of the user's own."""
        if self.save and self.senses_file:
            return partial(with_senses, self.senses_file, job, self.save, *arguments)
        return partial(job, self.save, *arguments)

    def arrange(
        self, before: NetworkGraph | None = None, hide_unused: bool = False, unfolded: bool = False
    ) -> None:
        """`before` is the champion that came before, if its differences are to be marked."""
        whole, folding = self.ablation.wiring, self.ablation.folding
        self.folded = folding.is_shared and not unfolded
        self.plain, self.growth = Wiring(folding.network) if self.folded else whole, Growth()
        network = self.plain.network  # with nothing hidden or added
        if before and self.folded:
            before = Folding(before).network
        if hide_unused:
            network, before = self.plain.used_part(), before and Wiring(before).used_part()
        if before:
            self.growth, network = growth_between(before, network), with_losses(before, network)
        self.wiring = self.plain if network is self.plain.network else Wiring(network)
        self.biases = folding.biases if self.folded else {}
        # Where each node's values are in the whole network. A lost node's are in a spare place.
        ids = [folding.copy_ids(node.id) if self.folded else [node.id] for node in network.nodes]
        self._copies = np.array([[whole.position.get(at, -1) for at in row] for row in ids])
        self._genes = np.array([folding.folded_id(node.id) for node in network.nodes])

    @property
    def title(self) -> str:
        folding = self.ablation.folding
        if not self.folded:
            return (
                "Three copies of one network, one for each move" if folding.is_shared else "Network"
            )
        return (
            "One network rates each move in turn" + ", as if facing that way" * folding.inputs_turn
        )

    def part_of(self, spot: Spot) -> Part:
        if spot.edge is None:
            return Part(int(self._genes[spot.node]))
        edge = self.wiring.edges[spot.edge]
        return self.ablation.part(edge.source, edge.target)

    def effect_of(self, spot: Spot) -> float | None:
        """The share of real moves that change when it is switched off, if that is known."""
        return self.study.effects.get(self.part_of(spot)) if self.study else None

    def ranked_edges(self, count: int) -> list[Spot]:
        """By their effect on moves if that is known, and else by weight."""
        wiring = self.wiring
        known = self.study and any(part.target is not None for part in self.study.effects)
        edges = wiring.strongest_first(wiring.used_edges, None if known else count)
        spots = [Spot(int(wiring.targets[at]), at) for at in edges]
        return sorted(spots, key=lambda spot: -(self.effect_of(spot) or 0))[:count]

    def values_in_play(self, node: int) -> Floats | None:
        """By sampled position, and copy."""
        places = self._copies[node]
        return self.study.values[:, places] if self.study and places.min() >= 0 else None

    def can_switch(self, spot: Spot) -> bool:
        if spot.edge is not None:
            return self.wiring.edges[spot.edge].enabled
        node = self.wiring.nodes[spot.node]
        return node.role != "output" and node.id not in self.growth.lost_nodes

    def switch(self, parts: frozenset[Part]) -> None:
        self.off = parts
        self.think(self.thought, self._remembered)

    @property
    def off_nodes(self) -> list[int]:
        sources = [part.source for part in self.off if part.target is None]
        off = np.isin(self._genes, sources)
        if self.ablation.folding.inputs_turn and not self.folded:
            off[self.wiring.inputs] = False  # each is off in one copy, and still feeds the others
        return list(np.flatnonzero(off).tolist())

    def is_cut(self, edge: int) -> bool:
        part = self.part_of(Spot(0, edge))
        return part in self.off or Part(part.source) in self.off

    def think(self, thought: Thought | None, remembered: Mapping[int, float]) -> None:
        """Show a position. A recurrent network also needs its values from the move before."""
        self.thought, self._remembered = thought, remembered
        if thought is None:
            self._values = None
        elif self.off:
            self._values = self.ablation.values(thought.inputs, self.off, remembered)
        else:
            self._values = np.array([thought.activations[n.id] for n in self.ablation.wiring.nodes])

    @property
    def values(self) -> Floats | None:
        """By node and copy, in the position on show."""
        return None if self._values is None else np.append(self._values, 0)[self._copies]

    @property
    def move(self) -> int | None:
        """Its choice in the position on show, without what is switched off."""
        outputs = self.ablation.wiring.outputs
        return None if self._values is None else best_output(self._values[outputs].tolist())

    def part_in_words(self, part: Part) -> str:
        nodes = self.ablation.folding.network.nodes
        names = {node.id: node.name for node in nodes if node.id in part}
        return " → ".join(names[at] for at in part if at is not None)

    def edge_in_words(self, edge: int) -> str:
        wiring = self.wiring
        source, target = wiring.nodes[wiring.sources[edge]], wiring.nodes[wiring.targets[edge]]
        return f"{source.name} → {target.name}"

    def search(self, text: str) -> list[Spot]:
        """Nodes by a part of their name or a function's, or an edge by "#" and innovation id."""
        wanted, wiring = text.strip().lower(), self.wiring
        if wanted.startswith("#") and not wiring.network.layers:
            return [
                Spot(int(wiring.targets[at]), at)
                for at, edge in enumerate(wiring.edges)
                if f"#{edge.innovation}" == wanted
            ]
        if self.folded and not any(wanted in node.name for node in wiring.nodes):
            wanted = shared_name(wanted)
        found = [
            at
            for at, node in enumerate(wiring.nodes)
            if wanted in node.name
            or (node.role != "input" and node.activation.startswith(wanted))
            or (node.role != "input" and node.aggregation == wanted)
        ]
        found.sort(key=lambda at: wiring.nodes[at].name != wanted)
        return list(map(Spot, found)) if wanted else []


def _names(name: str) -> tuple[str, str]:
    return name, shared_name(name)
