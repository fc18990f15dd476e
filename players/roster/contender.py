"""A PLAYER as the user names it: known and described, but not yet loaded or compiled."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self

from players.custom.own_code import Code, OwnCode, read_code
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
    senses: Code | None = None  # for a champion that was trained on the user's own

    @classmethod
    def built_in(cls, name: str) -> Self:
        return cls(name, BUILT_IN[name].summary)

    @classmethod
    def champion(cls, name: str, save: Save) -> Self:
        summary = f"{save.title} with the {save.sense_set.name} senses, {save.origin}"
        name = f"{name}.json" if name == PERSON else name  # which would pass for a person
        return cls(name, summary, save=save.champion_only())

    @classmethod
    def from_file(cls, path: Path) -> Self:
        return cls(path.name, "Your own choose(view)", script=path)

    @property
    def lacks_senses(self) -> bool:
        """Whether it cannot play until the user names, or agrees to, the code of its senses."""
        return bool(self.save and self.save.inputs and not self.senses)

    def with_senses(self, senses: object) -> Self:
        """`senses` is a function, or a file's path."""
        if not (self.save and self.save.inputs):
            raise InputError(f"{self.name} was not trained on your own senses. Leave --senses out.")
        return replace(self, senses=read_code("senses", senses))

    @property
    def home(self) -> Setup | None:
        """The rules and size that a champion was trained on."""
        return self.save.setup if self.save else None

    def objection(self, setup: Setup) -> str | None:
        """Why it cannot play this game, if it cannot."""
        if self.save and self.lacks_senses:
            return (
                f"{self.name} cannot play: its senses are {self.save.senses}, and opening a save "
                "never runs code. To run that code, name it with --senses."
            )
        reason = None if self.save or self.script else BUILT_IN[self.name].objection(setup)
        return reason and f"{self.name} cannot play {setup}: {reason}"

    def caveat(self, setup: Setup) -> str | None:
        """Why it may do badly in a game that it can play, if it may."""
        reason = None if self.script else (self.save or BUILT_IN[self.name]).caveat(setup)
        return reason and f"{self.name} on {setup}: {reason}"

    def check(self, setup: Setup) -> None:
        if objection := self.objection(setup):
            raise InputError(objection)

    def load(
        self,
        on_print: Callable[[str], object] | None = None,
        on_input: Callable[[str], str] | None = None,
    ) -> Player:
        """The player, compiled. The arguments serve a user's file, as they do a `Child`."""
        if self.lacks_senses:
            self.check(Setup())
        if self.script or self.senses:
            player = self._with_own_code(on_print, on_input)
        else:
            player = player_of(self.save) if self.save else BUILT_IN[self.name].load()
        player.warm_up()
        return player

    def _with_own_code(
        self, on_print: Callable[[str], object] | None, on_input: Callable[[str], str] | None
    ) -> Player:
        # The app starts sooner without these.
        from players.custom.file_player import FilePlayer
        from players.custom.function_player import SensingChampion
        from players.custom.functions import OwnFunctions
        from players.custom.host import Senser

        if self.script:
            return FilePlayer(self.script, on_print, on_input)
        assert self.save
        senses, home = self.save.sense_set, self.save.setup
        if isinstance(self.senses, Path):
            senser = partial(Senser, partial(player_of, self.save), senses, home)
            return FilePlayer(self.senses, on_print, on_input, senser)
        functions = OwnFunctions(OwnCode(self.senses), home)
        functions.fit(senses)
        return SensingChampion(player_of(self.save), functions)
