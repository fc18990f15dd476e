"""PPO's compiled arithmetic, against plain NumPy in float64."""

import numpy as np
import pytest

from players.game.grid import RIGHT, TURN_RIGHT, tile_at
from players.game.rules import BODY, RUNNING, WALL, WON, lay_snake, new_game
from players.game.setup import Setup
from players.learned.kinds import trainer_for
from players.learned.planning import make_plan
from players.learned.ppo.learning import shuffle
from players.learned.ppo.rollout import RoundRule, Step, judge
from players.learned.rewards import Rewards, rewarded_step
from tests.support import trained

SMALL = {"size": "4x4", "games": 10, "horizon": 20, "batch": 50, "hidden": "12+6", "entropy": 0.1}


def played(rounds, **choices):
    """A trainer that has played its next round, and not yet learned from it."""
    trainer = trainer_for(make_plan("ppo", SMALL | {"validation_games": 1} | choices))
    return trained(trainer, (rounds + 1) * trainer.plan.settings.round_steps - 1)


def inputs_of(trainer):
    steps, ones, values = trainer._rounds.rollout
    if not trainer._senses.sparse:
        return values.astype(float)
    inputs = np.zeros((len(steps), len(trainer._senses.inputs)))
    for row, count in enumerate(steps["one_count"]):
        inputs[row, ones[row, :count]] = 1
    return inputs


def outputs_of(architecture, weights, rows):
    """The logarithms of the moves' probabilities, and the values."""
    *hidden, last = architecture.layers(weights)
    for layer in hidden:
        sums = rows @ layer.weights + layer.biases
        if architecture.normalised:
            sums /= np.sqrt((sums**2).mean(axis=1, keepdims=True) + 1e-6)
        rows = np.tanh(sums) if architecture.activation == "tanh" else np.maximum(sums, 0)
    outputs = rows @ last.weights + last.biases
    return outputs[:, :3] - np.log(np.exp(outputs[:, :3]).sum(axis=1, keepdims=True)), outputs[:, 3]


