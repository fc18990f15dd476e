"""Two parents' genes, aligned by id."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from numpy.random import Generator

from neat.genotype import Edge, Genome, Node

Gene = TypeVar("Gene", Node, Edge)


def cross(fitter: Genome, other: Genome, rng: Generator) -> Genome:
    """The fitter parent's structure; each gene that both have comes from either."""
    coins = iter((rng.random(len(fitter.nodes) + len(fitter.edges)) < 0.5).tolist())
    nodes = _mix(fitter.nodes, other.nodes, coins)
    return fitter.with_genes(nodes, _mix(fitter.edges, other.edges, coins))


def _mix(own: Sequence[Gene], others: Sequence[Gene], coins: Iterator[bool]) -> list[Gene]:
    matching = {gene.id: gene for gene in others}
    return [matching.get(gene.id, gene) if next(coins) else gene for gene in own]
