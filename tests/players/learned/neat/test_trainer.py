from pathlib import Path

import msgspec
import numpy as np
import pytest

from players.engine.series import Series
from players.game import rules
from players.game.setup import MAX_SEED, Setup
from players.learned.kinds import player_of, trainer_for
from players.learned.neat import trainer as trainer_module
from players.learned.neat.format import NeatSave
from players.learned.neat.matches import Match, MatchQueue
from players.learned.neat.workload import WHOLE_GAME, Workload
from players.learned.planning import make_plan
from players.learned.storage import load_save
from players.player import games_for
from players.roster.built_in import BUILT_IN
from players.system.errors import InputError
from tests.benchmarks.hand_rules import RULES, rule_player
from tests.support import play_games

SMALL = {
    "senses": "lanes",
    "size": "6x6",
    "population": 20,
    "games": 2,
    "validation_games": 30,
    "seed": 3,
}


def start(workers=1, **choices):
    return trainer_for(make_plan("neat", SMALL | choices), workers=workers)


def finish(trainer, budget, seconds=1.0):
    while trainer.done < budget:
        trainer.advance(budget, seconds)
    trainer.close()
    return trainer.save(budget)


def reopened(trainer, workers=1):
    save = msgspec.json.decode(msgspec.json.encode(trainer.save(0)), type=NeatSave)
    trainer.close()
    return trainer_for(save.plan, save, workers)


def test_it_learns_to_win_games_it_has_not_seen():
    save = finish(start(population=80, validation_games=100), 30)
    assert play_games(player_of(save), save.setup, 200)["score"].mean() > 34
    assert save.history[0].values["validation"] < save.score
    assert [point.at for point in save.history] == list(range(1, 31))
    assert save.history[-1].moves == save.moves


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {"shared": False, "sizes": "5x4"},
        {"recurrent": True, "senses": "open"},
        {"first_sizes": "4x4+5x5", "first_generations": 1},
        {"size": "20x20", "population": 10},
    ],
)
def test_workers_slices_crawling_and_resuming_change_nothing(choices):
    straight = finish(start(**choices), 4)
    assert finish(start(3, **choices), 4, seconds=0.0005) == straight

    trainer, resumes = start(**choices), 0
    while trainer.done < 4:
        trainer.crawl(4, 1500 + 300 * resumes)
        trainer, resumes = reopened(trainer), resumes + 1
    assert resumes > 4
    assert finish(trainer, 4) == straight


def test_a_finished_run_goes_on_with_a_larger_budget():
    trainer = start()
    finish(trainer, 2)
    assert finish(reopened(trainer, 2), 4) == finish(start(), 4)


def test_a_changed_step_acts_the_same_wherever_in_the_generation_it_was_made():
    def changed(after_moves):
        trainer = start()
        trainer.advance(1, 60)
        if after_moves:
            trainer.crawl(4, after_moves)
        trainer.change("weight_step", 2.0)
        return finish(reopened(trainer), 4)

    assert changed(0) == changed(10)
    assert changed(0).checkpoint != finish(start(), 4).checkpoint


def test_genomes_share_fresh_seeds_apart_from_validation_and_users(monkeypatch):
    batches, add = [], MatchQueue.add

    def note(queue, matches):
        batches.append(list(matches))
        add(queue, batches[-1])

    monkeypatch.setattr(MatchQueue, "add", note)
    finish(start(sizes="4x5"), 3)
    training = [batch for batch in batches if batch[0].caption.startswith("genome")]
    assert [len({tuple(match.seeds) for match in batch}) for batch in training] == [1, 1, 1]
    assert {match.board.size for match in training[0]} == {"6x6", "4x5"}
    trained = {seed for batch in training for seed in batch[0].seeds}
    every = {seed for batch in batches for match in batch for seed in match.seeds}
    assert (len(trained), len(every)) == (3 * 2, 3 * 2 + 30)
    assert min(every) > MAX_SEED


def test_each_champion_beat_the_last_on_validation_and_few_are_kept(monkeypatch):
    every = finish(start(), 25)
    fitness = [champion.fitness for champion in (*every.earlier, every.champion)]
    assert fitness == sorted(set(fitness))
    assert len(fitness) > 4
    monkeypatch.setattr(trainer_module, "KEPT_CHAMPIONS", 3)
    few = finish(start(), 25)
    assert len(few.earlier) == 3
    assert (few.earlier[0], few.champion) == (every.earlier[0], every.champion)


def test_crawling_shows_the_move_that_training_then_makes():
    trainer = start()
    before = trainer.crawl(1, 0)
    for _ in range(100):
        after = trainer.crawl(1, 1)
        assert after.game.outcome == rules.RUNNING
        assert after.game.moves == 0 or after.game.heading == before.direction
        before = after
    assert trainer.moves == 100
    finish(trainer, 1)
    assert trainer.crawl(1, 5).caption == "champion"
    assert trainer.done == 1


