import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from players.game.grid import DOWN, LEFT, RIGHT, UP
from players.game.replay import PERSON, Hand, Replay
from players.game.rules import RUNNING
from players.game.setup import Setup
from players.learned.storage import open_file
from players.playback import timeline
from players.playback.timeline import Timeline
from players.roster.built_in import BUILT_IN
from players.scripted.greedy import greedy_move
from players.system.errors import InputError
from players.system.files import write_json
from tests.support import body_points, play_games, seeds, setups

EXAMPLE = {
    **{"kind": "replay", "version": 1, "rules": "classic", "width": 10, "height": 10, "seed": 7},
    **{"player": "greedy", "start": [[5, 5]], "fruits": [[7, 5], [0, 3]], "moves": "RRUUUUUU"},
    **{"score": 1, "outcome": "wall"},
}


def watching(name, seed=1, setup=Setup()):  # noqa: B008
    return Timeline(setup, seed, name, BUILT_IN[name].load())


def go_to(line, move):
    while not line.seek(move):
        pass
    return body_points(line.game), int(line.game.fruit), int(line.game.outcome)


def play_back(replay):
    line = Timeline.of_replay(msgspec.json.decode(msgspec.json.encode(replay), type=Replay))
    go_to(line, line.recorded)
    return line


@pytest.mark.parametrize("name", ["random", "safe", "longest"])
def test_a_watched_game_is_the_benchmarks_game(name):
    line = watching(name, seed=5)
    while line.advance(7):
        line.explain()
    result = play_games(BUILT_IN[name].load(), Setup(), 3, first_seed=3)[2]
    assert (line.game.score, line.position, line.game.outcome) == result.tolist()[1:]


@settings(max_examples=10)
@given(seeds, st.lists(st.integers(0, 400), max_size=8), st.booleans())
def test_rewinding_restores_the_position_and_the_reasons(monkeypatch, seed, visits, dense):
    monkeypatch.setattr(timeline, "_SECONDS_BETWEEN_KEYFRAMES", 0 if dense else 1)
    line, seen = watching("safe", seed), []
    for _ in range(401):
        seen.append((body_points(line.game), int(line.game.fruit), RUNNING))
        line.advance(1)
    for move in visits:
        assert go_to(line, move) == seen[move]
    go_to(line, 123)
    line.advance(10**6)
    fresh = watching("safe", seed)
    fresh.advance(10**6)
    assert line.replay() == fresh.replay()


def test_one_can_step_back_from_a_death_and_take_over():
    line = watching("greedy")
    line.advance(10**6)
    fatal = line.position
    go_to(line, fatal - 30)
    assert line.complete and not line.over
    line.hand_to(PERSON, None)
    assert (line.recorded, line.complete) == (fatal - 30, False)


@given(setups(), seeds, st.lists(st.tuples(st.booleans(), st.integers(0, 25)), max_size=5))
def test_a_game_that_changes_hands_plays_back_the_same(setup, seed, turns):
    line = watching("greedy", seed, setup)
    for by_person, moves in turns:
        if not line.over:
            line.hand_to(*((PERSON, None) if by_person else ("random", BUILT_IN["random"].load())))
            line.advance(moves)
            while by_person and moves and not line.over:
                line.steer(greedy_move(line.game))
                moves -= 1
    ending, replay = go_to(line, line.recorded), line.replay()
    go_to(line, 0)
    assert line.replay() == replay
    assert go_to(line, line.recorded) == ending == go_to(play_back(replay), line.recorded)


def test_the_stall_count_restarts_when_a_player_takes_the_game_back():
    line = watching("greedy", 0, Setup.of("rabbit"))
    line.advance(1)
    line.hand_to(PERSON, None)
    for move in range(200):
        line.steer((RIGHT, DOWN, LEFT, UP)[move % 4])
    line.hand_to("greedy", BUILT_IN["greedy"].load())
    assert line.advance(5) == 5
    replay = line.replay()
    assert replay.hands == [Hand(0, "greedy"), Hand(1, PERSON), Hand(201, "greedy")]
    assert (replay.outcome, play_back(replay).position) == ("unfinished", 206)


@pytest.mark.parametrize(("name", "seed"), [("tour", 0), ("safe", 2), ("safe", 3), ("bfs", 0)])
def test_a_saved_replay_of_any_ending_plays_back(tmp_path, name, seed):
    line = watching(name, seed, Setup("classic", 14, 14))
    line.advance(10**6)
    write_json(tmp_path / "game", line.replay())
    again = play_back(open_file(tmp_path / "game"))
    assert (body_points(again.game), again.game.outcome) == (
        body_points(line.game),
        line.game.outcome,
    )


@pytest.mark.parametrize("moves", ["RRUUUUUU", "rr uuu\nuuu"])
def test_a_replay_uses_its_own_fruit(moves):
    line = play_back(EXAMPLE | {"moves": moves})
    assert body_points(line.game) == [(7, 0), (7, 1)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"score": 5}, "give score 1"),
        ({"outcome": "won"}, "outcome wall"),
        ({"moves": "RRUUUUUUU"}, "at move 8 of 9"),
        ({"moves": "RRX"}, "not 'X'"),
        ({"moves": "RRé"}, "not 'É'"),
        ({"fruits": [[7, 5]]}, "fruit 2 is missing"),
        ({"fruits": [[7, 5], [6, 5]]}, "lies on the snake"),
        ({"fruits": [[70, 5]]}, "off the 10x10 board"),
        ({"start": [[1, 1]]}, r"starts at \[\[5, 5\]\]"),
        ({"hands": [{"move": 3, "player": "x"}]}, "start at move 0"),
    ],
)
def test_a_replay_that_does_not_hold_together_is_refused(change, cause):
    with pytest.raises((InputError, msgspec.ValidationError), match=cause):
        play_back(EXAMPLE | change)
