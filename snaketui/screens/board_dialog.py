"""Asks for rules, size and seed, and for whatever else a screen adds."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from textual.app import ComposeResult

from players.game.grid import MAX_SIDE, MIN_SIDE
from players.game.setup import RULES, Setup, check_seed
from players.system.values import read_value
from snaketui.screens.dialogs import Dialog
from snaketui.widgets.form import Field, Form


class BoardChoice(NamedTuple):
    setup: Setup
    seed: int
    more: Mapping[str, Any]


def board_fields(setup: Setup, seed: str, seed_hint: str) -> list[Field]:
    return [
        Field("rules", setup.rules, RULES[setup.rules].summary, options=list(RULES)),
        Field("size", setup.size, f"{MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE}"),
        Field("seed", seed, seed_hint),
    ]


def follow_rules(form: Form, edited: Field) -> None:
    """In a form with `board_fields`, other rules bring their own board."""
    if edited.key == "rules":
        edited.hint = RULES[edited.value].summary
        form.fields["size"].value = Setup.of(edited.value).size


class BoardDialog(Dialog[BoardChoice]):
    def __init__(
        self, setup: Setup, seed: int, more: Sequence[tuple[Field, Callable[[str], Any]]] = ()
    ) -> None:
        """`more` pairs each further field with the function that reads and checks it."""
        super().__init__("Board")
        board = board_fields(setup, str(seed), "decides where the fruit falls")
        self._form = Form([*board, *(field for field, _ in more)], self._edited)
        self._readers: dict[str, Callable[[str], Any]] = {
            "size": lambda size: Setup.of(self._form.values["rules"]).changed(size=size),
            "seed": lambda seed: check_seed(read_value(seed, int)),
            **{field.key: read for field, read in more},
        }

    def compose_body(self) -> ComposeResult:
        yield self._form

    def _edited(self, field: Field) -> None:
        follow_rules(self._form, field)
        self._read()

    def action_accept(self) -> None:
        if choice := self._read():
            self.dismiss(choice)

    def _read(self) -> BoardChoice | None:
        values, errors = {}, {}
        for key, read in self._readers.items():
            try:
                values[key] = read(self._form.values[key])
            except ValueError as error:
                errors[key] = str(error)
        self._form.complain(errors)
        return None if errors else BoardChoice(values.pop("size"), values.pop("seed"), values)
