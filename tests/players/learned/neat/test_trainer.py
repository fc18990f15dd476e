import msgspec
import numpy as np
import pytest

from players.game import rules
from players.game.setup import MAX_SEED, Setup
from players.learned.kinds import player_of, trainer_for
from players.learned.neat import trainer as trainer_module
from players.learned.neat.format import NeatSave
from players.learned.neat.matches import MatchQueue, quick_game
from players.learned.planning import make_plan
from players.system.errors import InputError
from tests.support import play_games

SMALL = {"size": "6x6", "population": 20, "games": 2, "validation_games": 30, "seed": 3}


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
    "choices", [{}, {"shared": False, "sizes": "5x4"}, {"recurrent": True, "senses": "open"}]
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


def test_a_quick_game_is_a_new_game():
    board = Setup("rabbit", 9, 5)
    quick, plain = quick_game(board, 7), rules.new_game(board, 7)
    assert all(np.array_equal(quick[name], plain[name]) for name in plain.dtype.names)


def test_a_bad_size_is_refused_before_training():
    with pytest.raises(InputError, match="cannot be 3x3"):
        start(sizes="3x3")
    with pytest.raises(InputError, match="width of at least 8"):
        start(rules="rabbit", size="8x8", sizes="6x6")
