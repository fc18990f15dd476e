"""Shared weights: evolve a network that rates one move, and lay out a copy of it for each.

What is learned about turning left then holds for the other moves too, and one new node does the
work of three. The result is an ordinary network from all the inputs to the three outputs.
"""

from neat.genotype import MAX_EDGES, MAX_NODES, Edge, Genome, Node, input_ids
from neat.mutation import DECIMALS
from players.game.grid import AHEAD, MOVE_NAMES, MOVES
from players.senses.sense_set import SenseSet


class WeightSharing:
    """How the genomes that evolve become networks that play.

    A shared genome's inputs are one move's (`SenseSet.move_inputs`), and two constants to tell the
    moves apart: `ahead` (0, 1, 0) and `side` (-1, 0, 1). The constants become part of the biases.
    """

    def __init__(self, senses: SenseSet, shared: bool) -> None:
        self.shared = shared = shared and bool(senses.move_inputs)
        self._inputs = input_ids(len(senses.inputs))
        self._seen_by = [[self._inputs[at] for at in seen] for seen in senses.move_inputs]
        self.network_shape = len(self._inputs), MOVES
        self.genome_shape = (len(self._seen_by[0]) + 2, 1) if shared else self.network_shape

    def fits(self, genome: Genome) -> bool:
        copies = MOVES if self.shared else 1
        return (
            (len(genome.inputs), len(genome.outputs)) == self.genome_shape
            and copies * len(genome.nodes) <= MAX_NODES
            and copies * len(genome.edges) <= MAX_EDGES
        )

    def hidden_name(self, node_id: int) -> str:
        """The three copies of a shared gene are "left.h5", "ahead.h5" and "right.h5"."""
        gene, move = divmod(node_id, MOVES)
        return f"{MOVE_NAMES[move]}.h{gene}" if self.shared else f"h{node_id}"

    def network(self, genome: Genome) -> Genome:
        if not self.shared:
            return genome
        nodes: list[Node] = []
        edges: list[Edge] = []
        *sensed, ahead, side = genome.inputs
        for move, inputs in enumerate(self._seen_by):
            constants = {ahead: move == AHEAD, side: move - AHEAD}
            ids = dict(zip(sensed, inputs, strict=True))
            ids |= {node.id: MOVES * node.id + move for node in genome.nodes}
            biases = {node.id: node.bias for node in genome.nodes}
            for edge in genome.edges:
                if edge.source in constants:
                    biases[edge.target] += edge.enabled * edge.weight * constants[edge.source]
                else:
                    ends = ids[edge.source], ids[edge.target]
                    edges.append(Edge(MOVES * edge.id + move, *ends, edge.weight, edge.enabled))
            nodes += [
                Node(ids[node.id], round(biases[node.id], DECIMALS), node.activation)
                for node in genome.nodes
            ]
        outputs = tuple(range(MOVES))
        return Genome(self._inputs, outputs, tuple(nodes), tuple(edges), genome.recurrent)
