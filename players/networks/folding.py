"""A network that rates each move with the same weights, as the one network that was learned.

It plays as three copies side by side, whose nodes are named "left.h5", "ahead.h5" and "right.h5".
"""

from collections import Counter

from msgspec import structs

from players.game.grid import MOVE_NAMES, MOVES
from players.networks.description import GraphNode, NetworkGraph

RATING = "rating"  # the one output


def shared_name(name: str) -> str:
    """That of "left.room" is "room", and that of the output "left" is "rating"."""
    move, _, rest = name.partition(".")
    return (rest or RATING) if move in MOVE_NAMES else name


class Folding:
    """A folded node has the id of its first copy. A network that is not shared stays as it is."""

    def __init__(self, network: NetworkGraph) -> None:
        by_name: dict[str, list[GraphNode]] = {}
        for node in network.nodes:
            by_name.setdefault(shared_name(node.name), []).append(node)
        self.is_shared = _is_shared(network, by_name)
        groups = by_name.values() if self.is_shared else ([node] for node in network.nodes)
        self.copies = {group[0].id: group for group in groups}
        self.folded_id = {node.id: first for first, group in self.copies.items() for node in group}
        self.network = self._folded(network) if self.is_shared else network
        # A shared network may favour one move over another, through its biases.
        self.biases = {
            first: [node.bias for node in group]
            for first, group in self.copies.items()
            if len(group) > 1
        }

    def copy_ids(self, node_id: int) -> list[int]:
        """In a shared network, the node that stands for this one as each move is rated."""
        ids = [node.id for node in self.copies.get(node_id, ())] or [node_id]
        return ids * (MOVES // len(ids) if self.is_shared else 1)

    def _folded(self, network: NetworkGraph) -> NetworkGraph:
        kept = self.copies
        return structs.replace(
            network,
            nodes=[
                structs.replace(node, name=shared_name(node.name)) for node, *_ in kept.values()
            ],
            edges=[edge for edge in network.edges if edge.target in kept],
            layers=[[at for at in layer if at in kept] for layer in network.layers],
        )


def _is_shared(network: NetworkGraph, by_name: dict[str, list[GraphNode]]) -> bool:
    """Whether each node has three copies, wired alike. They may differ in their biases."""
    for first, *others in by_name.values():
        functions = {(node.activation, node.aggregation) for node in (first, *others)}
        if len(functions) > 1 or (first.role != "input" and len(others) != MOVES - 1):
            return False
    names = {node.id: node.name for node in network.nodes}
    genes: Counter[tuple[str, str, float, bool]] = Counter()
    for edge in network.edges:
        source, target = names[edge.source], names[edge.target]
        if source.partition(".")[0] in set(MOVE_NAMES) - {target.partition(".")[0]}:
            return False
        genes[shared_name(source), shared_name(target), edge.weight, edge.enabled] += 1
    return RATING in by_name and set(genes.values()) == {MOVES}
