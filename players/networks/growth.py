"""What grew and what was lost between two networks of one run."""

from typing import NamedTuple

from msgspec import structs

from neat.topology import Pair
from players.networks.description import NetworkGraph


class Growth(NamedTuple):
    """Node ids, and edges as (source id, target id). An edge that was switched off is lost."""

    new_nodes: frozenset[int] = frozenset()
    lost_nodes: frozenset[int] = frozenset()
    new_edges: frozenset[Pair] = frozenset()
    lost_edges: frozenset[Pair] = frozenset()


def growth_between(before: NetworkGraph, after: NetworkGraph) -> Growth:
    old_nodes, nodes = (frozenset(node.id for node in each.nodes) for each in (before, after))
    old_edges, edges = (
        frozenset((edge.source, edge.target) for edge in each.edges if edge.enabled)
        for each in (before, after)
    )
    return Growth(nodes - old_nodes, old_nodes - nodes, edges - old_edges, old_edges - edges)


def with_losses(before: NetworkGraph, after: NetworkGraph) -> NetworkGraph:
    """`after`, and the genes that it no longer has, disabled so that they can be shown."""
    growth = growth_between(before, after)
    gone = growth.lost_edges - {(edge.source, edge.target) for edge in after.edges}
    nodes = [node for node in before.nodes if node.id in growth.lost_nodes]
    edges = [
        structs.replace(edge, enabled=False)
        for edge in before.edges
        if (edge.source, edge.target) in gone
    ]
    return structs.replace(after, nodes=[*after.nodes, *nodes], edges=[*after.edges, *edges])
