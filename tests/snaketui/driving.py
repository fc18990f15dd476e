"""Driving the app in tests, by keys and by what is on the screen."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress

from textual.errors import NoWidget
from textual.strip import Strip
from textual.widget import Widget

from players.roster.lookup import find_watchable
from snaketui.app import SnakeApp

PATIENCE_SECONDS = 120  # the first use of a player compiles it


@asynccontextmanager
async def running(opening=None, size=(80, 24)):
    app = SnakeApp(opening) if opening else SnakeApp()
    async with app.run_test(size=size, notifications=True) as pilot:
        try:
            await pilot.pause()
            yield pilot
        finally:
            app.wind_up()


def on(player=None, setup=None, seed=1):
    """An opening: the game screen with this player, or with a person."""
    return lambda app: app.put_on(player and find_watchable(player), setup, seed)


def text_of(pilot):
    """What the top screen shows: its widgets' lines, laid over one another."""
    screen = pilot.app.screen
    lines, placed = [Strip.blank(screen.size.width)] * screen.size.height, []
    for widget in screen.walk_children(Widget, with_self=True):
        with suppress(NoWidget):
            if widget.visible and widget.region:
                placed.append((screen.find_widget(widget), widget))
    for place, widget in sorted(placed, key=lambda pair: pair[0].order):
        if shown := place.visible_region.intersection(screen.size.region):  # in mid-resize too
            strips = widget.render_lines(shown.translate(-place.region.offset))
            for y, strip in enumerate(strips, shown.y):
                lines[y] = Strip.join(
                    [lines[y].crop(0, shown.x), strip, lines[y].crop(shown.right)]
                )
    return "\n".join(line.text for line in lines)


async def until(pilot, wanted):
    """Wait for words on the screen or in a notification, or for a function to be true."""

    def seen():
        told = [str(toast.render()) for toast in pilot.app.screen.query("Toast")]
        return any(wanted in text for text in (*told, text_of(pilot)))

    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (seen() if isinstance(wanted, str) else wanted()):
        assert time.monotonic() < deadline, f"never saw {wanted}:\n{text_of(pilot)}"
        await asyncio.sleep(0.05)
    await pilot.pause()


async def paused_at(pilot, move):
    """Stop a watched game at a move."""
    director = pilot.app.game.director
    await until(pilot, lambda: director.ready)
    director.session.go_to(move)
    director.carry_on()
    await until(pilot, lambda: not director.session.running)
    return director


async def type_over(pilot, text):
    """Replace what is in the focused text field."""
    await pilot.press("end", "ctrl+u", *text)


def footer_of(pilot):
    return text_of(pilot).splitlines()[-1]


async def click_on(pilot, words):
    """Where they first appear on the screen."""
    await until(pilot, lambda: words in text_of(pilot))
    y, line = next(pair for pair in enumerate(text_of(pilot).splitlines()) if words in pair[1])
    await pilot.click(offset=(line.index(words), y))
    await pilot.pause()
