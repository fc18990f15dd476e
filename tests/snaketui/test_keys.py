"""Keys, the palette and themes."""

import json
import os
import re
import signal
from importlib import import_module

import psutil
import pytest
from textual.dom import DOMNode

from players.game.grid import LEFT, UP
from snaketui.keyboards import AZERTY
from snaketui.keys import DECLARED, clash
from snaketui.shell import TABS
from snaketui.themes import THEMES, palette_for
from tests.snaketui.driving import footer_of, on, paused_at, running, text_of, until
from tests.terminal import SNAKETUI, Terminal

for screen in (*TABS, "viewer"):
    import_module(f"snaketui.screens.{screen}.screen")


def set_in_file(home, **choices):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"kind": "settings", "version": 1, **choices}))


async def edit_key(pilot, id, how):
    await pilot.press("ctrl+k")
    await until(pilot, "Keyboard")
    pilot.app.screen.query_one("SettingList").point_at(id)
    await pilot.press(how)


def test_no_widget_gives_one_key_two_ids():
    """Textual's keymap would take the key from both when one is changed."""

    def family(cls):
        return [cls, *(each for child in cls.__subclasses__() for each in family(child))]

    for cls in family(DOMNode):
        bindings = {
            b
            for base in cls.__mro__
            for b in vars(base).get("BINDINGS", ())
            if b in DECLARED.values()
        }
        keys = [key for binding in bindings for key in binding.key.split(",")]
        assert len(keys) == len(set(keys)), cls


@pytest.mark.parametrize(
    ("id", "key", "refusal"),
    [
        ("game.pause", "x", None),  # the arena's, which is another screen
        ("game.pause", "n", "restart on a new seed"),
        ("game.pause", "q", "quit"),
        ("app.help", "x", "taken"),
        ("app.help", "y", "yes"),
        ("arena.tick", "j", "lists"),
    ],
)
def test_a_clash_is_with_a_key_that_works_at_the_same_time(id, key, refusal):
    found = clash(id, {id: key})
    assert found is None if refusal is None else refusal in found


def test_neither_keyboard_has_a_clash():
    assert not [id for id in DECLARED for keymap in ({}, AZERTY) if clash(id, keymap)]


async def test_a_changed_key_works_is_named_everywhere_and_is_remembered():
    async with running(on()) as pilot:
        await edit_key(pilot, "game.board", "enter")
        await pilot.press("ctrl+t")
        await until(pilot, "Ctrl+T is taken")
        await pilot.press("y", "escape")
        await until(pilot, lambda: "y board" in footer_of(pilot))
        assert pilot.app.theme == "dark"
    async with running(on(), (80, 40)) as pilot:
        assert re.search(r"y +Mazes", text_of(pilot))
        await pilot.press("c", "?")
        await until(pilot, lambda: re.search(r" y +Change the board", text_of(pilot)))
        await pilot.press("?", "y")
        await until(pilot, "decides where")
        await pilot.press("escape")
        await edit_key(pilot, "game.board", "delete")
        assert pilot.app.preferences.keys == {}


async def test_a_key_can_be_added_to_those_that_it_has():
    async with running(on()) as pilot:
        await edit_key(pilot, "game.steer_up", "plus")
        await pilot.press("u", "escape", "U")
        await until(pilot, "Hit the wall")
        assert set(pilot.app.game.director.session.timeline.replay().moves) == {"U"}
        assert "↑" in pilot.app.key_name("game.steer_up")


async def test_z_offers_azerty_where_q_steers_and_does_not_quit(monkeypatch):
    async with running(on()) as pilot:
        asked = []
        monkeypatch.setattr(pilot.app.game.director.session, "steer", asked.append)
        await pilot.press("z")
        await until(pilot, "AZERTY")
        await pilot.press("y")
        await until(pilot, lambda: "^X quit" in footer_of(pilot))
        await pilot.press("z", "q", "é")
        await until(pilot, "population")
        assert asked == [UP, LEFT]


async def test_keys_that_clash_in_the_settings_file_are_reported_and_not_used(home):
    set_in_file(home, keys={"game.pause": "q"}, theme="gone")
    async with running(on()) as pilot:
        await until(pilot, "not used")
        assert (pilot.app.key_name("game.pause"), pilot.app.theme) == ("Space", "dark")


def test_the_keypad_and_a_cyrillic_layout_work_under_the_kitty_protocol(home):
    with Terminal(*SNAKETUI) as terminal:
        terminal.wait_for("Steer to start")
        for keys, words in [
            ("\x1b[57413;129;43u", "fast"),
            ("\x1b[57412;129;45u", "normal"),
            ("ц", "Hit the wall"),
        ]:
            terminal.type(keys)
            terminal.wait_for(words)
        terminal.type("\x1b[1089;5u")
        assert terminal.wait_for_exit() == 0


def test_ctrl_z_suspends_and_the_game_comes_back_paused(home):
    with Terminal("/bin/sh", "-i", PS1="ready>", ENV="") as terminal:
        terminal.type(f"{' '.join(SNAKETUI)} --wrap\n")
        terminal.wait_for("Steer to start")
        (app,) = psutil.Process(terminal.process.pid).children()
        try:
            terminal.type("d")
            terminal.wait_for("This game")
            terminal.type("\x1a")
            terminal.wait_for("ready>")
            assert app.status() == psutil.STATUS_STOPPED and terminal.restored
            terminal.type("fg\n")
            terminal.wait_for("Paused")
        finally:
            os.kill(app.pid, signal.SIGKILL)


async def find(pilot, words):
    await pilot.press("ctrl+p", *words)
    options = pilot.app.screen.query_one("OptionList")
    await until(
        pilot, lambda: options.option_count and words in str(options.options[0].prompt).lower()
    )
    await pilot.press("enter")


async def test_the_palette_finds_an_action_a_player_a_save_and_a_theme():
    async with running(on()) as pilot:
        await find(pilot, "go faster")
        await until(pilot, "Speed: fast")
        await find(pilot, "watch bfs")
        await until(pilot, "Why this move")
        assert (await paused_at(pilot, 1)).name == "bfs"
        await find(pilot, "look inside qtable")
        await until(pilot, "facing")
        await find(pilot, "choose a theme")
        await until(pilot, "Search for themes")
        await pilot.press(*"nord")
        await until(
            pilot, lambda: "dracula" not in text_of(pilot) and text_of(pilot).count("nord") == 2
        )
        await pilot.press("enter")
        await until(pilot, lambda: pilot.app.preferences.theme == "nord")
    async with running(on()) as pilot:
        assert pilot.app.theme == "nord"


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_has_a_green_snake_and_red_fruit_that_stand_out(theme):
    palette = palette_for(theme)
    assert palette.green.g == max(palette.green.rgb) and palette.red.r == max(palette.red.rgb)
    for colour in (palette.green, palette.red, palette.gold, palette.blue, palette.grey):
        assert abs(colour.brightness - palette.surface.brightness) > 0.24
