"""Asks who races whom."""

from collections.abc import Callable, Mapping

from textual.app import ComposeResult

from players.game.setup import Setup
from players.roster.contender import Contender
from players.system.errors import InputError
from snaketui.screens.dialogs import Dialog
from snaketui.widgets.form import Field, Form

_YOU = "(you)"
_YOUR_HINT = "The same fruit for both, move for move"


class RaceDialog(Dialog[list[Contender | None]]):
    """The answer holds the left and the right racer, with None for the person."""

    BUTTONS = {"dialog.accept": "start", "dialog.cancel": "cancel"}

    def __init__(
        self,
        players: Mapping[str, Callable[[], Contender]],
        rival: str,
        setup: Setup,
        first_field: str = "left",
    ) -> None:
        super().__init__(f"Race on {setup}")
        self._players, self._setup, self._first_field = players, setup, first_field
        fields = (
            Field("left", _YOU, options=[_YOU, *players]),
            Field("right", rival, options=list(players)),
        )
        self._form = Form(fields, lambda _: self._read())

    def compose_body(self) -> ComposeResult:
        yield self._form

    def on_mount(self) -> None:
        self._read()
        self._form.go_to(self._first_field)

    def action_accept(self) -> None:
        if racers := self._read():
            self.dismiss(racers)

    def _read(self) -> list[Contender | None] | None:
        racers, errors = [], {}
        for side, field in self._form.fields.items():
            try:
                racer = None if field.value == _YOU else self._players[field.value]()
                if racer:
                    racer = self.shell.with_agreed_senses(racer)
                    racer.check(self._setup)
            except InputError as error:
                errors[side] = str(error)
            else:
                racers.append(racer)
                field.hint = (racer.caveat(self._setup) or racer.summary) if racer else _YOUR_HINT
        self._form.complain(errors)
        return None if errors else racers
