"""Players without a screen: scores, moves a second on small and large boards, and rewinding."""

import time

import numpy as np

from players.arena.contest import Contest, seed_range
from players.engine.series import Pace, Series
from players.game.rules import WON
from players.game.setup import Setup
from players.playback.timeline import Timeline
from players.player import games_for
from players.roster.contender import Contender
from players.roster.lookup import all_built_in
from snaketui.wording import compact, with_margin
from tests.benchmarks.measuring import row, scratch_home, seconds_of, snaketui_json, table
from tests.support import play_games

BOARDS = {
    **{f"{side}x{side}": Setup("classic", side, side) for side in (4, 10, 30, 64, 100)},
    "10x10 wrapping": Setup(wrap=True),
    "22x14": Setup("classic", 22, 14),
    "`rooms`": Setup().changed(maze="rooms"),
}
TRIVIAL = """
def choose(view):
    return ("right", "down", "left", "up")[("up", "right", "down", "left").index(view.heading)]
"""


def scores():
    table("Player", "Mean score", "Best", "Won", "Died", "Stalled", "Moves to win")
    for each in snaketui_json("bench", "--games", 2000):
        to_win = each["mean_moves_to_win"]
        counts = (f"{each[key]:,}" for key in ("best_score", "won", "died", "stalled"))
        mean = with_margin(each["mean_score"], each["margin"])
        row(f"`{each['player']}`", mean, *counts, f"{to_win:,.0f}" if to_win else "")


def searches():
    line, counts = None, []
    player = Contender.built_in("astar").load()
    for seed in range(200):
        line = Timeline(Setup(), seed, "astar", player)
        while explanation := line.explain():
            counts.append(
                [int(explanation.facts[key]) for key in ("tiles searched", "bfs would search")]
            )
            line.advance(1)
    table("Tiles searched a move", "`astar`", "`bfs`")
    row(f"the same {len(counts):,} positions", *(f"{mean:.1f}" for mean in np.mean(counts, axis=0)))


def _rate(player, setup, seconds=0.3):
    series, started = Series(player, setup, games_for(range(1_000_000))), time.process_time()
    Pace().run(series.advance, seconds)
    return compact(series.moves / (time.process_time() - started))


def _rate_of_file(player, setup):
    """By the clock on the wall, as it plays in another process."""
    contest = Contest(player, setup, seed_range(0, 100_000 // setup.floor_count), workers=1)
    return compact(contest.run()["moves"].sum() / contest.seconds)


def rates():
    table("Moves a second, one core", *BOARDS)
    with scratch_home() as home:
        (home / "trivial.py").write_text(TRIVIAL)
        steady = [each for each in all_built_in() if each.name != "planner"]
        for contender in (*steady, Contender.from_file(home / "trivial.py")):
            player = contender.load()
            rate = _rate_of_file if contender.script else _rate
            row(
                f"`{contender.name}`",
                *(
                    "" if contender.objection(board) else rate(player, board)
                    for board in BOARDS.values()
                ),
            )


def planner():
    """Whole games, as its pace changes while it grows."""
    table("Board", "Games", "Won", "Mean moves to win", "Standard deviation", "Moves a second")
    player = Contender.built_in("planner").load()
    sides = (10, 5000), (20, 300), (30, 100), (64, 2), (7, 5000), (11, 2000), (31, 10)
    boards = [(Setup("classic", side, side), count) for side, count in sides]
    for setup, count in [*boards, (Setup.of("rabbit"), 1000)]:
        started = time.process_time()
        games = play_games(player, setup, count)
        rate = games["moves"].sum() / (time.process_time() - started)
        won = games["moves"][games["outcome"] == WON]
        figures = count, len(won), won.mean(), won.std(ddof=1)
        row(setup, *(f"{figure:,.0f}" for figure in figures), compact(rate))


def cores():
    table("`bench`, moves a second", "One worker", "Two", "Ratio")
    for name, games in (("tour", 40_000), ("safe", 4000), ("neat", 4000)):
        runs = (snaketui_json("bench", name, "--games", games, "--workers", n)[0] for n in (1, 2))
        one, two = (run["moves"] / run["seconds"] for run in runs)
        row(f"`{name}`", compact(one), compact(two), f"{two / one:.2f}")


def rewind():
    table("Rewinding from the end", "Moves", "A step back", "To the middle")
    for name, side in (("safe", 10), ("tour", 64), ("planner", 64)):
        line = Timeline(Setup("classic", side, side), 0, name, Contender.built_in(name).load())
        while not line.over:
            line.run_for(0.02)

        def go(move, line=line):
            while not line.seek(move):
                pass

        back = seconds_of(lambda line=line: go(line.position - 1), 25)
        middle = seconds_of(lambda line=line: go(line.recorded // 2))
        row(
            f"`{name}` on {side}x{side}",
            f"{line.recorded:,}",
            f"{1000 * back:.1f} ms",
            f"{1000 * middle:.0f} ms",
        )
