"""Networks, tables and saves for tests of the viewer and the exports. None needs Numba."""

import random
from pathlib import Path

from hypothesis import strategies as st
from msgspec import structs

from neat import genotype
from neat.evolution import Evolution
from players.learned.dqn.format import DqnSave
from players.learned.dqn.network import QNetwork
from players.learned.dqn.settings import DqnSettings
from players.learned.neat.format import Champion, NeatCheckpoint, NeatSave
from players.learned.neat.settings import NeatSettings
from players.learned.qtable.format import QTableSave
from players.learned.stepwise.settings import StepwiseSettings
from players.learned.storage import SHIPPED, load_save
from players.networks.description import GraphEdge, GraphNode, NetworkGraph
from players.networks.layered.saved import SavedNetwork
from players.senses.sets import SENSE_SETS

FIXTURES = Path(__file__).parent / "players" / "networks" / "fixtures"
MODELS = FIXTURES.parent / "outside" / "fixtures"
LANES = SENSE_SETS["lanes"]
INPUT = {name: -1 - at for at, name in enumerate(LANES.names)}
_RUN = {
    "rules": "classic", "width": 10, "height": 10, "seed": 0, "recipe": "default",
    "budget": 9, "done": 9, "moves": 1000, "score": 40.0, "history": [],
}  # fmt: skip


def shipped(name):
    return load_save(SHIPPED / f"{name}.json")


def _champion(generation, score, hidden, edges):
    nodes = [genotype.Node(at, 0.0, "identity") for at in range(3)]
    nodes += [genotype.Node(at, 0.25, "tanh") for at in hidden]
    genes = tuple(
        genotype.Edge(at, INPUT.get(source, source), *rest) for at, source, *rest in edges
    )
    genome = genotype.Genome(tuple(INPUT.values()), (0, 1, 2), tuple(nodes), genes)
    return Champion(generation, score, score, genome)


def neat_save(checkpoint=False):
    """Three champions. The last gained h7 and h9, which is unused, and lost h5."""
    base = [(1, "left.nearer", 0, 2.0), (2, "ahead.nearer", 1, 2.5), (3, "right.nearer", 2, 2.0)]
    first = _champion(1, 5.0, [], base)
    second = _champion(4, 20.0, [5], [*base, (4, "hunger", 5, 1.0), (5, 5, 1, -1.0)])
    grown = [
        (11, "ahead.tail", 7, 1.5), (12, "length", 7, -0.75), (13, 7, 1, 3.0), (14, 7, 0, -1.25),
        (15, "ahead.room", 7, 0.5, False), (16, "distance", 9, 1.0),
    ]  # fmt: skip
    save = NeatSave(
        **_RUN,
        senses="lanes",
        settings=NeatSettings(population=8, species=3, shared=False),
        champion=_champion(9, 40.0, [7, 9], base + grown),
        earlier=(first, second),
    )
    if not checkpoint:
        return save
    evolution = Evolution(len(INPUT), 3, save.settings.for_library())
    for _ in range(save.done):
        evolution.tell(range(8))
    return structs.replace(save, checkpoint=NeatCheckpoint(evolution.snapshot(), {}))


def dqn_save(senses="open", hidden=8):
    settings = DqnSettings(hidden=hidden)
    architecture = QNetwork.of(SENSE_SETS[senses], settings).architecture
    champion = SavedNetwork.of(architecture, architecture.first_weights(1))
    return DqnSave(**_RUN, senses=senses, settings=settings, champion=champion)


def state(*names):
    return sum(1 << SENSE_SETS["basic"].names.index(name) for name in names)


def qtable_save():
    rows = {
        state("facing-up", "fruit-up"): (1.0, 5.0, 0.5),
        state("facing-up", "fruit-up", "ahead.danger"): (2.0, -9.0, 1.0),
        state("facing-up", "fruit-left", "ahead.danger"): (3.0, -9.0, 1.0),
        state("facing-left", "fruit-down", "left.danger", "right.danger"): (-8.0, 4.0, -7.0),
    }
    return QTableSave(**_RUN, senses="basic", settings=StepwiseSettings(), champion=rows)


def tangle(hidden, inputs=LANES.names, seed=1):
    """A feed-forward network with about four edges for each hidden node."""
    chance = random.Random(seed)
    nodes = [GraphNode(-1 - at, "input", name) for at, name in enumerate(inputs)]
    ids, pairs = [node.id for node in nodes], set()
    for at in range(3, 3 + hidden):
        pairs |= {(chance.choice(ids), at) for _ in range(3)}
        pairs.add((at, chance.randrange(3)))
        ids.append(at)
    nodes += [GraphNode(at, "output", name) for at, name in enumerate(("left", "ahead", "right"))]
    nodes += [GraphNode(at, "hidden", f"h{at}", activation="tanh") for at in range(3, 3 + hidden)]
    return NetworkGraph(nodes, [GraphEdge(*pair, chance.gauss(0, 1)) for pair in sorted(pairs)])


@st.composite
def networks(draw):
    """Small networks of any shape that can be run."""
    inputs, outputs = draw(st.integers(1, 4)), draw(st.integers(1, 3))
    numbers = st.integers(-20, 20).map(lambda tenths: tenths / 10)
    activations = st.sampled_from(("tanh", "sigmoid", "relu", "gauss", "identity"))
    nodes = [GraphNode(-at, "input", f"in {-at}") for at in range(1, inputs + 1)]
    for at in range(outputs + draw(st.integers(0, 6))):
        role, name = ("output", f"out {at}") if at < outputs else ("hidden", f"h{at}")
        aggregation = draw(st.sampled_from(genotype.AGGREGATIONS))
        nodes.append(GraphNode(at, role, name, draw(numbers), 1.0, draw(activations), aggregation))
    recurrent = draw(st.booleans())
    order = [node.id for node in nodes[:inputs] + draw(st.permutations(nodes[inputs:]))]
    possible = [
        (source, target)
        for before, source in enumerate(order)
        for after, target in enumerate(order)
        if target >= 0 and (recurrent or before < after)
    ]
    pairs = draw(st.lists(st.sampled_from(possible), unique=True, max_size=20))
    enabled = st.sampled_from((True, True, True, False))
    return NetworkGraph(
        nodes, [GraphEdge(*pair, draw(numbers), draw(enabled)) for pair in pairs], recurrent
    )
