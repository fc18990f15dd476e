"""The compiled arithmetic, against plain NumPy in float64."""

import numpy as np
import pytest

from players.game.chance import draw_below
from players.game.grid import AHEAD
from players.jit.kernels import kernel
from players.learned.dqn.learning import batch_gradient
from players.learned.dqn.network import best_move_of, rate_move
from players.learned.kinds import trainer_for
from players.learned.planning import make_plan
from tests.support import trained

compiled_gradient = kernel(batch_gradient)
SMALL = {"size": "8x6", "hidden": 37, "batch": 12, "replay": 150, "learning_rate": 0.01}


def started(**choices):
    return trainer_for(make_plan("dqn", SMALL | choices))


def q_values(network, weights, senses):
    *hidden, last = network.architecture.layers(weights)
    function = {"relu": lambda sums: sums * (sums > 0), "tanh": np.tanh}
    values = []
    for copy, feed in enumerate(network.feeds):
        levels = senses[feed]
        for layer in hidden:
            sums = levels @ layer.weights + layer.biases[copy % len(layer.biases)]
            levels = function[network.architecture.activation](sums)
        values += list(levels @ last.weights + last.biases[0])
    return np.array(values)


def batch_of(trainer):
    """The inputs, move and wanted value of each step in the last batch."""
    settings, network, arrays = trainer.plan.settings, trainer._network, trainer._arrays
    steps, rows = trainer.done, len(arrays.inputs)
    for draw in range(steps * settings.batch, (steps + 1) * settings.batch):
        back = draw_below(int(trainer._agent.rule.batch_stream), draw, settings.replay)
        row = (steps - 1 - back) % rows
        after = arrays.inputs[(row + 1) % rows].astype(float)
        rated = q_values(network, arrays.target, after)
        picked = (q_values(network, arrays.weights, after) if settings.double else rated).argmax()
        future = 0 if arrays.ended[row] else settings.gamma * rated[picked]
        yield arrays.inputs[row].astype(float), arrays.moves[row], arrays.rewards[row] + future


@pytest.mark.parametrize(
    "choices",
    [{}, {"shared": False}, {"recipe": "baseline"}, {"hidden": "37+6", "activation": "tanh"}],
    ids=str,
)
def test_gradients_match_finite_differences(choices):
    trainer = trained(started(**choices), 700)
    network, batch = trainer._network, list(batch_of(trainer))
    clip = trainer.plan.settings.error_clip or np.inf

    def loss(weights):
        errors = np.abs([q_values(network, weights, x)[move] - wanted for x, move, wanted in batch])
        clipped = np.minimum(errors, clip)
        return np.mean(clipped * (errors - clipped / 2))

    compiled_gradient(trainer._loop, trainer._agent)
    gradient, weights = trainer._agent.gradient.total, trainer._arrays.weights.astype(float)
    for row in range(len(weights)):
        for unit in (0, 1, 2, 31, 36):
            nudge = np.zeros_like(weights)
            nudge[row, unit] = 1e-6
            slope = (loss(weights + nudge) - loss(weights - nudge)) / 2e-6
            assert gradient[row, unit] == pytest.approx(slope, rel=1e-3, abs=1e-4), (row, unit)
    assert np.abs(gradient[: network.architecture.inputs]).max() > 0.01
    assert not weights[:, 37:].any()


def test_updates_are_adams_and_the_champion_is_their_running_average():
    trainer = started(learn_after=9, update_every=2, averaging=4, target_every=15)
    arrays = trainer._arrays
    weights = average = target = arrays.weights.astype(float)
    momentum = variance = updates = 0
    for step in range(1, 41):
        trained(trainer, step)
        if step >= 9 and step % 2 == 0:
            updates += 1
            gradient = trainer._agent.gradient.total.astype(float)
            momentum = 0.9 * momentum + 0.1 * gradient
            variance = 0.999 * variance + 0.001 * gradient**2
            spread = np.sqrt(variance / (1 - 0.999**updates))
            weights = weights - 0.01 * momentum / (1 - 0.9**updates) / (spread + 1e-8)
            average = average + (weights - average) / min(updates, 4)
        if step % 15 == 0:
            target = weights
        assert arrays.weights == pytest.approx(weights, abs=1e-5)
        assert arrays.target == pytest.approx(target, abs=1e-5)
    assert trainer.save(40).weights() == pytest.approx(average, abs=1e-5)


@pytest.mark.parametrize(
    ("senses", "size", "setting", "label", "if_yes"),
    [
        ("lanes", "8x4", "nearer_reward", "nearer", 3),
        ("lanes", "8x4", "trap_cost", "tail", 0),
        ("lanes", "8x4", "lane_cost", "lane", 0),
        ("streets", "9x5", "nearer_reward", "route", 3),
        ("streets", "9x5", "lane_cost", "lane", 0),
    ],
)
def test_each_extra_reward_follows_the_move_that_was_made(senses, size, setting, label, if_yes):
    plain = {"fruit_reward": 0, "trap_cost": 0, "nearer_reward": 0}
    choices = plain | {setting: 3, "senses": senses, "size": size, "epsilon_floor": 0.1}
    rewarded = {"fruit_reward": 10} if label == "tail" else {}
    trainer = trained(started(**choices | rewarded, replay=3000), 3000)
    arrays, names = trainer._arrays, trainer._network.senses.names
    columns = np.array([names.index(f"{move}.{label}") for move in ("left", "ahead", "right")])
    rows = np.flatnonzero(arrays.ended[:3000] == 0)
    flags = arrays.inputs[rows, columns[arrays.moves[rows]]]
    assert set(flags) == {0, 1}
    assert set(arrays.rewards[rows] - np.where(flags, if_yes, -3)) == {0, *rewarded.values()}


def test_turning_costs_what_the_setting_says_and_a_crash_adds_to_it():
    choices = {"fruit_reward": 0, "trap_cost": 0, "nearer_reward": 0, "turn_cost": 3}
    arrays = trained(started(**choices), 151)._arrays
    assert arrays.ended.any()
    assert (arrays.rewards == -3.0 * (arrays.moves != AHEAD) - 30.0 * arrays.ended).all()


@kernel
def moves_both_ways(work, weights, rows, quick, values):
    for row in range(len(rows)):
        quick[row] = best_move_of(work, weights, rows[row])
        for move in range(3):
            values[row, move] = rate_move(work, weights, rows[row], move)


@pytest.mark.parametrize("choices", [{}, {"shared": False}, {"hidden": "8+40"}], ids=str)
def test_estimates_never_change_a_move_however_close_the_call(choices):
    network, chance = started(**choices)._network, np.random.default_rng(0)
    weights = network.architecture.first_weights(3)
    outgoing = network.architecture.layers(weights)[-1].weights
    outgoing[:] = outgoing[:, :1] + chance.normal(0, 1e-7, outgoing.shape)
    rows = np.tile(chance.random((2000, 5)), 4)[:, :18] + chance.normal(0, 1e-7, (2000, 18))
    rows[:500] = chance.random((500, 18))
    quick, values = np.zeros(2000, int), np.zeros((2000, 3))
    moves_both_ways(network.new_workspace(), weights, rows, quick, values)
    assert (quick == values.argmax(axis=1)).all()
    assert set(quick[500:]) == {0, 1, 2}
