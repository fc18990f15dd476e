"""Tells which library wrote a file, from its contents, and reads its network."""

import re
from dataclasses import replace
from itertools import product
from pathlib import Path

from msgspec import Raw, Struct

from neat.genotype import MAX_EDGES, Edge, Genome, Node, input_ids
from neat.snapshot import Scored, Snapshot
from players.networks.genomes import graph_of_genome
from players.networks.layered.architecture import ActivationName, Layer
from players.networks.outside.archive import ZIP_START, Archive
from players.networks.outside.baselines import POLICY, read_baselines
from players.networks.outside.limits import Refused
from players.networks.outside.network import OutsideNetwork
from players.networks.outside.numpy_files import read_npz
from players.networks.outside.stacks import NotAStack, stack_of
from players.networks.outside.state_dicts import serves_training, state_dict_in
from players.networks.outside.torch_files import LEGACY_MAGIC, pickle_in, read_torch
from players.system.files import FileError, decode

_TUTORIAL_NAME = re.compile(r"(.*\.)?linear[12]\.(weight|bias)")
_TUTORIAL_ENDS = 11, 3  # inputs and outputs


def is_model(data: bytes) -> bool:
    return data.startswith(ZIP_START) or (data.startswith(b"\x80") and LEGACY_MAGIC in data[:32])


def read_model(path: Path, data: bytes) -> OutsideNetwork:
    """From PyTorch, Stable-Baselines3 or NumPy."""
    try:
        archive = Archive(data) if data.startswith(ZIP_START) else None
        if archive is None or pickle_in(archive):
            return _from_torch(data)
        if POLICY in archive.names:
            return _stacked("Stable-Baselines3", *read_baselines(archive))
        if all(name.endswith(".npy") for name in archive.names):
            return _stacked("NumPy", stack_of(read_npz(archive), either_way=True))
        raise Refused(
            "this archive is not from PyTorch, Stable-Baselines3 or NumPy. If a model is packed "
            "inside it, unpack that."
        )
    except Refused as error:
        raise FileError(path, str(error)) from error


def _from_torch(data: bytes) -> OutsideNetwork:
    tensors, left_out = state_dict_in(read_torch(data)), []
    try:
        layers = stack_of(tensors)
    except NotAStack:
        left_out = list(filter(serves_training, tensors))
        if len(left_out) in (0, len(tensors)):
            raise
        layers = stack_of(
            {name: each for name, each in tensors.items() if not serves_training(name)}
        )
    network = replace(_stacked("PyTorch", layers), left_out=left_out)
    named_so = len(layers) == 2 and all(_TUTORIAL_NAME.fullmatch(name[-200:]) for name in tensors)
    shaped_so = (network.input_count, network.output_count) == _TUTORIAL_ENDS
    return replace(network, is_tutorial=named_so and shaped_so)


def _stacked(
    made_by: str, layers: list[Layer], activation: ActivationName | None = None
) -> OutsideNetwork:
    """With no hidden layer, it is held as an evolved network is."""
    if len(layers) > 1:
        return OutsideNetwork(made_by, layers, activation=activation)
    ((weights, biases),) = layers
    if weights.size > MAX_EDGES:
        raise Refused(f"its one layer is over the limit of {MAX_EDGES:,} weights.")
    inputs, outputs = input_ids(len(weights)), tuple(range(weights.shape[1]))
    nodes = tuple(Node(at, bias, "identity") for at, bias in enumerate(biases[0].tolist()))
    genes = zip(product(inputs, outputs), weights.ravel().tolist(), strict=True)
    edges = tuple(Edge(at, *ends, weight) for at, (ends, weight) in enumerate(genes))
    return OutsideNetwork(made_by, evolved=graph_of_genome(Genome(inputs, outputs, nodes, edges)))


class _Fields(Struct):
    """Those that tell the `neat` library's files apart."""

    species: Raw = Raw()
    genome: Raw = Raw()
    inputs: Raw = Raw()
    edges: Raw = Raw()


def read_genome(path: Path, text: str) -> OutsideNetwork | None:
    """A genome of the `neat` library, or the best in a snapshot. None if this JSON is neither."""
    fields = decode(path, text, _Fields)
    if fields.species and fields.edges:
        best = decode(path, text, Snapshot).best
        if best is None:
            raise FileError(path, "this snapshot has no best genome, as none has been scored yet.")
        genome = best.genome
    elif fields.genome:
        genome = decode(path, text, Scored).genome
    elif fields.inputs and fields.edges:
        genome = decode(path, text, Genome)
    else:
        return None
    return OutsideNetwork("neat library", evolved=graph_of_genome(genome))
