"""The compiled passes, against plain NumPy in float64."""

import msgspec
import numpy as np
import pytest

from players.jit.kernels import kernel
from players.networks.layered import passes
from players.networks.layered.adam import adam_step
from players.networks.layered.architecture import ACTIVATION_NAMES, Architecture
from players.networks.layered.graph import MatrixRunner, graph_of
from players.networks.layered.saved import SavedNetwork
from players.networks.probing import probe

FUNCTIONS = {
    "relu": lambda sums: np.maximum(sums, 0),
    "tanh": np.tanh,
    "sigmoid": lambda sums: 1 / (1 + np.exp(-sums)),
}
ARCHITECTURES = [
    Architecture(11, hidden, 3, activation, normalised, copies)
    for activation in ACTIVATION_NAMES
    for hidden, normalised, copies in [
        ((37,), False, 3),
        ((5, 70, 9), False, 1),
        ((40, 8), True, 1),
    ]
]
every_architecture = pytest.mark.parametrize("architecture", ARCHITECTURES, ids=str)


@kernel
def there_and_back(work, weights, gradient, rows, copy, slopes, outputs):
    passes.start_gradient(work, weights, gradient)
    for row in range(len(rows)):
        passes.feed_values(work, rows[row], copy)
        passes.forward(work, weights)
        for index in range(outputs.shape[1]):
            outputs[row, index] = passes.output(work, weights, index)
            passes.add_output_slope(work, weights, gradient, index, slopes[row, index])
        passes.backward(work, gradient)


def drawn(architecture):
    """Weights with biases, and rows of inputs of which some are 0."""
    chance, weights = np.random.default_rng(1), architecture.first_weights(1)
    for layer in architecture.layers(weights):
        layer.biases[:] = chance.normal(0, 0.3, layer.biases.shape)
    return weights, chance.normal(size=(4, 11)) * (chance.random((4, 11)) < 0.8)


def plain_outputs(architecture, weights, rows, copy=0):
    *hidden, last = architecture.layers(weights)
    for depth, layer in enumerate(hidden):
        sums = rows @ layer.weights + layer.biases[0 if depth else copy]
        if architecture.normalised:
            sums = sums / np.sqrt(np.mean(sums**2, axis=1, keepdims=True) + 1e-6)
        rows = FUNCTIONS[architecture.activation](sums)
    return rows @ last.weights + last.biases


@every_architecture
def test_outputs_are_right_and_gradients_match_finite_differences(architecture):
    (weights, rows), copy = drawn(architecture), architecture.copies - 1
    work, gradient = passes.new_workspace(architecture), passes.new_gradient(architecture)
    slopes, outputs = np.random.default_rng(2).normal(size=(4, 3)), np.zeros((4, 3))
    for _ in range(2):  # nothing is left over from the first time
        there_and_back(work, weights, gradient, rows, copy, slopes, outputs)
    assert outputs == pytest.approx(plain_outputs(architecture, weights, rows, copy), abs=1e-5)

    exact, wanted = weights.astype(float), np.zeros(weights.shape)
    for at in zip(*np.nonzero(weights), strict=True):
        losses = []
        for nudge in (1e-6, -1e-6):
            exact[at] = float(weights[at]) + nudge
            losses.append((plain_outputs(architecture, exact, rows, copy) * slopes).sum())
        exact[at], wanted[at] = weights[at], (losses[0] - losses[1]) / 2e-6
    np.testing.assert_allclose(gradient.total, wanted, rtol=1e-3, atol=1e-5)
    assert np.abs(wanted[:11]).max() > 1e-3


def test_a_list_of_ones_is_the_same_as_its_values():
    architecture = ARCHITECTURES[2]
    (weights, _), work = drawn(architecture), passes.new_workspace(architecture)
    passes.feed_ones(work, np.array([9, 2, 4]))
    passes.forward(work, weights)
    wanted = plain_outputs(architecture, weights, np.isin([range(11)], [2, 4, 9]))
    assert [passes.output(work, weights, at) for at in range(3)] == pytest.approx(
        wanted[0], abs=1e-5
    )


def test_adam_follows_its_paper():
    weights, momentum, variance = np.zeros((3, 2, 32), np.float32)
    wanted = mean = square = 0
    for updates, slopes in enumerate(np.random.default_rng(0).normal(size=(5, 2, 32)), 1):
        adam_step(weights, momentum, variance, slopes.astype(np.float32), 0.01, updates)
        mean, square = 0.9 * mean + 0.1 * slopes, 0.999 * square + 0.001 * slopes**2
        wanted -= 0.01 * mean / (1 - 0.9**updates) / (np.sqrt(square / (1 - 0.999**updates)) + 1e-8)
    assert weights == pytest.approx(wanted, abs=1e-6)


@every_architecture
def test_the_saved_form_gives_the_same_bits_back_and_fits_no_other_sizes(architecture):
    weights, _ = drawn(architecture)
    text = msgspec.json.encode(SavedNetwork.of(architecture, weights))
    saved = msgspec.json.decode(text, type=SavedNetwork)
    assert (saved.weights(architecture) == weights).all()
    for hidden in (architecture.hidden[:-1] or (36,), (*architecture.hidden, 4)):
        with pytest.raises(ValueError, match="hidden layer needs"):
            saved.weights(architecture._replace(hidden=hidden))


@pytest.mark.parametrize("architecture", [a for a in ARCHITECTURES if a.copies == 1], ids=str)
def test_the_graph_computes_what_the_network_does(architecture):
    weights, rows = drawn(architecture)
    graph = graph_of(architecture, weights, list("abcdefghijk"), ["left", "ahead", "right"])
    wanted = plain_outputs(architecture, weights, rows)
    assert MatrixRunner(graph).run(rows) == pytest.approx(wanted)
    assert np.array(probe(graph, rows.tolist())) == pytest.approx(wanted)
