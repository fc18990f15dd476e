import pytest

from players.game.replay import PERSON
from players.game.setup import Setup
from players.playback.timeline import Timeline
from players.roster.built_in import BUILT_IN
from snaketui.runtime.race import Race
from snaketui.runtime.session import Session
from tests.snaketui.driving import on, running, text_of, until


def race_of(names, setup, seed):
    players = [BUILT_IN[name].load() for name in names]
    pairs = zip(names, players, strict=True)
    return Race([Session(Timeline(setup, seed, *pair), *pair) for pair in pairs])


@pytest.mark.parametrize("names", [("greedy", "bfs"), ("tour", "shortcut"), ("bfs", "bfs")])
@pytest.mark.parametrize("seed", range(4))
def test_an_early_verdict_is_the_final_one_and_comes_with_the_deciding_fruit(names, seed):
    race, early = race_of(names, Setup(width=6, height=6), seed), set()
    while not race.over:
        race.tick(1)
        done, *going = sorted((s.timeline for s in race.sessions), key=lambda line: not line.over)
        if verdict := race.verdict():
            early.add(verdict.winner)
        elif done.over:
            assert going[0].game.score <= done.game.score < 35
    games = [session.timeline.game for session in race.sessions]
    left, right = ((game.score, -sum(game.fruit_moves[: game.score])) for game in games)
    assert early == {None if left == right else int(right > left)}


async def test_a_race_from_the_game_screen_has_its_board_and_seed_and_two_colours():
    setup = Setup.of("rabbit")
    async with running(on(setup=setup, seed=5), (160, 48)) as pilot:
        await pilot.press("m", "enter")
        await until(pilot, "qtable · 0")
        lines = [session.timeline for session in pilot.app.screen.race.sessions]
        assert [(line.mover, line.setup, line.seed) for line in lines] == [
            (PERSON, setup, 5),
            ("qtable", setup, 5),
        ]
        left, right = (
            {
                segment.style.color
                for strip in board.render_lines(board.size.region)
                for segment in strip
            }
            for board in pilot.app.screen.query("BoardView")
        )
        assert left - right and right - left
        await pilot.press("up")
        await until(pilot, "qtable wins")
        await pilot.press("escape")
        await until(pilot, "Steer to start")


@pytest.mark.parametrize(
    ("setup", "size", "frame"),
    [(Setup(), (80, 24), (32, 17)), (Setup(width=76, height=19), (100, 48), (78, 21))],
)
async def test_the_boards_are_as_large_as_fit(setup, size, frame):
    async with running(on(setup=setup), size) as pilot:
        await pilot.press("m", "enter")
        await until(pilot, "qtable · 0")
        assert {board.frame.size for board in pilot.app.screen.query("BoardView")} == {frame}


async def test_a_rival_that_cannot_play_the_board_is_refused_before_the_race():
    async with running(on("tour", Setup(width=9, height=9))) as pilot:
        await pilot.press("m", "enter")
        await until(pilot, "✕ tour cannot play")


async def test_a_pause_stops_both_sides_and_leaving_asks():
    async with running(on(setup=Setup(wrap=True))) as pilot:
        await pilot.press("m", "enter")
        await until(pilot, "qtable · 0")
        race = pilot.app.screen.race
        await pilot.press("right", "escape")
        await until(pilot, "End it?")
        await pilot.press("n")
        await until(pilot, lambda: text_of(pilot).count("Paused") == 2)
        moves = race.sessions[0].timeline.position
        await pilot.press("up")
        await until(pilot, lambda: race.sessions[1].timeline.position > moves)


async def test_the_arena_takes_the_rules_and_seed_of_the_command_line():
    async with running(on(setup=Setup.of("rabbit"), seed=77), (100, 30)) as pilot:
        await pilot.press("4")
        await until(pilot, "rabbit 24x14 · 1,000 games from seed 77")
        await pilot.press("r", "enter")
        await until(pilot, "rabbit 24x14 · seed 77")
