"""neat-python's exchange format (`neat.export`, format 1.0), read and written."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from neat.genotype import MAX_EDGES, MAX_INPUTS, MAX_NODES
from neat.topology import feed_order
from players.game.grid import MOVE_NAMES
from players.game.setup import Setup
from players.networks.description import GraphEdge, GraphNode, NetworkGraph, Role
from players.networks.genomes import genome_of
from players.networks.outside.network import OutsideNetwork
from players.senses.sets import SENSE_SETS
from players.system.errors import InputError
from players.system.files import FileError, Loaded

FORMAT_VERSION = "1.0"
MAX_BYTES = 64 * 2**20

Id = Annotated[int, Meta(ge=-(10**15), le=10**15)]
Word = Annotated[str, Meta(max_length=100)]


class _Heading(Struct):
    format_version: Word
    network_type: Word


class _Function(Struct):
    name: Word
    custom: bool = False


class _Node(Struct):
    id: Id
    type: Role
    activation: _Function
    aggregation: _Function
    bias: float
    response: float


class _Connection(Struct):
    source: Id = field(name="from")
    target: Id = field(name="to")
    weight: float
    enabled: bool


class _Topology(Struct):
    num_inputs: int
    num_outputs: int
    input_keys: Annotated[list[Id], Meta(max_length=MAX_INPUTS)]
    output_keys: Annotated[list[Id], Meta(max_length=MAX_NODES)]


class _Metadata(Struct):
    """The rest of it is the user's own, and is skipped."""

    snaketui_senses: Word = ""
    snaketui_board: Setup | None = None
    # Others may use these two names for anything.
    output_names: Any = None
    inputs_held_at_zero: Any = None


class _Export(_Heading):
    topology: _Topology
    nodes: Annotated[list[_Node], Meta(max_length=MAX_INPUTS + MAX_NODES)]
    connections: Annotated[list[_Connection], Meta(max_length=MAX_EDGES)]
    metadata: _Metadata | None = None


def read_neat_python(path: Path, text: str) -> OutsideNetwork:
    if len(text) > MAX_BYTES:
        raise FileError(path, f"the file is over the limit of {MAX_BYTES >> 20} MB.")
    try:
        document = json.loads(text)  # which wrote it; msgspec refuses its NaN and Infinity
    except (ValueError, RecursionError) as error:
        raise FileError(path, f"the file is damaged or is not JSON ({error}).") from error
    heading = _as_shape(path, document, _Heading)
    if heading.format_version.partition(".")[0] != "1":
        version = heading.format_version
        raise FileError(path, f"this is neat-python's format {version!r}; snaketui reads 1.x.")
    if heading.network_type not in ("feedforward", "recurrent"):
        raise FileError(
            path,
            f"this neat-python network is of type {heading.network_type!r}. "
            "Only feedforward and recurrent ones can be opened.",
        )
    export = _as_shape(path, document, _Export)
    try:
        network = _network_of(export)
        genome_of(network)
    except ValueError as error:
        raise FileError(path, f"this neat-python network cannot be opened: {error}.") from error
    said = export.metadata
    senses = said and SENSE_SETS.get(said.snaketui_senses)
    if not (said and senses and len(senses.inputs) == len(network.inputs)):
        return OutsideNetwork("neat-python", evolved=network)
    outputs, off = (
        _as_shape(path, names, list[Word])
        for names in (said.output_names or MOVE_NAMES, said.inputs_held_at_zero or [])
    )
    return OutsideNetwork(
        "neat-python",
        evolved=network,
        senses=senses.name,
        outputs=outputs,
        off=off,
        setup=said.snaketui_board,
    )


def _as_shape(path: Path, document: Any, shape: type[Loaded]) -> Loaded:
    try:
        return msgspec.convert(document, shape)
    except ValueError as error:
        raise FileError(path, f"the contents are not valid: {error}") from error


def _network_of(export: _Export) -> NetworkGraph:
    topology, recurrent = export.topology, export.network_type == "recurrent"
    inputs, outputs = topology.input_keys, topology.output_keys
    if (topology.num_inputs, topology.num_outputs) != (len(inputs), len(outputs)):
        raise ValueError("num_inputs and num_outputs do not match input_keys and output_keys")
    listed = {node.id: node for node in export.nodes}
    if len(listed) < len(export.nodes):
        raise ValueError("two nodes have the same id")
    roles: dict[int, Role] = dict.fromkeys(inputs, "input")
    roles.update(dict.fromkeys(outputs, "output"))
    if len(roles) < len(inputs) + len(outputs):
        raise ValueError("an id is used twice in input_keys and output_keys")
    for node in export.nodes:
        if roles.setdefault(node.id, "hidden") != node.type:
            raise ValueError(f"node {node.id} is of type {node.type}, but not in the topology")
    for each in export.connections:
        if each.target not in listed:
            raise ValueError(f"an edge ends at node {each.target}, which is not among the nodes")
        if recurrent:  # its export leaves out the nodes that nothing feeds
            roles.setdefault(each.source, "hidden")

    names = {key: f"in {key}" for key in inputs} | {key: f"out {key}" for key in outputs}
    nodes = [_node(at, role, names.get(at, f"h{at}"), listed.get(at)) for at, role in roles.items()]
    edges = [GraphEdge(e.source, e.target, e.weight, e.enabled) for e in export.connections]
    return NetworkGraph(nodes, edges, recurrent)


def _node(at: int, role: Role, name: str, listed: _Node | None) -> GraphNode:
    """A node that is not listed stays 0, as a plain `GraphNode` with no edges does."""
    if listed is None or role == "input":
        return GraphNode(at, role, name)
    activation, aggregation = listed.activation, listed.aggregation
    for function in (activation, aggregation):
        if function.custom:
            raise ValueError(
                f"node {at} uses the custom function {function.name!r}, whose code is not in "
                "the file. Only neat-python's built-in functions can be run"
            )
    return GraphNode(
        at, role, name, listed.bias, listed.response, activation.name, aggregation.name
    )


def to_neat_python(network: NetworkGraph, metadata: Mapping[str, Any]) -> str:
    """What neat-python would write: the enabled edges, and nodes in the order to compute them."""
    if network.normalised:
        raise InputError(
            "This network's layers are normalised, which neat-python cannot compute. Use --to "
            "champion, or train with --set normalised=false."
        )
    edges = [edge for edge in network.edges if edge.enabled]
    inputs, outputs = network.with_role("input"), network.with_role("output")
    computed = {node.id: node for node in network.nodes if node.role != "input"}
    if network.recurrent:
        order = list(dict.fromkeys(edge.target for edge in edges))
    else:
        order = feed_order(computed, [(edge.source, edge.target) for edge in edges])
    export = _Export(
        FORMAT_VERSION,
        "recurrent" if network.recurrent else "feedforward",
        _Topology(len(inputs), len(outputs), [n.id for n in inputs], [n.id for n in outputs]),
        [_listed(node) for node in (*map(computed.__getitem__, order), *inputs)],
        [_Connection(edge.source, edge.target, edge.weight, True) for edge in edges],
    )
    document = msgspec.to_builtins(export)
    document["metadata"] = {
        "created_timestamp": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "input_names": network.inputs,
        "output_names": network.outputs,
        **msgspec.to_builtins(metadata),
    }
    return json.dumps(document, indent=2) + "\n"


def _listed(node: GraphNode) -> _Node:
    aggregation = _Function("none" if node.role == "input" else node.aggregation)
    activation = _Function(node.activation)
    return _Node(node.id, node.role, activation, aggregation, node.bias, node.response)
