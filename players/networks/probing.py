"""Feeds a network or a table rows of inputs from a file."""

from pathlib import Path

import numpy as np
from msgspec import Struct

from neat.network import Network
from players.networks.description import Brain, NetworkGraph, Table
from players.networks.genomes import genome_of
from players.networks.layered.graph import MatrixRunner
from players.networks.topics import state_of
from players.system.errors import InputError
from players.system.files import FileError, decode, read_text

MAX_BYTES = 32 * 2**20
MAX_OUTPUTS = 10_000_000  # rows x outputs
MAX_WORK = 10_000_000_000  # rows x genes
_WORTH_COMPILING = 20_000_000  # rows x genes that take longer to interpret than to compile for

Rows = list[list[float]]


class _Probe(Struct):
    inputs: Rows


def probe_file(brain: Brain, path: Path) -> Rows:
    text = read_text(path, MAX_BYTES)
    try:
        rows = decode(path, text, _Probe).inputs
    except FileError as error:
        shape = 'A probe file holds {"inputs": [[0, 1, ...], ...]}.'
        raise FileError(path, f"{error.reason.rstrip('.')}. {shape}") from error
    try:
        return probe(brain, rows)
    except InputError as error:
        raise FileError(path, str(error)) from error


def probe(brain: Brain, rows: Rows) -> Rows:
    """A row of outputs for each row of inputs. A recurrent network takes them as steps."""
    width = len(brain.inputs)
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(f"row {number} needs {width} inputs, and has {len(row)}.")
    return _look_up(brain, rows) if isinstance(brain, Table) else _run(brain, rows)


def _look_up(table: Table, rows: Rows) -> Rows:
    for number, row in enumerate(rows, 1):
        if not set(row) <= {0, 1}:
            raise InputError(f"a Q-table's inputs are 0 or 1, but row {number} has other values.")
    unseen = [0.0] * len(table.outputs)
    return [list(table.rows.get(state_of(row), unseen)) for row in rows]


def _run(network: NetworkGraph, rows: Rows) -> Rows:
    genes = len(network.nodes) - len(network.inputs) + len(network.edges)
    most = min(MAX_WORK // genes, MAX_OUTPUTS // len(network.outputs))
    if len(rows) > most:
        raise InputError(f"a network of this size takes at most {most:,} rows, not {len(rows):,}.")
    if network.layers:
        with np.errstate(all="ignore"):
            outputs = MatrixRunner(network).run(np.reshape(rows, (-1, len(network.inputs))))
    else:
        compiled = len(rows) * genes > _WORTH_COMPILING
        outputs = Network(genome_of(network), compiled=compiled).run(rows)
    overflowed = np.flatnonzero(~np.isfinite(outputs).all(axis=1))
    if len(overflowed):
        raise InputError(f"the network overflows at row {overflowed[0] + 1}: an output is too big.")
    results: Rows = outputs.tolist()
    return results
