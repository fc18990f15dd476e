"""Makes a save of an outside network, once its inputs and outputs have meanings."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import structs

from players.custom.functions import input_names
from players.custom.own_code import names_code, read_code, source_of
from players.game.grid import DIRECTION_NAMES, MOVE_NAMES
from players.game.setup import Setup
from players.learned.imported.format import (
    ImportedChampion,
    ImportedSave,
    ImportSettings,
    our_order,
)
from players.networks.genomes import genome_of
from players.networks.layered.architecture import ActivationName, Layer
from players.networks.layered.saved import SavedNetwork
from players.networks.outside.limits import USE_A_PLAYER_FILE
from players.networks.outside.network import OutsideNetwork
from players.senses.own import own_senses
from players.senses.sense_set import SenseSet
from players.senses.sets import SENSE_SETS, senses_named
from players.system.errors import InputError

_OTHER_WORDS = {
    **dict.fromkeys(("straight", "forward"), "ahead"),
    **dict(zip(("north", "east", "south", "west"), DIRECTION_NAMES, strict=True)),
}


def read_outputs(typed: str) -> tuple[str, ...]:
    """Such as "ahead,right,left"."""
    words = typed.lower().replace(",", " ").replace("+", " ").split()
    outputs = tuple(_OTHER_WORDS.get(word, word) for word in words)
    try:
        our_order(outputs)
    except ValueError:
        raise InputError(
            f"The outputs cannot be {typed!r}. List left, ahead and right, or up, right, down and "
            "left, each once and in the network's order."
        ) from None
    return outputs


def save_of(
    network: OutsideNetwork,
    senses: str,
    outputs: Sequence[str],
    setup: Setup,
    activation: ActivationName | None = None,
) -> ImportedSave:
    """`senses` is a built-in set's name, or a Python file, which is run to learn its inputs."""
    inputs: tuple[str, ...] = ()
    if names_code(senses):
        file = Path(str(read_code("senses", senses)))
        senses, inputs = source_of(file), input_names(file, setup)
    _check_inputs(network, own_senses(senses, inputs) if inputs else senses_named(senses))
    _check_outputs(network, outputs)
    _check_activation(network, activation)
    places = [outputs.index(name) for name in our_order(tuple(outputs))]
    off = tuple(network.off) if senses == network.senses else ()
    settings = ImportSettings(tuple(outputs), off=off)
    if network.evolved:
        genome = genome_of(network.evolved)
        in_order = tuple(genome.outputs[place] for place in places)
        champion = ImportedChampion(genome=structs.replace(genome, outputs=in_order))
    else:
        shape, (*hidden, last) = network.architecture, network.layers
        last = Layer(last.weights[:, places], last.biases[:, places])
        champion = ImportedChampion(SavedNetwork.of(shape, shape.weights_of([*hidden, last])))
        activation = activation or shape.activation
        settings = structs.replace(settings, hidden=shape.hidden, activation=activation)
    return ImportedSave(
        **structs.asdict(setup),
        senses=senses,
        inputs=inputs,
        settings=settings,
        champion=champion,
        made_by=network.made_by,
    )


def fitting_senses(network: OutsideNetwork) -> str:
    """What could follow --senses."""
    names = [name for name, each in SENSE_SETS.items() if len(each.inputs) == network.input_count]
    return " or ".join([*names, "FILE.py"])


def _check_inputs(network: OutsideNetwork, senses: SenseSet) -> None:
    given = len(senses.inputs)
    if given != network.input_count:
        raise InputError(
            f"The network takes {network.input_count:,} inputs, and the {senses.name} senses give "
            f"{given:,}. Give it those that it learned with: --senses {fitting_senses(network)}"
        )


def _check_outputs(network: OutsideNetwork, outputs: Sequence[str]) -> None:
    count = network.output_count
    examples = {len(names): ",".join(names) for names in (MOVE_NAMES, DIRECTION_NAMES)}
    if count not in examples:
        raise InputError(
            f"The network has {count:,} output{'s' * (count != 1)}, and a save needs three moves "
            f"or four directions. {USE_A_PLAYER_FILE}"
        )
    if count != len(outputs):
        raise InputError(
            f"The network has {count} outputs. Say what each means, in its order, such as: "
            f"--outputs {examples[count]}"
        )


def _check_activation(network: OutsideNetwork, activation: ActivationName | None) -> None:
    if activation and network.evolved:
        raise InputError("This file says what each of its nodes computes. Leave --activation out.")
    if activation and network.activation not in (None, activation):
        raise InputError(
            f"This file says that its activation is {network.activation}, not {activation}. "
            "Leave --activation out."
        )
