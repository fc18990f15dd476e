import zlib

import msgspec
import numpy as np
import pytest

from players.game import rules
from players.game.grid import turned
from players.game.setup import Setup
from players.learned.kinds import player_of, trainer_for
from players.learned.planning import PlanError, make_plan
from players.learned.ppo import format as ppo_format
from players.learned.ppo.format import PpoSave
from players.learned.trainer import Diverged
from players.networks.layered.graph import MatrixRunner
from players.networks.neat_python import to_neat_python
from players.networks.probing import probe
from tests.reasons import check_named
from tests.support import body_points, play_games, trained, wandered

QUICK = {"size": "5x4", "games": 10, "horizon": 20, "batch": 70, "hidden": "12+6"}
QUICK |= {"validate_every": 600, "validation_games": 6, "schedule": 900}
RUNS = {
    "sight": {},
    "open senses": {"senses": "open", "epochs": 2},
    "wrapping maze": {"maze": "pillars", "wrap": True, "rules": "rabbit", "size": None},
}
every_run = pytest.mark.parametrize("run", RUNS)


def started(run="sight", workers=1, **choices):
    choices = {
        key: value for key, value in (QUICK | RUNS[run] | choices).items() if value is not None
    }
    return trainer_for(make_plan("ppo", choices), None, workers)


def written(trainer):
    return msgspec.json.encode(trainer.save(1300))


def reopened(trainer):
    save = msgspec.json.decode(written(trainer), type=PpoSave)
    return trainer_for(save.plan, save)


@pytest.fixture(scope="module")
def winner():
    choices = {"size": "4x4", "games": 50, "horizon": 40, "batch": 250, "hidden": "64+32"}
    choices |= {"schedule": 300_000, "crash_cost": 5, "validate_every": 50_000, "gamma": 0.97}
    return trained(trainer_for(make_plan("ppo", choices)), 300_000).save(300_000, False)


def test_it_learns_to_fill_a_small_board_from_sight(winner):
    games = play_games(player_of(winner), winner.setup, 200)
    assert (games["outcome"] == rules.WON).mean() > 0.9
    first, *_, last = (point.values for point in winner.history)
    assert (first["wins"], "moves to win" in first) == (0, False)
    assert set(last) == {name for names in winner.charts.values() for name in names}
    assert last["moves to win"] == pytest.approx(games["moves"].mean(), rel=0.15)


@every_run
@pytest.mark.parametrize("stop", [0, 1, 199, 200, 777])
def test_a_stopped_and_resumed_run_equals_an_unbroken_one(run, stop):
    resumed = reopened(trained(started(run), stop))
    assert written(trained(resumed, 1300)) == written(trained(started(run), 1300))


def test_a_save_in_the_middle_of_learning_or_validation_resumes_exactly():
    trainer, whole = trained(started(), 599), written(trained(started(), 800))
    before, pauses = written(trainer), 0
    while trainer.done == 599:
        assert written(trainer) == before
        trainer.advance(800, 0)
        pauses += 1
    assert pauses > 4
    assert written(trained(trainer, 800)) == whole
    assert written(trained(reopened(trained(started(), 599)), 800)) == whole


@every_run
@pytest.mark.parametrize("workers", [2, 3, 16])
def test_workers_slices_and_crawling_change_nothing(run, workers):
    trainer = started(run, workers)
    while trainer.done < 1300:
        trainer.crawl(1300, 37)
        trainer.advance(1300, 0)
    assert written(trainer) == written(trained(started(run), 1300))
    trainer.close()


@pytest.mark.parametrize("pauses", [0, 2])
def test_a_changed_learning_rate_takes_effect_and_survives_a_resume(pauses):
    def changed():
        trainer = trained(started(), 399)
        for _ in range(pauses):
            trainer.advance(1300, 0)
        trainer.change("learning_rate", 0.03)
        return trainer

    straight = trained(changed(), 1300)
    assert written(trained(reopened(changed()), 1300)) == written(straight)
    assert straight.save(1300).checkpoint != trained(started(), 1300).save(1300).checkpoint


def test_seeds_differ_and_a_save_is_not_altered_by_later_training():
    trainer = trained(started(), 250)
    save, before = trainer.save(1300), written(trainer)
    trained(trainer, 1300)
    assert msgspec.json.encode(save) == before
    assert trained(started(seed=1), 250).save(1300).champion != save.champion


def test_a_training_view_shows_the_move_that_is_then_made():
    trainer = trained(started(), 400)
    view, captions = trainer.crawl(1300, 1), set()
    for _ in range(150):
        game, thought = view.game, view.explanation.thought
        captions.add("exploring" in view.caption)
        assert (view.direction != turned(game.heading, thought.move)) == (
            "exploring" in view.caption
        )
        rules.move(game, view.direction)
        view = trainer.crawl(1300, 1)
        if game.outcome == rules.RUNNING and trainer.done % 20:
            assert (body_points(view.game), view.game.moves) == (body_points(game), game.moves)
    assert captions == {True, False}


