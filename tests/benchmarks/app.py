"""The real app in a pseudo-terminal: start-up, first use, frames, keys, lists and memory."""

import random
import shutil
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np

from players.learned.kinds import KINDS
from players.learned.storage import SHIPPED, load_save
from players.roster.built_in import BUILT_IN
from players.roster.lookup import all_built_in
from snaketui.wording import compact
from tests.benchmarks.measuring import (
    cpu_seconds,
    megabytes,
    row,
    scratch_home,
    seconds_of,
    snaketui,
    snaketui_json,
    table,
)
from tests.terminal import SNAKETUI, Terminal

BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("Steer to start")
Bare().run()
"""
LEAST_ANIMATION = """
from rich.segment import Segment
from textual.app import App
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget
class Counter(Widget):
    count = 0
    def on_mount(self):
        self.set_interval(1 / 60, self.tick)
    def tick(self):
        self.count += 1
        self.refresh(*(Region(0, (self.count + gap) % 30, 12, 1) for gap in (0, 7)))
    def render_line(self, y):
        return Strip([Segment(f"moves {self.count}")])
class Least(App):
    def compose(self):
        yield Counter()
Least().run()
"""
MOVING = r"moves +[1-9]"


def start_up():
    def first_frame(*command):
        with Terminal(*command) as terminal:
            return terminal.wait_for("Steer to start")

    with scratch_home(empty_cache=True):
        pairs = [
            (first_frame(sys.executable, "-c", BARE_APP), first_frame(*SNAKETUI)) for _ in range(12)
        ]
        bare, ours = map(statistics.median, zip(*pairs[1:], strict=True))
        table("Start-up", "Seconds")
        row("a bare Textual app", f"{bare:.2f}")
        row("`snaketui`, empty cache", f"{ours:.2f} ({ours / bare:.2f}x)")
        row("`snaketui --help`", f"{seconds_of(lambda: snaketui('--help'), 9):.2f}")


def first_use():
    def until_moving(player):
        with Terminal(*SNAKETUI, "watch", player) as terminal:
            return f"{terminal.wait_for(MOVING):.1f}"

    def until_training(kind):
        with Terminal(*SNAKETUI, "train", kind, "--minutes", 1) as terminal:
            return f"{terminal.wait_for('moves/s'):.1f}"

    table("Seconds until it moves", "Empty cache", "Warm")
    for player in [*BUILT_IN, *KINDS]:
        with scratch_home(empty_cache=True):
            row(f"`watch {player}`", until_moving(player), until_moving(player))
    for kind in KINDS:
        with scratch_home(empty_cache=True):
            row(f"`train {kind}`", until_training(kind), until_training(kind))


def first_launch():
    """The app stays open until it has filled an empty cache, and then every player is tried."""
    table("After a first launch", "Seconds")
    with scratch_home(empty_cache=True) as home:
        with Terminal(*SNAKETUI) as terminal:
            while len(list(home.glob("cache/snaketui/kernels/filled-*"))) < 2:
                terminal.drain(0.5)
            row("until the cache is full", f"{time.perf_counter() - terminal.started:.0f}")
        waits = []
        for player in all_built_in():
            with Terminal(*SNAKETUI, "watch", player.name) as terminal:
                waits.append(terminal.wait_for(MOVING))
        row("from `watch` to the first move, for the slowest player", f"{max(waits):.1f}")


def frames():
    table("Watching at 60 moves a second", "Terminal", "CPU a frame", "CPU paused", "Memory")
    with Terminal(sys.executable, "-c", LEAST_ANIMATION, size=(120, 40)) as terminal:
        terminal.wait_for(MOVING)
        least = _cpu_share(terminal, 5)
    row("a Textual widget that repaints two lines", "120x40", f"{least / 60 * 1000:.1f} ms", "", "")
    for player, size, cells in [
        ("shortcut", "30x30", (80, 24)),
        ("shortcut", "30x30", (120, 40)),
        ("safe", "30x30", (120, 40)),
        ("planner", "30x30", (200, 60)),
        ("planner", "64x64", (200, 60)),
        ("neat", "10x10", (80, 24)),
        ("neat", "10x10", (200, 60)),
        ("ppo", "10x10", (80, 24)),
    ]:
        command = *SNAKETUI, "watch", player, "--size", size, "--seed", 1
        with scratch_home(watch_speed="60/s"), Terminal(*command, size=cells) as terminal:
            terminal.wait_for(MOVING)
            terminal.drain(2)
            playing = _cpu_share(terminal, 5)
            terminal.type(" ")
            terminal.drain(0.5)
            paused, memory = _cpu_share(terminal, 2), megabytes(terminal.process)
        figures = f"{playing / 60 * 1000:.1f} ms", f"{paused:.1%}", f"{memory:.0f} MB"
        row(f"`{player}` on {size}", "{}x{}".format(*cells), *figures)


def _cpu_share(terminal, seconds):
    before = cpu_seconds(terminal.process)
    terminal.drain(seconds)
    return (cpu_seconds(terminal.process) - before) / seconds


def _latencies(terminal, answers, presses=60):
    """`answers` holds keys, pressed in turn, and the words that each brings to the screen."""
    times = []
    for press in range(presses):
        key, words = answers[press % len(answers)]
        terminal.drain(random.uniform(0.05, 0.1))
        started = time.perf_counter()
        terminal.type(key)
        terminal.wait_for(words)
        times.append(time.perf_counter() - started)
    return [f"{1000 * each:.0f} ms" for each in np.percentile(times, [50, 99])]


def _start_training(terminal, kind, budget):
    terminal.wait_for("Steer to start")
    terminal.type("2")
    terminal.wait_for("population")
    for _ in range(KINDS.index(kind)):
        terminal.type("\x1b[C")
        terminal.drain(1)
    terminal.type("\x1b[B" * 8)
    terminal.drain(0.5)
    terminal.type(str(budget))
    terminal.drain(0.5)
    terminal.type(" ")
    return terminal.wait_for("Running")


def keys():
    speed_keys = [("+", "fast"), ("-", "normal")]
    table("Key to screen", "Median", "99th percentile")
    with scratch_home(), Terminal(*SNAKETUI) as terminal:
        terminal.wait_for("Steer to start")
        row("idle", *_latencies(terminal, speed_keys))
    with scratch_home(watch_speed="turbo"):
        command = *SNAKETUI, "watch", "planner", "--size", "64x64"
        with Terminal(*command, size=(200, 60)) as terminal:
            terminal.wait_for(MOVING)
            row(
                "`planner` on 64x64, turbo",
                *_latencies(terminal, [("-", "5000/s"), ("+", "turbo")]),
            )
    for kind in KINDS:
        with scratch_home(), Terminal(*SNAKETUI) as terminal:
            _start_training(terminal, kind, 10**9)
            terminal.drain(2)
            pause_keys = [(" ", "Paused"), (" ", "Running")]
            row(f"pausing {kind}", *_latencies(terminal, pause_keys))
            tab_keys = [("1", "Steer to start"), ("2", "Running")]
            row(f"changing screens while {kind} trains", *_latencies(terminal, tab_keys))
            terminal.type("1")
            row(f"on the game screen while {kind} trains", *_latencies(terminal, speed_keys))


def training_in_the_app():
    table("Training in the app", "Command", "App", "Share of its speed", "Same champion")
    for kind, unit, budget in [
        ("neat", "generations", 40),
        ("dqn", "steps", 300_000),
        ("ppo", "steps", 2_000_000),
        ("qtable", "steps", 10**8),
    ]:
        with scratch_home() as home:
            alone = snaketui_json("train", kind, f"--{unit}", budget, "--out", home / "alone")[
                "seconds"
            ]
            with Terminal(*SNAKETUI) as terminal:
                began = _start_training(terminal, kind, budget)
                taken = terminal.wait_for("has finished") - began
            saves = load_save(home / "alone"), load_save(home / "saves" / f"{kind}-1.json")
            same = saves[0].champion == saves[1].champion
        row(
            f"{kind}, {budget:,} {unit}",
            f"{alone:.1f} s",
            f"{taken:.1f} s",
            f"{alone / taken:.0%}",
            same,
        )


def screens():
    table("From key to screen, the first time", "Milliseconds")
    for count in (10, 1000):
        with scratch_home() as home:
            snaketui("train", "neat", "--generations", 2, "--out", home / "saves" / "0.json")
            for number in range(1, count):
                source = SHIPPED / "neat.json" if number % 2 else home / "saves" / "0.json"
                shutil.copy(source, home / "saves" / f"{number}.json")
            with Terminal(*SNAKETUI) as terminal:
                shown = terminal.wait_for("Steer to start")
                for key, name, words in [
                    ("3", "saves", "classic 10x10 +9"),
                    ("\r", "viewer", "nearer"),
                    ("2", "train", "population"),
                    ("4", "arena", "greedy"),
                ]:
                    terminal.drain(2)  # for the last screen's reading and measuring to end
                    shown = time.perf_counter() - terminal.started
                    terminal.type(key)
                    row(
                        f"{name}, {count:,} saves",
                        f"{1000 * (terminal.wait_for(words) - shown):.0f}",
                    )


def soak(minutes=1.0):
    """All at once, so that an hour of each takes one hour."""

    def follow(name):
        terminal, home = runs[name]
        readings = []
        for share in (0.1, 0.4, 0.25, 0.25):
            terminal.drain(60 * minutes * share)
            sizes = (f", {compact(path.stat().st_size)}B" for path in home.glob("saves/*.json"))
            readings.append(f"{megabytes(terminal.process):.0f} MB{''.join(sizes)}")
        return name, *readings

    runs = {}
    with ExitStack() as stack:
        for player, size in (("neat", "10x10"), ("planner", "64x64")):
            home = stack.enter_context(scratch_home(watch_speed="turbo"))
            command = *SNAKETUI, "watch", player, "--size", size
            terminal = stack.enter_context(Terminal(*command, size=(200, 60)))
            terminal.wait_for(MOVING)
            runs[f"`{player}` on {size}, turbo"] = terminal, home
        for kind in KINDS:
            home = stack.enter_context(scratch_home())
            terminal = stack.enter_context(Terminal(*SNAKETUI))
            _start_training(terminal, kind, 10**12)
            runs[f"training {kind}"] = terminal, home
        moments = (f"{share * minutes:g} min" for share in (0.1, 0.5, 0.75, 1))
        table("Memory, and the checkpoint's size, after", *moments)
        for cells in ThreadPoolExecutor(len(runs)).map(follow, runs):
            row(*cells)
