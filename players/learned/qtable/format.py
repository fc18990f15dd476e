"""A Q-table's save."""

from typing import Annotated, TypeAlias

import numpy as np
from msgspec import Meta, Struct

from players.game.grid import MOVE_NAMES, MOVES
from players.game.record import Array
from players.learned.save import Recipe
from players.learned.stepwise.format import StepwiseProgress, StepwiseSave
from players.learned.stepwise.settings import StepwiseSettings
from players.networks.description import Table
from players.senses.sense_set import SenseSet
from players.senses.sets import senses_named

SENSES = "basic"
MOST_INPUTS = len(senses_named(SENSES).inputs)
STATES = 2**MOST_INPUTS
SEEN = MOVES  # a column after the moves' values: 1 once training has met the state

State = Annotated[int, Meta(ge=0, lt=STATES)]
Value = Annotated[float, Meta(ge=-1e9, le=1e9)]
Rows: TypeAlias = dict[State, tuple[Value, Value, Value]]


def table_of(rows: Rows) -> Array:
    table = np.zeros((STATES, SEEN + 1))
    for state, values in rows.items():
        table[state] = (*values, 1)
    return table


def rows_of(table: Array) -> Rows:
    states = np.flatnonzero(table[:, SEEN])
    return dict(zip(states.tolist(), map(tuple, table[states, :SEEN].tolist()), strict=True))


class QTableCheckpoint(Struct, frozen=True):
    progress: StepwiseProgress
    table: Rows


class QTableSave(StepwiseSave, kw_only=True, tag="qtable"):
    title = "Q-table"
    summary = "a table learns what each move is worth"
    most_inputs = MOST_INPUTS
    recipes = {"default": Recipe("the published Q-table", SENSES, 50_000)}
    main_settings = ("learning_rate", "gamma", "epsilon_decay", "epsilon_floor")
    charts = {
        "score": ("validation", "exploring"),
        "loss": ("loss",),
        "epsilon": ("epsilon",),
        "states seen": ("states",),
    }

    settings: StepwiseSettings
    champion: Rows
    checkpoint: QTableCheckpoint | None = None

    @classmethod
    def can_use(cls, senses: SenseSet) -> bool:
        return senses.yes_or_no and len(senses.inputs) <= MOST_INPUTS

    def brain(self) -> Table:
        return Table(self.sense_set.names, MOVE_NAMES, self.champion)
