"""Innovation ids: the same edge or split gets the same id, and no id is given out twice."""

from collections import defaultdict
from collections.abc import Container, Iterable

from neat.topology import Pair

REMEMBERED = 50_000  # edges, and as many splits, at least


class Markings:
    """Ids count up through `edges` and `splits`, from the numbers of each that are `forgotten`.

    An entry of `splits` is the edge that a hidden node split. Those nodes follow the outputs.
    """

    def __init__(
        self,
        outputs: int,
        edges: Iterable[Pair] = (),
        splits: Iterable[int] = (),
        forgotten: tuple[int, int] = (0, 0),
    ) -> None:
        self.edges, self.splits, self.forgotten = list(edges), list(splits), forgotten
        self._outputs = outputs
        self._first_edge, self._first_node = forgotten[0], outputs + forgotten[1]
        self._edge_ids = {pair: edge for edge, pair in enumerate(self.edges, self._first_edge)}
        self._node_ids: dict[int, list[int]] = defaultdict(list)
        for node, edge in enumerate(self.splits, self._first_node):
            self._node_ids[edge].append(node)

    def edge_id(self, source: int, target: int) -> int:
        pair = source, target
        if pair not in self._edge_ids:
            self._edge_ids[pair] = self._first_edge + len(self.edges)
            self.edges.append(pair)
        return self._edge_ids[pair]

    def split_id(self, edge: int, taken: Container[int]) -> int:
        """The node that splits an edge. A genome that splits it again gets the next such node."""
        for node in self._node_ids[edge]:
            if node not in taken:
                return node
        node = self._first_node + len(self.splits)
        self.splits.append(edge)
        self._node_ids[edge].append(node)
        return node

    def trimmed(self) -> "Markings":
        """Without the oldest, once there are twice too many, so that an endless run stays small."""
        if max(len(self.edges), len(self.splits)) < 2 * REMEMBERED:
            return self
        edges, splits = self.edges[-REMEMBERED:], self.splits[-REMEMBERED:]
        forgotten = (
            self.forgotten[0] + len(self.edges) - len(edges),
            self.forgotten[1] + len(self.splits) - len(splits),
        )
        return Markings(self._outputs, edges, splits, forgotten)
