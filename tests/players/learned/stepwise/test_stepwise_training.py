"""The promises that the Q-table and DQN trainers share."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from players.game import rules
from players.game.grid import turned
from players.learned import validation
from players.learned.kinds import player_of, save_type, trainer_for
from players.learned.planning import PlanError, make_plan
from players.learned.stepwise.position import SavedPosition
from tests.support import body_points, play_games, seeds, setups, trained, wandered

QUICK = {"size": "8x6", "validate_every": 200, "validation_games": 3, "epsilon_decay": 0.8}
SMALL_DQN = QUICK | {"replay": 300, "batch": 4, "hidden": 10, "target_every": 70}
RUNS = {
    "qtable": ("qtable", QUICK),
    "dqn": ("dqn", SMALL_DQN),
    "deep": ("dqn", SMALL_DQN | {"hidden": "12+7", "activation": "tanh"}),
    "baseline": ("dqn", SMALL_DQN | {"recipe": "baseline"}),
    "basic senses": ("dqn", SMALL_DQN | {"senses": "basic", "rules": "classic"}),
}
every_run = pytest.mark.parametrize("run", RUNS)


def started(run, **choices):
    kind, usual = RUNS[run]
    return trainer_for(make_plan(kind, usual | choices))


def written(trainer):
    return msgspec.json.encode(trainer.save(1000))


def reopened(trainer):
    save = msgspec.json.decode(written(trainer), type=save_type(trainer.plan.kind))
    return trainer_for(save.plan, save)


@every_run
@pytest.mark.parametrize("stop", [0, 1, 199, 200, 301, 777])
def test_a_stopped_and_resumed_run_equals_an_unbroken_one(run, stop):
    resumed = reopened(trained(started(run), stop))
    assert written(trained(resumed, 1000)) == written(trained(started(run), 1000))


@every_run
def test_slices_and_crawling_change_nothing(run):
    trainer = started(run)
    while trainer.done < 1000:
        trainer.crawl(1000, 37)
        trainer.advance(1000, 1e-5)
    assert written(trainer) == written(trained(started(run), 1000))


@every_run
def test_a_save_in_the_middle_of_validation_resumes_exactly(run):
    trainer = trained(started(run, validation_games=300), 199)
    trainer.advance(1000, 1e-6)
    assert trainer.moves > trainer.done == 199
    unbroken = trained(started(run, validation_games=300), 400)
    assert written(trained(reopened(trainer), 400)) == written(unbroken)


@every_run
def test_a_changed_learning_rate_takes_effect_and_survives_a_resume(run):
    def changed():
        trainer = trained(started(run), 500)
        trainer.change("learning_rate", 0.03)
        return trainer

    straight = trained(changed(), 1000)
    assert written(trained(reopened(changed()), 1000)) == written(straight)
    assert straight.save(1000).checkpoint != trained(started(run), 1000).save(1000).checkpoint
    with pytest.raises(ValueError, match="at most 1"):
        straight.change("learning_rate", 2.0)


@every_run
def test_seeds_differ_and_a_save_is_not_altered_by_later_training(run):
    trainer = trained(started(run), 150)
    save, before = trainer.save(1000), written(trainer)
    trained(trainer, 1000)
    assert msgspec.json.encode(save) == before
    assert trained(started(run, seed=1), 150).save(1000).champion != save.champion


@every_run
def test_a_training_view_shows_the_move_that_is_then_made(run):
    trainer = trained(started(run, epsilon_floor=0.3), 400)
    view, captions = trainer.crawl(1000, 1), set()
    for _ in range(60):
        game, outputs = view.game, view.explanation.thought.outputs
        captions.add("exploring" in view.caption)
        if "exploring" not in view.caption:
            assert view.direction == turned(game.heading, outputs.index(max(outputs)))
        rules.move(game, view.direction)
        view = trainer.crawl(1000, 1)
        if game.outcome == rules.RUNNING:
            assert body_points(view.game) == body_points(game)
        else:
            assert view.game.moves == 0
    assert captions == {True, False}


@every_run
def test_the_history_has_every_curve_and_counts_every_game(run):
    save = trained(started(run), 1000).save(1000)
    assert [point.at for point in save.history] == [200, 400, 600, 800, 1000]
    for point in save.history:
        assert set(point.values) == {name for names in save.charts.values() for name in names}
    assert sum(sum(point.endings) for point in save.history) == save.checkpoint.progress.games
    assert save.history[-1].moves == save.moves > save.done


@pytest.mark.parametrize("keep_best", [True, False])
def test_the_score_is_the_champions_own_without_exploration(keep_best):
    trainer = trained(started("qtable", keep_best=keep_best, epsilon_floor=0.5), 5000)
    save = trainer.save(5000)
    curve = [point.values["validation"] for point in save.history]
    assert max(curve) > curve[-1]
    assert save.score == (max(curve) if keep_best else curve[-1])
    games = validation.Validation(
        player_of(save), trainer._validation_game, trainer._validation_seeds
    )
    games.advance(10**5)
    assert games.score == save.score


@pytest.mark.parametrize("slice_moves", [7, 10**5])
def test_long_validation_stops_after_a_whole_game_however_it_is_sliced(slice_moves):
    save = trained(started("qtable"), 5000).save(5000)
    games = validation.Validation(player_of(save), rules.new_game(save.setup, 0), range(30), 20)
    while not games.done:
        games.advance(slice_moves)
    results = play_games(player_of(save), save.setup, 30)
    counted = results[results["moves"].cumsum() - results["moves"] <= 600]
    assert 1 < len(counted) < 30
    assert (games.score, games.moves) == (counted["score"].mean(), counted["moves"].sum())


@settings(max_examples=60)
@given(setups(), seeds, st.integers(0, 120))
def test_a_stored_position_is_the_same_game(setup, seed, moves):
    game = wandered(setup, seed, moves)
    restored = SavedPosition.of(game).game(setup)
    assert body_points(restored) == body_points(game)
    assert (restored.free == game.free).all()
    for field in ("heading", "fruit", "score", "moves", "hunger", "start_length"):
        assert restored[field] == game[field], field


@pytest.mark.parametrize(
    "damage",
    [
        {"tail": [8, 0]},
        {"tail": [0, -1]},
        {"body": "RRRRRRRRR"},
        {"body": "RDLUR"},
        {"body": "RLR"},
        {"body": "R"},
        {"body": "RX"},
        {"heading": 3},
        {"fruit": [2, 1]},
        {"fruit": [10**12, 1]},
    ],
    ids=str,
)
def test_an_impossible_game_in_progress_is_refused(damage):
    file = msgspec.json.decode(written(started("qtable")))
    position = file["checkpoint"]["progress"]["position"]
    position |= {"tail": [1, 1], "body": "RR", "heading": 1, "fruit": [5, 5]}
    msgspec.convert(file, save_type("qtable"), str_keys=True)
    position |= damage
    with pytest.raises(msgspec.ValidationError, match=r"game in progress|position"):
        msgspec.convert(file, save_type("qtable"), str_keys=True)


@pytest.mark.parametrize(
    "choices", [{"gamma": "1"}, {"learning_rate": "nan"}, {"epsilon": 0.1, "epsilon_floor": 0.2}]
)
@pytest.mark.parametrize("kind", ["qtable", "dqn"])
def test_unsound_settings_are_refused_by_name(kind, choices):
    with pytest.raises(PlanError, match=next(iter(choices))):
        make_plan(kind, choices)
