from players.game.setup import Setup
from players.learned.neat.fitness import game_fitness
from players.learned.neat.settings import NeatSettings


def fitness(score, moves, board=Setup()):  # noqa: B008
    return game_fitness(score, moves, score == board.top_score, board, NeatSettings())


def test_neither_circling_nor_dying_early_pays():
    assert fitness(10, 50) == fitness(10, 5000) < fitness(11, 9000)


def test_a_quick_win_beats_a_slow_one_which_beats_any_loss():
    assert fitness(99, 1200) > fitness(99, 1201) > fitness(99, 90_000) > fitness(98, 100)


def test_boards_of_any_size_count_alike():
    assert fitness(33, 1) == fitness(5, 1, Setup("classic", 4, 4))
