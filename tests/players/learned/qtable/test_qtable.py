import msgspec
import pytest

from players.game import rules
from players.game.grid import turned
from players.learned.kinds import player_of, trainer_for
from players.learned.planning import make_plan
from players.learned.qtable.format import QTableSave
from tests.support import play_games, position, trained, wandered


def started(**choices):
    return trainer_for(make_plan("qtable", choices))


def state_in(thought):
    return sum(int(value) << bit for bit, value in enumerate(thought.inputs))


def test_each_step_is_the_textbook_update():
    trainer = started(size="8x4", epsilon_floor=0.3)
    table, rewards = {}, set()
    view = trainer.crawl(10**6, 0)
    for _ in range(400):
        game, state = view.game, state_in(view.explanation.thought)
        move = next(move for move in range(3) if turned(game.heading, move) == view.direction)
        ate = rules.move(game, view.direction)
        view = trainer.crawl(10**6, 1)
        following = table.setdefault(state_in(view.explanation.thought), [0, 1e-6, 0])
        reward, future = (10 * ate, max(following)) if game.outcome == rules.RUNNING else (-10, 0)
        row = table.setdefault(state, [0, 1e-6, 0])
        row[move] += 0.1 * (reward + 0.9 * future - row[move])
        rewards.add(reward)
    progress = (save := trainer.save(400)).checkpoint.progress
    assert rewards == {-10, 0, 10}
    assert save.brain().rows == {state: pytest.approx(tuple(row)) for state, row in table.items()}
    assert progress.epsilon == pytest.approx(max(0.3, 0.98**progress.games))


def test_it_reaches_the_published_level():
    saves = [trained(started(seed=seed), 50_000).save(50_000) for seed in range(5)]
    means = [play_games(player_of(save), save.setup, 100)["score"].mean() for save in saves]
    assert sum(means) / 5 >= 17


def test_the_move_is_the_highest_value_in_the_tables_row():
    save = trained(started(), 20_000).save(20_000)
    player = player_of(save)
    for seed in range(15):
        game = wandered(save.setup, seed, 30)
        direction, explanation = player.explain(game, player.new_memory(), seed)
        row = list(save.brain().rows.get(state_in(explanation.thought), (0, 0, 0)))
        assert explanation.thought.outputs == row
        assert direction == turned(game.heading, row.index(max(row)))


def test_nothing_saves_it_from_a_fatal_move_in_a_state_it_has_not_seen():
    player, game = player_of(started().save(0)), position([(1, 0), (0, 0)], (5, 5))
    direction, explanation = player.explain(game, player.new_memory(), 0)
    assert not rules.can_go(game, direction)
    assert "never met this state" in explanation.reason


@pytest.mark.parametrize(
    "rows", [{"2048": [0, 0, 0]}, {"-1": [0, 0, 0]}, {"1": [0, 0]}, {"1": [0, 0, 1e300]}], ids=str
)
def test_a_table_that_does_not_fit_is_refused(rows):
    file = msgspec.json.decode(msgspec.json.encode(started().save(0))) | {"champion": rows}
    with pytest.raises(msgspec.ValidationError, match="champion"):
        msgspec.json.decode(msgspec.json.encode(file), type=QTableSave)
