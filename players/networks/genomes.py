"""A described network as a genome, which the NEAT library checks and runs, and the way back."""

from collections.abc import Callable, Sequence
from typing import cast

from neat import genotype
from neat.genotype import Activation, Aggregation, Genome
from players.networks.description import GraphEdge, GraphNode, NetworkGraph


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


def graph_of_genome(
    genome: Genome,
    inputs: Sequence[str] = (),
    outputs: Sequence[str] = (),
    hidden_name: Callable[[int], str] = "h{}".format,
) -> NetworkGraph:
    """Inputs and outputs that are given no names go by their ids."""
    names = dict(zip(genome.inputs, inputs or map("in {}".format, genome.inputs), strict=True))
    nodes = [GraphNode(at, "input", name) for at, name in names.items()]
    names = dict(zip(genome.outputs, outputs or map("out {}".format, genome.outputs), strict=True))
    genes = {gene.id: gene for gene in genome.nodes}
    for at in names | genes:
        gene, name = genes[at], names.get(at) or hidden_name(at)
        computes = gene.bias, gene.response, gene.activation, gene.aggregation
        nodes.append(GraphNode(at, "output" if at in names else "hidden", name, *computes))
    edges = [GraphEdge(e.source, e.target, e.weight, e.enabled, e.id) for e in genome.edges]
    return NetworkGraph(nodes, edges, genome.recurrent)
