import pytest
from textual import events

from players.game.setup import Setup
from snaketui.shell import Shell
from snaketui.widgets.form import Field, Form
from tests.snaketui.driving import running, text_of, until


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("7", "7"),
        ("backspace", ""),
        ("right 7", "1507"),
        ("left 7", "7150"),
        ("end space backspace 7", "157"),
        ("end left ctrl+u", "0"),
    ],
)
async def test_typing_replaces_a_value_unless_an_arrow_comes_first(keys, text):
    class Host(Shell):
        def compose(self):
            yield Form([Field("number", "150")])

    async with Host().run_test() as pilot:
        await pilot.press(*keys.split())
        assert pilot.app.query_one(Form).values == {"number": text}


async def test_keys_that_arrive_together_each_reach_their_own_field():
    async with running() as pilot:
        await pilot.press("c")
        for key in [*["down"] * 3, *"12x99", "backspace", "down", *"77", "enter"]:
            pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await until(pilot, "classic 12x9 · seed 77")


async def test_a_pasted_value_is_cleaned_and_stays_text():
    async with running() as pilot:
        await pilot.press("c", "down", "down", "down")
        pilot.app.post_message(events.Paste("[b]\x1b9\n"))
        await until(pilot, "'[b]9' is not a size")
        await pilot.press("ctrl+u")
        pilot.app.post_message(events.Paste(" 20 x 15\r\n"))
        await pilot.press("enter")
        assert pilot.app.game.director.setup == Setup("classic", 20, 15)


async def test_a_click_lists_the_options_and_the_ends_of_a_dialog_join():
    async with running() as pilot:
        await pilot.press("c")
        await pilot.click("Choice")
        await until(pilot, "rabbit")
        await pilot.press("down", "enter")
        await pilot.press("up", "right", "enter")
        assert pilot.app.game.director.setup == Setup.of("rabbit")
        assert pilot.app.preferences.play_speed == "fast"


async def test_only_what_has_the_focus_is_marked():
    async with running(lambda app: app.action_show("train")) as pilot:
        await until(pilot, "▌learner")
        await pilot.press("r")
        assert "▌learner" not in text_of(pilot)


async def test_the_rare_settings_show_when_asked_for_and_count_when_hidden_again():
    async with running(lambda app: app.action_show("train")) as pilot:
        await pilot.press("pagedown", "pagedown")
        await until(pilot, "▌show them")
        assert "recurrent" not in text_of(pilot)
        await pilot.press("right")
        await pilot.press("down", "right")
        await until(pilot, "▌recurrent")
        await pilot.press("up", "left")
        await until(pilot, lambda: "recurrent" not in text_of(pilot))
        assert pilot.app.screen.query_one("PlanForm").job().plan.settings.recurrent
