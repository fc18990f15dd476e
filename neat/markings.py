"""Innovation ids: the same edge or split gets the same id for a whole run."""

from collections import defaultdict
from collections.abc import Container, Iterable

from neat.topology import Pair


class Markings:
    """An edge's id is its place in `edges`. Hidden node `outputs + n` split edge `splits[n]`."""

    def __init__(self, outputs: int, edges: Iterable[Pair] = (), splits: Iterable[int] = ()):
        self.edges = list(edges)
        self.splits = list(splits)
        self._first_hidden = outputs
        self._edge_ids = {pair: number for number, pair in enumerate(self.edges)}
        self._node_ids: dict[int, list[int]] = defaultdict(list)
        for node, edge in enumerate(self.splits, outputs):
            self._node_ids[edge].append(node)

    def edge_id(self, source: int, target: int) -> int:
        pair = source, target
        if pair not in self._edge_ids:
            self._edge_ids[pair] = len(self.edges)
            self.edges.append(pair)
        return self._edge_ids[pair]

    def split_id(self, edge: int, taken: Container[int]) -> int:
        """The node that splits an edge. A genome that splits it again gets the next such node."""
        for node in self._node_ids[edge]:
            if node not in taken:
                return node
        node = self._first_hidden + len(self.splits)
        self.splits.append(edge)
        self._node_ids[edge].append(node)
        return node
