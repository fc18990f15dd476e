"""With NUMBA_DISABLE_JIT=1, for a debugger, everything runs as plain Python to the same result."""

import os
import subprocess
import sys

from players.api import play, train
from players.learned.kinds import KINDS
from players.roster.lookup import all_built_in


def games():
    names = [contender.name for contender in all_built_in()]
    return repr([play(name, rules="classic", size="6x4", seed=10**18).moves for name in names])


def short_runs():
    for kind in KINDS:
        budget = {"generations": 1, "population": 4} if kind == "neat" else {"steps": 40}
        assert train(kind, rules="classic", size="4x4", **budget).moves > 0


def test_players_and_trainers_run_as_plain_python(pytestconfig):
    program = "from tests.players.jit.test_without_jit import *; short_runs(); print(games())"
    printed = subprocess.check_output(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", program],  # as NumPy overflows
        cwd=pytestconfig.rootpath,
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        text=True,
    )
    assert printed.strip() == games()
