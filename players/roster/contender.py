"""A PLAYER as the user names it: known and described, but not yet loaded or compiled."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from players.game.replay import PERSON
from players.game.setup import Setup
from players.learned.kinds import player_of
from players.learned.save import Save
from players.player import Player
from players.roster.built_in import BUILT_IN
from players.system.errors import InputError


@dataclass(frozen=True, eq=False)
class Contender:
    """A built-in player, unless it has a `save` or a `script`."""

    name: str
    summary: str
    save: Save | None = None
    script: Path | None = None

    @classmethod
    def built_in(cls, name: str) -> Self:
        return cls(name, BUILT_IN[name].summary)

    @classmethod
    def champion(cls, name: str, save: Save) -> Self:
        summary = f"{save.title} with the {save.senses} senses, {save.origin}"
        name = f"{name}.json" if name == PERSON else name  # which would pass for a person
        return cls(name, summary, save=save.champion_only())

    @classmethod
    def from_file(cls, path: Path) -> Self:
        return cls(path.name, "Your own choose(view)", script=path)

    @property
    def home(self) -> Setup | None:
        """The rules and size that a champion was trained on."""
        return self.save.setup if self.save else None

    def objection(self, setup: Setup) -> str | None:
        """Why it cannot play this game, if it cannot."""
        reason = None if self.save or self.script else BUILT_IN[self.name].objection(setup)
        return reason and f"{self.name} cannot play {setup}: {reason}"

    def caveat(self, setup: Setup) -> str | None:
        """Why it may do badly in a game that it can play, if it may."""
        reason = None if self.script else (self.save or BUILT_IN[self.name]).caveat(setup)
        return reason and f"{self.name} on {setup}: {reason}"

    def check(self, setup: Setup) -> None:
        if objection := self.objection(setup):
            raise InputError(objection)

    def load(self, on_print: Callable[[str], object] | None = None) -> Player:
        """The player, compiled. `on_print` is given each line that a user's file prints."""
        if self.save:
            player = player_of(self.save)
        elif self.script:
            from players.custom.file_player import FilePlayer  # the app starts sooner without it

            player = FilePlayer(self.script, on_print)
        else:
            player = BUILT_IN[self.name].load()
        player.warm_up()
        return player