@pytest.mark.parametrize(
    "choices", [{}, {"senses": "open", "activation": "tanh", "normalised": False}], ids=str
)
def test_gradients_match_finite_differences(choices):
    trainer = played(5, **choices)
    rounds, chance = trainer._rounds, np.random.default_rng(0)
    rule, steps, inputs = rounds._rule, rounds.rollout.steps, inputs_of(trainer)
    steps["log_chance"] += chance.normal(0, 0.2, len(steps))  # so that some are clipped
    rule.advantage_mean, rule.advantage_spread = 0.1, 0.7
    advantages = (steps["advantage"] - 0.1) / 0.7

    def loss(weights):
        logs, values = outputs_of(trainer._architecture, weights, inputs)
        ratios = np.exp(logs[np.arange(len(steps)), steps["move"]] - steps["log_chance"])
        objective = np.minimum(ratios * advantages, ratios.clip(0.9, 1.1) * advantages)
        entropy = -(np.exp(logs) * logs).sum(axis=1)
        errors = (values - steps["value"] - steps["advantage"]) / 0.7
        return np.mean(-objective - rule.entropy * entropy + rule.value_weight * errors**2 / 2)

    rounds._add_gradient(0, np.arange(len(steps)), 1 / len(steps))
    gradient, weights = rounds._totals[0], rounds.arrays.weights.astype(float)
    used = np.flatnonzero(inputs.any(axis=0))
    assert not np.delete(gradient[: inputs.shape[1]], used, axis=0).any()
    for row in (*used[:: len(used) // 12], *range(inputs.shape[1], len(weights))):
        for unit in (0, 3):
            nudged = [weights.copy(), weights.copy()]
            nudged[0][row, unit] += 1e-7
            nudged[1][row, unit] -= 1e-7
            slope = (loss(nudged[0]) - loss(nudged[1])) / 2e-7
            assert gradient[row, unit] == pytest.approx(slope, rel=2e-3, abs=1e-5), (row, unit)
    assert np.abs(gradient[used]).max() > 1e-3


def test_an_update_is_adams_on_the_whole_batch_and_leaves_unseen_inputs_alone():
    trainer = played(3)
    rounds, batch = trainer._rounds, np.arange(0, 200, 3)
    weights, _, momentum, variance = (each.astype(float) for each in rounds.arrays)
    rounds._add_gradient(0, batch, 1 / len(batch))
    gradient, rounds._totals[0] = rounds._totals[0].astype(float), 0
    rounds._update(batch, 0.01, 13)
    mean = (0.9 * momentum + 0.1 * gradient) / (1 - 0.9**13)
    square = (0.999 * variance + 0.001 * gradient**2) / (1 - 0.999**13)
    change = 0.01 * mean / (np.sqrt(square) + 1e-8)
    change[np.flatnonzero(~inputs_of(trainer)[batch].any(axis=0))] = 0
    np.testing.assert_allclose(rounds.arrays.weights, weights - change, atol=1e-5)
    assert not rounds._totals.any()


def test_moves_are_drawn_by_their_probabilities():
    trainer = played(4, games=100, learning_rate=0.01, entropy=0.01)
    steps = trainer._rounds.rollout.steps
    weights = trainer._rounds.arrays.weights.astype(float)
    logs, values = outputs_of(trainer._architecture, weights, inputs_of(trainer))
    assert steps["value"] == pytest.approx(values, abs=1e-4)
    assert steps["log_chance"] == pytest.approx(logs[np.arange(2000), steps["move"]], abs=1e-4)
    likeliest = np.exp(logs).max(axis=1).mean()
    assert 0.5 < likeliest < 0.95
    assert (steps["move"] == logs.argmax(axis=1)).mean() == pytest.approx(likeliest, abs=0.04)


def test_only_fruit_wins_and_crashes_are_rewarded():
    rewards = {"fruit_reward": 2, "win_reward": 5, "first_crash_cost": 3, "crash_cost": 3}
    rewards |= {"hunger_cost": 0}
    steps = played(
        100, hidden=64, gamma=0.95, games=100, batch=200, entropy=0.01, **rewards
    )._rounds.rollout.steps
    paid = {(int(step["outcome"]), float(step["reward"])) for step in steps}
    assert paid == {(RUNNING, 0), (RUNNING, 2), (WON, 7), (WALL, -3), (BODY, -3)}


def test_advantages_stop_at_the_end_of_a_game():
    rule, steps = RoundRule.blank(), Step.table(3)
    rule.gamma, rule.gae_lambda = 0.5, 0.5
    steps["value"], steps["reward"], steps["outcome"] = [1, 2, 4], [1, -6, 0], [RUNNING, WALL, 0]
    judge(steps, rule, 10.0)
    assert steps["advantage"].tolist() == [1 + 0.5 * 2 - 1 + 0.25 * -8, -8, 0.5 * 10 - 4]


def test_the_schedule_runs_by_its_own_length_and_then_holds():
    settings = make_plan("ppo", {"schedule": 100, "final_share": 0.2, "crash_cost": 21}).settings
    assert [settings.share_at(step) for step in (0, 50, 100, 999)] == pytest.approx(
        [1, 0.6, 0.2, 0.2]
    )
    assert [settings.crash_cost_at(step, 0.5) for step in (0, 100, 999)] == [1, 21, 21]
    assert settings.crash_cost_at(999, 0.05) == pytest.approx(3)


@pytest.mark.parametrize(("gamma", "used"), [(0.9, [0.5, 0.7, 0.9, 0.9]), (0.3, [0.3] * 4)])
def test_gamma_rises_over_the_schedule_but_never_falls(gamma, used):
    runs = [played(rounds, schedule=400, first_gamma=0.5, gamma=gamma) for rounds in range(4)]
    assert [run._rounds._rule.gamma for run in runs] == pytest.approx(used)


def test_weight_decay_shrinks_the_inputs_weights_alone():
    plain, decayed = (played(1, weight_decay=decay, learning_rate=0.01) for decay in (0, 1))
    expected = plain._rounds.arrays.weights.copy()
    expected[: len(plain._senses.inputs)] *= 0.99**4  # a round is four batches
    np.testing.assert_allclose(decayed._rounds.arrays.weights, expected, rtol=1e-5)
    assert (expected != plain._rounds.arrays.weights).any()


def test_circling_costs_once_the_snake_has_had_two_moves_for_each_tile():
    game, rewards = new_game(Setup.of("classic").changed(size="4x4"), 0), Rewards.blank()
    lay_snake(game, np.array([tile_at(1, 1)]), RIGHT, tile_at(0, 0))
    rewards.hunger_cost = 0.25
    paid = [rewarded_step(game, None, rewards, TURN_RIGHT, 0) for _ in range(35)]
    assert paid == [0] * 32 + [-0.25] * 3


def test_a_shuffle_holds_each_step_once():
    orders = np.zeros((2, 50), np.int64)
    for stream, order in enumerate(orders):
        shuffle(order, stream)
    assert (np.sort(orders) == np.arange(50)).all()
    assert (orders[0] != orders[1]).mean() > 0.8
