"""Compiles all that the app can be asked to play or train, in two halves that share little code."""

from pathlib import Path

from players.learned.kinds import KINDS, save_type, trainer_for
from players.learned.planning import make_plan
from players.roster.built_in import BUILT_IN
from players.roster.contender import Contender
from players.roster.lookup import all_built_in


def compile_learners() -> None:
    """The shipped champions, and then each recipe's trainer."""
    for contender in all_built_in():
        if contender.save:
            contender.load()
    for kind in KINDS:
        for recipe in save_type(kind).recipes:
            trainer = trainer_for(make_plan(kind, {"recipe": recipe}))
            trainer.warm_up()
            trainer.close()


def compile_hand_written() -> None:
    """The built-in players, and then what plays a user's file, which is not read for this."""
    for contender in (*map(Contender.built_in, BUILT_IN), Contender.from_file(Path("any.py"))):
        contender.load()
