"""The compiled arithmetic, against plain NumPy in float64."""

import numpy as np
import pytest

from players.game.chance import draw_below
from players.game.grid import AHEAD
from players.jit.kernels import kernel
from players.learned.dqn.learning import batch_gradient
from players.learned.kinds import trainer_for
from players.learned.planning import make_plan
from tests.support import trained

compiled_gradient = kernel(batch_gradient)
SMALL = {"size": "8x6", "hidden": 37, "batch": 12, "replay": 150, "learning_rate": 0.01}


def started(**choices):
    return trainer_for(make_plan("dqn", SMALL | choices))


def q_values(shape, weights, senses):
    values = []
    for number, wires in enumerate(shape.passes):
        sums = senses[list(wires)] @ weights[: shape.inputs] + weights[shape.inputs + number]
        outputs = weights[shape.first_output_row : -1] @ np.maximum(sums, 0)
        values += list(outputs + weights[-1, : shape.outputs])
    return np.array(values)


def batch_of(trainer):
    """The inputs, move and wanted value of each step in the last batch."""
    settings, shape, state = trainer.plan.settings, trainer._shape, trainer._state
    steps, rows = trainer.done, len(state.inputs)
    for draw in range(steps * settings.batch, (steps + 1) * settings.batch):
        back = draw_below(int(trainer._mind.method.batch_stream), draw, settings.replay)
        row = (steps - 1 - back) % rows
        after = state.inputs[(row + 1) % rows].astype(float)
        rated = q_values(shape, state.target, after)
        picked = (q_values(shape, state.weights, after) if settings.double else rated).argmax()
        future = 0 if state.ended[row] else settings.gamma * rated[picked]
        yield state.inputs[row].astype(float), state.moves[row], state.rewards[row] + future


@pytest.mark.parametrize("choices", [{}, {"shared": False}, {"recipe": "baseline"}], ids=str)
def test_gradients_match_finite_differences(choices):
    trainer = trained(started(**choices), 700)
    shape, batch = trainer._shape, list(batch_of(trainer))
    clip = trainer.plan.settings.error_clip or np.inf

    def loss(weights):
        errors = np.abs([q_values(shape, weights, x)[move] - wanted for x, move, wanted in batch])
        clipped = np.minimum(errors, clip)
        return np.mean(clipped * (errors - clipped / 2))

    compiled_gradient(trainer._run, trainer._mind)
    gradient, weights = trainer._mind.gradient, trainer._state.weights.astype(float)
    for row in range(len(weights)):
        for unit in (0, 1, 2, 31, 36):
            nudge = np.zeros_like(weights)
            nudge[row, unit] = 1e-6
            slope = (loss(weights + nudge) - loss(weights - nudge)) / 2e-6
            assert gradient[row, unit] == pytest.approx(slope, rel=1e-3, abs=1e-4), (row, unit)
    assert np.abs(gradient[: shape.inputs]).max() > 0.01
    assert not weights[:, shape.hidden :].any()


def test_updates_are_adams_and_the_champion_is_their_running_average():
    trainer = started(learn_after=9, update_every=2, averaging=4, target_every=15)
    state = trainer._state
    weights = average = target = state.weights.astype(float)
    momentum = variance = updates = 0
    for step in range(1, 41):
        trained(trainer, step)
        if step >= 9 and step % 2 == 0:
            updates += 1
            gradient = trainer._mind.gradient.astype(float)
            momentum = 0.9 * momentum + 0.1 * gradient
            variance = 0.999 * variance + 0.001 * gradient**2
            spread = np.sqrt(variance / (1 - 0.999**updates))
            weights = weights - 0.01 * momentum / (1 - 0.9**updates) / (spread + 1e-8)
            average = average + (weights - average) / min(updates, 4)
        if step % 15 == 0:
            target = weights
        assert state.weights == pytest.approx(weights, abs=1e-5)
        assert state.target == pytest.approx(target, abs=1e-5)
    assert trainer._shape.weights(trainer.save(40).champion) == pytest.approx(average, abs=1e-5)


@pytest.mark.parametrize(
    ("setting", "label", "if_yes", "if_no"),
    [
        ("nearer_reward", "nearer", 3, -3),
        ("trap_cost", "tail", 0, -3),
        ("lane_cost", "lane", 0, -3),
    ],
)
def test_each_extra_reward_follows_the_move_that_was_made(setting, label, if_yes, if_no):
    plain = {"fruit_reward": 0, "trap_cost": 0, "nearer_reward": 0}
    choices = plain | {setting: 3, "senses": "lanes", "size": "8x4", "epsilon_floor": 0.1}
    rewarded = {"fruit_reward": 10} if label == "tail" else {}
    trainer = trained(started(**choices | rewarded, replay=3000), 3000)
    state, names = trainer._state, trainer._shape.senses.names
    columns = np.array([names.index(f"{move}.{label}") for move in ("left", "ahead", "right")])
    rows = np.flatnonzero(state.ended[:3000] == 0)
    flags = state.inputs[rows, columns[state.moves[rows]]]
    assert set(flags) == {0, 1}
    assert set(state.rewards[rows] - np.where(flags, if_yes, if_no)) == {0, *rewarded.values()}


def test_turning_costs_what_the_setting_says_and_a_crash_adds_to_it():
    choices = {"fruit_reward": 0, "trap_cost": 0, "nearer_reward": 0, "turn_cost": 3}
    state = trained(started(**choices), 151)._state
    assert state.ended.any()
    assert (state.rewards == -3.0 * (state.moves != AHEAD) - 30.0 * state.ended).all()
