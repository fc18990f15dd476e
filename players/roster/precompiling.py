"""Compiles all that the app can be asked to play or train, the likeliest first."""

from pathlib import Path

from players.learned.kinds import KINDS, save_type, trainer_for
from players.learned.planning import make_plan
from players.roster.contender import Contender
from players.roster.lookup import all_built_in


def compile_everything() -> None:
    champions_first = sorted(all_built_in(), key=lambda contender: contender.save is None)
    any_file = Contender.from_file(Path("player.py"))  # which is not read until a game starts
    for contender in (*champions_first, any_file):
        contender.load().close()
    for kind in KINDS:
        for recipe in save_type(kind).recipes:
            trainer = trainer_for(make_plan(kind, {"recipe": recipe}))
            trainer.warm_up()
            trainer.close()