def test_the_champion_is_the_best_in_validation_and_earlier_ones_can_play(winner):
    assert [point.at // 1000 for point in winner.history] == [2, 4, 8, 16, 32, *range(50, 301, 50)]
    assert winner.champion.wins == max(point.values["wins"] for point in winner.history)
    specimens = winner.past_champions()
    first, last = winner.only(specimens[0]), winner.only(specimens[-1])
    assert (last.champion, last.score) == (winner.champion, winner.score)
    assert play_games(player_of(first), first.setup, 20)["score"].mean() < 5


def test_earlier_champions_are_thinned_to_fit_the_file(winner, monkeypatch):
    champions = [*winner.earlier, winner.champion]
    monkeypatch.setattr(ppo_format, "CHAMPIONS_BYTES", 4 * winner.champion.network.size)
    kept = ppo_format.thinned(champions)
    assert 3 <= len(kept) < len(champions)
    assert (kept[0], kept[-1]) == (champions[0], champions[-1])
    assert sum(each.network.size for each in kept) <= ppo_format.CHAMPIONS_BYTES


def test_the_explanation_is_of_the_network_that_plays(winner):
    player, graph, named, lit = player_of(winner), winner.brain(), 0, 0
    for seed in range(6):
        game = wandered(winner.setup, seed, 12)
        direction, explanation = player.explain(game, player.new_memory(), seed)
        thought = explanation.thought
        outputs = np.array(probe(graph, [thought.inputs])[0])
        assert [thought.activations[at] for at in range(3)] == pytest.approx(outputs, abs=1e-3)
        assert thought.outputs == pytest.approx(np.exp(outputs) / np.exp(outputs).sum(), abs=1e-3)
        assert direction == turned(game.heading, int(outputs.argmax()))
        assert -5 < thought.expected < 16
        named += check_named(MatrixRunner(graph).run, thought)
        lit += sum(each.label == "mattered most" for each in explanation.overlays)
    assert named >= 3 and lit >= 3


@pytest.mark.parametrize(
    ("changes", "options"),
    [
        ({"size": "9x9"}, "--size 9x9"),
        ({"size": "20x20"}, "--size 20x20 --recipe large"),
        ({"wrap": True}, "--size 5x4 --wrap"),
        ({"rules": "rabbit", "maze": "pillars"}, "--maze pillars --rules rabbit"),
    ],
)
def test_a_champion_that_saw_one_board_says_how_to_train_for_another(changes, options):
    save = started().save(0, False)
    assert save.caveat(save.setup) is None
    assert save.caveat(save.setup.changed(**changes)).endswith(f": snaketui train ppo {options}")
    assert started("open senses").save(0, False).caveat(Setup()) is None


def test_a_normalised_network_is_not_exported_as_one_that_would_compute_something_else(winner):
    with pytest.raises(ValueError, match="normalised"):
        to_neat_python(winner.brain(), {})


def test_a_run_that_overflows_stops_and_keeps_its_last_good_state():
    trainer = trained(started(), 799)
    good = written(trainer)
    trainer._rounds.rollout.steps["advantage"][0] = np.nan
    for _ in range(2):
        with pytest.raises(Diverged, match="lower learning_rate"):
            trained(trainer, 1300)
    assert written(trainer) == good


def changed_array(dtype, at, value):
    def damage(packed):
        array = np.frombuffer(zlib.decompress(packed), dtype).copy()
        array[at] = value
        return zlib.compress(array.tobytes())

    return damage


@pytest.mark.parametrize(
    ("array", "damage", "reason"),
    [
        ("weights", changed_array("<f4", 5, np.nan), "not finite"),
        ("average", changed_array("<f4", 5, 1e20), "weight beyond"),
        ("variance", changed_array("<f4", 5, -1), "negative variance"),
        ("momentum", lambda packed: packed[:-3], "does not fit"),
        *(
            ("positions", changed_array("<i4", at, value), "game in progress")
            for at, value in [(0, 21), (0, -1), (1, 4), (2, 0), (3, -1), (5, 10**6)]
        ),
    ],
)
def test_a_damaged_checkpoint_is_refused(array, damage, reason):
    save = trained(started(), 200).save(200)
    save.checkpoint.arrays[array] = damage(save.checkpoint.arrays[array])
    with pytest.raises(msgspec.ValidationError, match=reason):
        msgspec.json.decode(msgspec.json.encode(save), type=PpoSave)


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file["settings"].update(hidden=[40, 6]),
        lambda file: file.update(senses="open"),
        lambda file: file["champion"]["network"].update(levels="AAAA"),
    ],
)
def test_a_champion_that_does_not_fit_its_settings_is_refused(damage):
    file = msgspec.json.decode(msgspec.json.encode(started().save(0, checkpoint=False)))
    damage(file)
    with pytest.raises(msgspec.ValidationError, match="champion's network"):
        msgspec.convert(file, PpoSave)


def test_too_large_a_round_and_sight_for_other_learners_are_refused():
    with pytest.raises(PlanError, match="games times horizon"):
        started(games=2000, horizon=2000)
    for kind in ("neat", "dqn", "qtable"):
        with pytest.raises(PlanError, match="sight"):
            make_plan(kind, {"senses": "sight"})
