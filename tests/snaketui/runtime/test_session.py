import asyncio

import pytest

from players.game.grid import DOWN, LEFT, RIGHT, UP
from players.game.replay import PERSON
from players.game.setup import Setup
from players.playback.timeline import Timeline
from players.roster.built_in import BUILT_IN
from players.roster.lookup import find_player
from snaketui.runtime.metronome import Metronome
from snaketui.runtime.session import Session
from snaketui.runtime.speeds import PLAY_SPEEDS, play_rate

KEYS = dict(zip("URDL", (UP, RIGHT, DOWN, LEFT), strict=True))


def moves_after(keys_by_tick):
    session = Session(Timeline(Setup.of("rabbit"), 0, PERSON, None))
    for keys in keys_by_tick:
        for key in keys:
            session.steer(KEYS[key])
        session.tick(7)
    return session.timeline.replay().moves


@pytest.mark.parametrize(
    ("keys_by_tick", "moves"),
    [
        pytest.param(["R", "UL", "", ""], "RULL", id="two quick turns both happen"),
        pytest.param(["R", "ULD", "", "", ""], "RULLL", id="at most two wait"),
        pytest.param(["R", "L", ""], "RRR", id="reversing is ignored"),
        pytest.param(["R", "UD", ""], "RUU", id="so is reversing a turn that waits"),
        pytest.param(["RRRRR", "RRRRU", ""], "RUU", id="a held key changes nothing"),
        pytest.param(["R", "UUUL", ""], "RUL", id="nor does it use up a place"),
    ],
)
def test_steering(keys_by_tick, moves):
    assert moves_after(keys_by_tick) == moves


def test_a_game_waits_for_the_first_key():
    session = Session(Timeline(Setup(), 0, PERSON, None))
    assert not session.running
    session.steer(UP)
    assert session.running


@pytest.mark.parametrize(("keys", "moves"), [("", "UU"), ("L", "UL"), ("LR", "UR")])
def test_going_on_counts_down_and_then_takes_the_last_turn_asked_for(keys, moves):
    session = Session(Timeline(Setup(), 0, PERSON, None))
    session.steer(UP)
    session.tick(7)
    session.toggle_pause()
    if not keys:
        session.toggle_pause()
    for key in keys:
        session.steer(KEYS[key])
    counts, seconds = [], session.wait_at(7)
    while session.timeline.position == 1:
        counts.append(session.countdown)
        seconds += session.tick(7)
    assert (counts, session.timeline.replay().moves) == ([3, 2, 1], moves)
    assert 1 < seconds < 1.5


def test_a_game_that_may_set_a_high_score_cannot_be_rewound_until_it_is_over():
    session = Session(Timeline(Setup(), 0, PERSON, None))
    session.steer(UP)
    session.tick(7)
    session.step(-1)
    assert session.steering and not session.seeking


@pytest.mark.parametrize("rate", [1, 30, 60, 120, 1000])
def test_a_watched_game_makes_its_rate_of_moves_in_a_second(rate, monkeypatch):
    player = BUILT_IN["tour"].load()
    session = Session(Timeline(Setup(), 0, "tour", player), "tour", player)
    monkeypatch.setattr(
        session.timeline, "run_for", lambda _, moves: session.timeline.advance(moves)
    )
    seconds = 0
    while seconds < 0.9999:
        seconds += session.tick(rate)
    assert session.timeline.position == rate


def test_only_the_rising_speed_quickens_with_the_score():
    quickening = [speed for speed in PLAY_SPEEDS if play_rate(speed, 40) > play_rate(speed, 0)]
    assert quickening == ["rising"]


async def test_the_beat_is_timed_from_when_it_was_due_and_does_not_catch_up(monkeypatch):
    loop, clock, scheduled = asyncio.get_running_loop(), [100.0], []

    def call_at(due, ring, *arguments):
        scheduled.append((due, lambda: ring(*arguments)))
        return asyncio.TimerHandle(due, ring, arguments, loop)

    with monkeypatch.context() as patch:
        patch.setattr(loop, "time", lambda: clock[0])
        patch.setattr(loop, "call_at", call_at)
        Metronome(lambda: 1.0, owner=None).start()
        for clock[0] in (100.1, 101.2, 107.0):
            scheduled[-1][1]()
    assert [due for due, _ in scheduled] == [100, 101, 102, 108]


def test_a_champion_goes_on_thinking_about_the_game_of_a_person_who_took_over():
    champion = find_player("qtable").load()
    session = Session(Timeline(Setup(), 1, "qtable", champion), "qtable", champion)
    own = session.explain().thought
    session.take_over()
    assert list(session.explain().thought.outputs) == list(own.outputs)
    session.timeline.steer(0)
    assert list(session.explain().thought.inputs) != list(own.inputs)