def test_a_slice_can_end_inside_a_generation_on_a_large_board():
    trainer = start(size="64x64", population=150)
    trainer.advance(1, 0.001)
    assert trainer.done == 0 < trainer.moves


def test_a_large_board_has_fewer_games_which_grow_longer():
    settings, large = make_plan("neat", {}).settings, Setup("classic", 100, 100)
    assert Workload.of(settings, Setup("classic", 12, 12), 1) == (4, 400, WHOLE_GAME)
    assert Workload.of(settings, Setup("classic", 20, 20), 1) == (1, 52, 8000)
    workloads = [Workload.of(settings, large, generation) for generation in (1, 2, 3, 4)]
    assert workloads == [(1, 4, 8000), (1, 4, 16_000), (1, 4, 16_000), (1, 4, 32_000)]


def test_a_run_from_before_games_were_scaled_plays_them_all():
    save = load_save(Path(__file__).parents[3] / "formats" / "1" / "neat-shipped.json")
    assert Workload.of(save.settings, Setup("classic", 64, 64), 1) == (8, 4000, WHOLE_GAME)


def test_a_game_that_is_cut_short_keeps_its_score_and_has_no_ending():
    rule, board = rule_player("streets", RULES["streets"]), Setup()
    match = Match(lambda: rule, board, range(6), "", game_moves=1600)
    while match.results is None:
        match.advance(999)
    for cut, seed in zip(match.results, range(6), strict=True):
        alone = Series(rule, board, games_for([seed]))
        alone.advance(1600)
        assert cut.item() == (seed, alone.game.score, alone.game.moves, alone.game.outcome)
    assert set(match.results["outcome"]) == {rules.RUNNING, rules.WON}


def test_the_champions_score_is_always_that_of_the_longest_games_so_far():
    trainer = start(size="40x40", population=40)
    for generation in range(1, 5):
        while trainer.done < generation:
            trainer.advance(generation, 1.0)
        save, scores = trainer.save(generation), []
        for seed in trainer._seeds(trainer_module.VALIDATION_STREAM, range(4)):
            series = Series(player_of(save), save.setup, games_for([seed]))
            series.advance(Workload.of(save.settings, save.setup, generation).game_moves)
            scores.append(series.game.score)
        assert save.score == np.mean(scores)
    assert len({each.genome for each in (*save.earlier, save.champion)}) == len(save.earlier) + 1


def test_the_first_sizes_stand_in_for_the_board_except_in_validation(monkeypatch):
    played, add = [], MatchQueue.add

    def note(queue, matches):
        played.extend(matches := list(matches))
        add(queue, matches)

    monkeypatch.setattr(MatchQueue, "add", note)
    finish(start(first_sizes="4x4+5x5", first_generations=2), 5)
    first_genome = [each.board.size for each in played if each.caption == "genome 1 of 20"]
    assert first_genome == ["4x4", "4x4", "5x5", "5x5", "6x6"]
    assert {each.board.size for each in played if "validating" in each.caption} == {"6x6"}


def test_a_champion_keeps_its_wins_and_moves_to_win():
    trainer = start(sizes="4x4", population=60)
    save = finish(trainer, 8)
    seeds = trainer._seeds(trainer_module.VALIDATION_STREAM, range(30))
    games = Series(player_of(save), save.setup, games_for(seeds)).finish()
    won = games[games["outcome"] == rules.WON]
    figures = pytest.approx((len(won) / 30, won["moves"].mean()), abs=0.001)
    latest, values = save.past_champions()[-1], save.history[-1].values
    assert (latest.wins, latest.moves_to_win) == figures
    assert (values["wins"], values["moves to win"]) == figures


@pytest.mark.parametrize("senses", NeatSave.sense_sets())
def test_it_trains_and_explains_itself_with_any_senses_that_it_offers(senses):
    save = finish(start(senses=senses), 3)
    player, game = player_of(save), rules.new_game(save.setup, 0)
    assert save.score > 0
    assert [node.name for node in save.brain().with_role("input")] == save.sense_set.names
    assert len(player.advise(game, 0).thought.inputs) == len(save.sense_set.inputs)


def test_a_match_starts_on_a_new_game():
    board = Setup("rabbit", 9, 5)
    match = Match(BUILT_IN["greedy"].load, board, [7], "")
    started, plain = match.series.game, rules.new_game(board, 7)
    assert all(np.array_equal(started[name], plain[name]) for name in plain.dtype.names)


def test_a_bad_size_is_refused_before_training():
    with pytest.raises(InputError, match="cannot be 3x3"):
        start(sizes="3x3")
    with pytest.raises(InputError, match="cannot be 3x3"):
        start(first_sizes="3x3")
    with pytest.raises(InputError, match="width of at least 8"):
        start(rules="rabbit", size="8x8", sizes="6x6")
