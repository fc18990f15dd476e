"""PPO's network: an output for each move, and one for the rewards that it expects."""

import math

from players.game.grid import AHEAD, MOVES, TURN_LEFT, TURN_RIGHT
from players.game.record import Array
from players.jit.kernels import inlined, jitable
from players.learned.ppo.settings import PpoSettings
from players.networks.layered.architecture import Architecture, Layer
from players.networks.layered.passes import Workspace, feed_ones, feed_values, forward, output
from players.networks.layered.settings import layer_sizes
from players.senses.sense_set import Senses, SenseSet

VALUE = MOVES  # the last output
_FIRST_OUTPUT_SCALE = 0.01  # so that all moves start equally likely
_FIRST_BIAS_SCALE = 0.15


def architecture_of(senses: SenseSet, settings: PpoSettings) -> Architecture:
    sizes = len(senses.inputs), layer_sizes(settings.hidden), MOVES + 1
    return Architecture(*sizes, settings.activation, settings.normalised)


def first_weights(senses: SenseSet, architecture: Architecture, stream: int) -> Array:
    """A sparse input's weights start at 0, and random biases tell the first layer's units apart."""
    drawn = architecture._replace(inputs=1) if senses.sparse else architecture
    first, *inner, last = drawn.layers(drawn.first_weights(stream))
    if senses.sparse:
        first = Layer(0 * first.weights, _FIRST_BIAS_SCALE * first.weights)
    last = Layer(_FIRST_OUTPUT_SCALE * last.weights, last.biases)
    return architecture.weights_of([first, *inner, last])


@jitable
def think(senses: Senses, work: Workspace, weights: Array) -> None:
    """The forward pass, from what `senses` has just seen."""
    if senses.is_sparse:
        feed_ones(work, senses.ones[: senses.one_count])
    else:
        feed_values(work, senses.values, 0)
    forward(work, weights)


@jitable
def move_outputs(work: Workspace, weights: Array) -> tuple[float, float, float]:
    left, ahead = float(output(work, weights, TURN_LEFT)), float(output(work, weights, AHEAD))
    return left, ahead, float(output(work, weights, TURN_RIGHT))


@jitable
@inlined
def log_chances(outputs: tuple[float, float, float]) -> tuple[float, float, float]:
    """The logarithm of each move's probability, by softmax."""
    (left, ahead, right), top = outputs, max(outputs)
    total = top + math.log(math.exp(left - top) + math.exp(ahead - top) + math.exp(right - top))
    return left - total, ahead - total, right - total
