import zlib

import msgspec
import numpy as np
import pytest

from players.game.grid import turned
from players.learned.dqn.format import DqnSave
from players.learned.dqn.settings import RECIPES
from players.learned.kinds import player_of, trainer_for
from players.learned.planning import make_plan
from players.learned.trainer import Diverged
from tests.support import play_games, trained, wandered


def started(**choices):
    return trainer_for(make_plan("dqn", choices))


def reopened(save):
    return msgspec.json.decode(msgspec.json.encode(save), type=DqnSave)


def test_the_baseline_has_the_published_shape_and_he_weights():
    network = started(recipe="baseline").save(0).brain()
    assert [len(layer) for layer in network.layers] == [41, 64, 3]
    assert len(network.edges) + 64 + 3 == 2883
    first = [edge.weight for edge in network.edges if edge.source in network.layers[0]]
    assert np.var(first) == pytest.approx(2 / 41, rel=0.1)


def test_the_default_recipe_doubles_the_published_score():
    save = trained(started(), 50_000).save(50_000)
    assert play_games(player_of(save), save.setup, 20)["score"].mean() >= 146


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {"shared": False},
        {"senses": "window"},
        {"off": "room", "hidden": 40},
        {"hidden": "9+40+5"},
    ],
    ids=str,
)
def test_the_described_network_is_the_one_that_plays(choices):
    save = reopened(trained(started(**choices), 600).save(600))
    network, player = save.brain(), player_of(save)
    for seed in range(4):
        game = wandered(save.setup, seed, 40)
        direction, explanation = player.explain(game, player.new_memory(), seed)
        thought = explanation.thought
        values = dict(zip(network.layers[0], thought.inputs, strict=True))
        for node in network.with_role("hidden") + network.with_role("output"):
            feeding = [edge for edge in network.edges if edge.target == node.id]
            level = node.bias + sum(edge.weight * values[edge.source] for edge in feeding)
            values[node.id] = max(0, level) if node.activation == "relu" else level
        assert thought.activations == pytest.approx(values, abs=1e-4)
        assert thought.outputs == [thought.activations[at] for at in network.layers[-1]]
        assert direction == turned(game.heading, int(np.argmax(thought.outputs)))


OWN_PARTS = {
    name: value
    for name, value in RECIPES["baseline"].settings.items()
    if value != getattr(make_plan("dqn", {}).settings, name)
    and name not in ("keep_best", "validation_games")
}


@pytest.mark.parametrize("setting", OWN_PARTS)
def test_each_part_of_the_default_recipe_can_be_put_back_alone(setting):
    def learned(**choices):
        return trained(started(size="8x6", batch=4, **choices), 2400).save(2400, False).champion

    assert learned(**{setting: OWN_PARTS[setting]}) != learned()


@pytest.mark.parametrize(
    ("typed", "sizes"), [("128+64", (128, 64)), ("16", (16,)), (16, (16,)), ([8, 4], (8, 4))]
)
def test_hidden_is_one_layer_or_several(typed, sizes):
    save = reopened(started(hidden=typed, shared=False).save(0))
    assert save.settings.hidden == sizes
    assert [len(layer) for layer in save.brain().layers] == [18, *sizes, 3]


@pytest.mark.parametrize("typed", ["", "none", "3", "64+257", "8+" * 8 + "8", "big", 2.5])
def test_layers_out_of_bounds_are_refused_with_the_limits(typed):
    with pytest.raises(ValueError, match=r"hidden: .*up to 8 .* from 4 to 256"):
        started(hidden=typed)


@pytest.mark.parametrize("activation", ["relu", "tanh", "sigmoid"])
def test_a_deep_network_learns_with_each_activation(activation):
    trainer = started(hidden="16+16", activation=activation, size="8x6", learning_rate=0.005)
    assert trained(trainer, 7500).score > 15


def test_a_slice_stays_short_when_costly_updates_begin():
    trainer = started(batch=1024, hidden=256, learn_after=5000, validate_every=10**6)
    while trainer.done < 5000:
        trainer.advance(10**6, 0.002)
    assert trainer.done < 5100


def test_a_run_that_diverges_stops_and_keeps_its_last_good_champion():
    trainer = trained(started(recipe="baseline", hidden=256, target_every=1), 2500)
    good = trainer.save(2500)
    trainer.change("learning_rate", 1.0)
    with pytest.raises(Diverged, match="lower learning_rate"):
        trained(trainer, 4999)
    with pytest.raises(Diverged):
        trainer.advance(4999, 0.1)
    kept = reopened(trainer.save(4999))
    assert (kept.champion, kept.score) == (good.champion, good.score)


def filled(value, dtype):
    def damage(packed):
        array = np.frombuffer(zlib.decompress(packed), dtype)
        return zlib.compress(np.full_like(array, value).tobytes())

    return damage


@pytest.mark.parametrize(
    ("array", "damage", "reason"),
    [
        ("weights", filled(np.nan, "<f4"), "not finite"),
        ("inputs", filled(np.inf, "<f4"), "not finite"),
        ("average", filled(1e20, "<f4"), "weight beyond"),
        ("variance", filled(-1, "<f4"), "negative variance"),
        ("moves", filled(3, np.uint8), "unknown move"),
        ("rewards", lambda packed: packed[:-3], "does not fit"),
        ("target", lambda packed: b"", "does not fit"),
        ("ended", lambda packed: zlib.compress(bytes(10**7)), "does not fit"),
        ("average", lambda packed: b"junk" + packed, "damaged"),
    ],
)
def test_a_damaged_checkpoint_is_refused(array, damage, reason):
    save = trained(started(replay=100), 200).save(200)
    save.checkpoint.arrays[array] = damage(save.checkpoint.arrays[array])
    with pytest.raises(msgspec.ValidationError, match=reason):
        reopened(save)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda file: file["champion"]["hidden"].pop(), "hidden layer needs"),
        (lambda file: file["champion"]["output"][0]["weights"].append(1), "output layer needs"),
        (lambda file: file["champion"]["output"][0].update(biases=[1e39]), "biases"),
        (lambda file: file.update(senses="window"), "hidden layer needs"),
        (lambda file: file["settings"].update(replay=10**9), "replay"),
        (lambda file: file["changes"].append({"at": 0, "setting": "batch", "value": 1}), "batch"),
    ],
)
def test_a_champion_that_does_not_fit_its_settings_is_refused(damage, reason):
    file = msgspec.json.decode(msgspec.json.encode(started().save(0, checkpoint=False)))
    damage(file)
    with pytest.raises(msgspec.ValidationError, match=reason):
        reopened(file)
