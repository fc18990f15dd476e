import pytest
from textual import events

from players.game.setup import Setup
from snaketui.widgets.draft import Draft
from tests.snaketui.driving import running, text_of, until


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("7", "7"),
        ("backspace", ""),
        ("right 7", "1507"),
        ("left 7", "7150"),
        ("left left delete", "50"),
        ("end backspace 7", "157"),
        ("end left left 7 8", "17850"),
        ("end left ctrl+u", "0"),
        ("home right ctrl+k", "1"),
        ("home backspace right right right right 7", "1507"),
    ],
)
def test_typing_replaces_a_value_unless_an_arrow_comes_first(keys, text):
    draft = Draft("150")
    for key in keys.split():
        if not draft.press(key):
            draft.insert(key)
    assert draft.text == text


async def test_keys_that_arrive_together_each_reach_their_own_field():
    async with running() as pilot:
        await pilot.press("c")
        for key in ["down", *"12x99", "backspace", "down", *"77", "enter"]:
            pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await until(pilot, "classic 12x9 · seed 77")


async def test_a_pasted_value_is_cleaned_and_stays_text():
    async with running() as pilot:
        await pilot.press("c", "down")
        pilot.app.post_message(events.Paste("[b]\x1b9\n"))
        await until(pilot, "'[b]9' is not a size")
        await pilot.press("ctrl+u")
        pilot.app.post_message(events.Paste(" 20 x 15\r\n"))
        await pilot.press("enter")
        assert pilot.app.game.director.setup == Setup("classic", 20, 15)


async def test_a_click_turns_a_choice_and_the_ends_of_a_dialog_join():
    async with running() as pilot:
        await pilot.press("c")
        await pilot.click("Form", offset=(15, 0))
        await pilot.press("up", "right", "enter")
        assert pilot.app.game.director.setup == Setup.of("rabbit")
        assert pilot.app.preferences.play_speed == "fast"


async def test_only_what_has_the_focus_is_marked():
    async with running(lambda app: app.action_show("train")) as pilot:
        await until(pilot, "▌learner")
        await pilot.press("r")
        assert "▌learner" not in text_of(pilot)
        await pilot.press("escape", "pagedown", "pagedown", "pagedown", "pagedown")
        assert "learner" not in text_of(pilot) and "▌" in text_of(pilot)
