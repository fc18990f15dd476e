"""A described network as a genome, which the NEAT library checks and runs."""

from typing import cast

from neat import genotype
from neat.genotype import Activation, Aggregation, Genome
from players.networks.description import NetworkGraph


def genome_of(network: NetworkGraph) -> Genome:
    """Raises ValueError for a network that cannot be run."""
    nodes = tuple(
        genotype.Node(
            node.id,
            node.bias,
            cast(Activation, node.activation),
            cast(Aggregation, node.aggregation),
            node.response,
        )
        for node in network.nodes
        if node.role != "input"
    )
    edges = tuple(
        genotype.Edge(number, edge.source, edge.target, edge.weight, edge.enabled)
        for number, edge in enumerate(network.edges)
    )
    inputs = tuple(node.id for node in network.with_role("input"))
    outputs = tuple(node.id for node in network.with_role("output"))
    return Genome(inputs, outputs, nodes, edges, network.recurrent)
