import subprocess
import sys

import msgspec
import pytest

from neat.genotype import MAX_INPUTS, Edge, Genome, Node


def document(**changes):
    return {
        "inputs": [-1, -2],
        "outputs": [0],
        "nodes": [node(0), node(1)],
        "edges": [edge(0, -1, 1), edge(1, 1, 0)],
    } | changes


def node(id, **changes):
    return {"id": id, "bias": 0.5, "activation": "relu"} | changes


def edge(id, source, target, **changes):
    return {"id": id, "source": source, "target": target, "weight": 1.5} | changes


def test_a_genome_is_plain_json_without_its_defaults():
    genome = msgspec.convert(document(), Genome)
    assert msgspec.json.decode(msgspec.json.encode(genome)) == document()
    assert (genome.hidden_count, genome.enabled_count) == (1, 2)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"inputs": []}, "inputs, not 0"),
        ({"inputs": list(range(-MAX_INPUTS - 1, 0))}, "inputs, not 20,001"),
        ({"inputs": [-1, 1]}, "same id"),
        ({"outputs": [7]}, "not among the nodes"),
        ({"outputs": [0, 0]}, "listed twice"),
        ({"nodes": [node(0), node(1), node(1)]}, "same id"),
        ({"nodes": [node(0), node(1, bias=float("nan"))]}, "finite"),
        ({"nodes": [node(0), node(1, response=float("inf"))]}, "finite"),
        ({"nodes": [node(0), node(1, activation="swish")]}, "swish"),
        ({"edges": [edge(0, 9, 0)]}, "does not exist"),
        ({"edges": [edge(0, 0, -1)]}, "no output or hidden node"),
        ({"edges": [edge(0, -1, 0, weight=float("inf"))]}, "finite"),
        ({"edges": [edge(0, -1, 0), edge(0, -2, 0)]}, "same id"),
        ({"edges": [edge(0, -1, 0), edge(1, -1, 0)]}, "same nodes"),
        ({"edges": [edge(0, 0, 1), edge(1, 1, 0)]}, "cycle"),
        ({"edges": [edge(0, 1, 1)]}, "cycle"),
    ],
)
def test_a_damaged_genome_is_refused_on_load(changes, reason):
    with pytest.raises(msgspec.ValidationError, match=reason):
        msgspec.msgpack.decode(msgspec.msgpack.encode(document(**changes)), type=Genome)


def test_a_genome_made_in_python_is_checked_too():
    with pytest.raises(ValueError, match="unknown aggregation"):
        Genome((-1,), (0,), (Node(0, 0.0, "relu", "mode"),), (Edge(0, -1, 0, 1.0),))


def test_only_compiled_networks_import_numba(pytestconfig):
    code = """
import sys
from neat.evolution import Evolution
from neat.network import Network
Network(Evolution(2, 1).ask()[0], compiled=False).activate([0, 1])
sys.exit("numba" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=pytestconfig.rootpath)
