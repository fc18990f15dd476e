"""The short way from the command line to the game screen."""

import gc
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from players.roster.contender import Contender

Board = tuple[str | None, str | None, int | None]  # rules, size and seed


def simple_game(words: Sequence[str]) -> Board | None:
    """The board, if the words plainly ask for a person's game.

    Loading Typer would add a third to the time before the first move, so it reads only the rest.
    """
    options = words[1:] if words[:1] == ["play"] else words
    named = dict(zip(options[::2], options[1::2], strict=False))
    rules, size, seed = (named.get(option) for option in ("--rules", "--size", "--seed"))
    understood = sum(bool(re.fullmatch(r"\w+", value or "")) for value in (rules, size))
    understood += bool(re.fullmatch(r"[0-9]{1,19}", seed or ""))
    return (rules, size, int(seed) if seed else None) if len(options) == 2 * understood else None


def open_game(
    contender: "Contender | None", rules: str | None, size: str | None, seed: int | None
) -> None:
    gc.disable()  # until the app is up: start-up makes much, and drops little
    try:
        from players.game.setup import Setup, check_seed
        from snaketui.launch import launch
        from snaketui.library.preferences import Preferences
        from snaketui.library.store import Store

        if seed is not None:
            check_seed(seed)
        usual = (contender and contender.home) or Store("settings", Preferences).contents.setup
        asked = usual.changed(rules, size) if rules is not None or size is not None else None
        if contender and contender.objection(asked or usual):
            # The remembered board was not asked for now, so it should not stop this player.
            asked = Setup().changed(rules, size)
            contender.check(asked)
        launch(lambda app: app.put_on(contender, asked, seed))
    finally:
        gc.enable()
