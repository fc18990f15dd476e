"""A network that rates each move with the same weights, as the one network that was learned.

It plays as three copies side by side, whose nodes are named "left.h5", "ahead.h5" and "right.h5".
Folded, it is the copy that rates going ahead, with that copy's ids.
"""

from collections import Counter

from msgspec import structs

from players.game.grid import AHEAD, MOVE_NAMES, MOVES
from players.networks.description import GraphNode, NetworkGraph

RATING = "rating"  # the one output


def shared_name(name: str) -> str:
    """That of "left.room" is "room", and that of the output "left" is "rating"."""
    move, _, rest = name.partition(".")
    return (rest or RATING) if move in MOVE_NAMES else name


class Folding:
    """A network that is not shared stays as it is."""

    def __init__(self, network: NetworkGraph) -> None:
        self.network = network
        # By folded id: the node that takes its place as left, ahead and right are rated.
        self._copies = _copies_in(network)
        self._folded_ids = [
            {copies[move].id: at for at, copies in self._copies.items()} for move in range(MOVES)
        ]
        self._move_of = {
            node.id: move
            for copies in self._copies.values()
            for move, node in enumerate(copies)
            if node.role != "input"
        }
        if not self._is_wired_alike():
            self._copies, self._folded_ids, self._move_of = {}, [{}] * MOVES, {}
        self.is_shared = bool(self._copies)
        # Lines of sight turn with the move, so each of them has another place in each copy.
        self.inputs_turn = any(
            shared_name(node.name) != shared_name(copies[AHEAD].name)
            for copies in self._copies.values()
            for node in copies
        )
        # A shared network may favour one move over another, through its biases.
        self.biases = {
            at: [node.bias for node in copies]
            for at, copies in self._copies.items()
            if at in self._move_of
        }
        if self.is_shared:
            self.network = self._folded()

    def copy_ids(self, folded_id: int) -> list[int]:
        """In a shared network, the node that stands for this one as each move is rated."""
        ids = [node.id for node in self._copies.get(folded_id, ())]
        return ids or [folded_id] * (MOVES if self.is_shared else 1)

    def folded_id(self, node_id: int, feeding: int | None = None) -> int:
        """An input's may depend on the copy, which is that of the node it is `feeding`."""
        own = self._move_of.get(node_id if feeding is None else feeding, AHEAD)
        known = (self._folded_ids[move].get(node_id) for move in (own, *range(MOVES)))
        return next((at for at in known if at is not None), node_id)

    def _is_wired_alike(self) -> bool:
        """Whether the copies differ only in their biases."""
        if not self._copies:
            return False
        genes: Counter[tuple[int, int, float, bool]] = Counter()
        for edge in self.network.edges:
            ids = self._folded_ids[self._move_of[edge.target]]
            if edge.source not in ids:
                return False
            genes[ids[edge.source], ids[edge.target], edge.weight, edge.enabled] += 1
        return set(genes.values()) <= {MOVES}

    def _folded(self) -> NetworkGraph:
        network, kept = self.network, self._copies
        return structs.replace(
            network,
            nodes=[
                node
                if node.role == "input" and self.inputs_turn
                else structs.replace(node, name=shared_name(node.name))
                for node in network.nodes
                if node.id in kept
            ],
            edges=[edge for edge in network.edges if edge.target in kept],
            layers=[[at for at in layer if at in kept] for layer in network.layers],
            move_inputs=(),
        )


def _copies_in(network: NetworkGraph) -> dict[int, list[GraphNode]]:
    """Empty unless every node has a copy for each move, with the same function."""
    if not network.move_inputs:
        return {}
    by_name: dict[str, list[GraphNode]] = {}
    for node in sorted(network.nodes, key=lambda node: node.id):
        if node.role != "input":
            by_name.setdefault(shared_name(node.name), []).append(node)
    for copies in by_name.values():
        if len(copies) != MOVES or len({(n.activation, n.aggregation) for n in copies}) > 1:
            return {}
    inputs = network.with_role("input")
    sensed = [[inputs[at] for at in places] for places in zip(*network.move_inputs, strict=True)]
    return {copies[AHEAD].id: copies for copies in (*sensed, *by_name.values())}
