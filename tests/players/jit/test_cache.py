import os
import subprocess
import sys
import time
from types import ModuleType
from typing import NamedTuple

import numba
import numpy as np
import pytest

from players.game.grid import opposite
from players.jit import cache as kernel_cache
from players.jit.cache import NotCompiled, without_compiling
from players.jit.kernels import fastmath, jitable, kernel, specialised

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")

HELPERS = """
import numpy as np
from players.jit.kernels import jitable

STEP = 1
TABLE = np.array([10, 20])

@jitable
def inner(x, extra=100):
    "A docstring."
    return x + STEP + TABLE[1] + extra

def scaler(factor):
    return jitable(lambda x: inner(x) * factor)

outer = scaler(2)

def unrelated():
    return 7
"""
KERNEL = "def entry(x):\n    return helpers.outer(x) - 4"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel_cache, "kernels_folder", lambda: tmp_path / "kernels")
    return tmp_path / "kernels"


def kernel_after_edit(old="", new=""):
    """A kernel whose helpers are in another module, both read afresh."""
    helpers = ModuleType("helpers")
    exec(HELPERS.replace(old, new), vars(helpers))
    namespace = {"helpers": helpers, "__name__": __name__}
    exec(KERNEL.replace(old, new), namespace)
    return kernel(namespace["entry"])


def test_a_warm_start_compiles_nothing():
    with without_compiling(), pytest.raises(NotCompiled):
        kernel(opposite)(0)
    kernel(opposite)(0)
    with without_compiling():
        assert kernel(opposite)(1) == 3


@pytest.mark.parametrize(
    ("old", "new", "result"),
    [
        ("- 4", "- 5", 237),
        ("x + STEP", "x - STEP", 234),
        ("STEP = 1", "STEP = 2", 240),
        ("20]", "21]", 240),
        ("extra=100", "extra=0", 38),
        ("scaler(2)", "scaler(3)", 359),
    ],
)
def test_an_edit_to_anything_that_a_kernel_reaches_takes_effect(old, new, result):
    assert kernel_after_edit()(0) == 238
    assert kernel_after_edit(old, new)(0) == result


def test_an_edit_outside_a_kernel_compiles_nothing():
    kernel_after_edit()(0)
    for edit in [("7", "8"), ("A docstring", "Words"), ("STEP = 1", "# A comment.\n\nSTEP = 1")]:
        with without_compiling():
            assert kernel_after_edit(*edit)(0) == 238


def test_a_kernel_whose_module_has_moved_is_compiled_again(monkeypatch):
    def kernel_in(name):
        monkeypatch.setitem(sys.modules, name, module := ModuleType(name))
        exec("def entry(x):\n    return x + 1", vars(module))
        return kernel(module.entry)

    kernel_in("old_home")(0)
    del sys.modules["old_home"]
    assert kernel_in("new_home")(1) == 2


def test_a_new_layout_of_a_record_or_a_named_tuple_takes_effect():
    def first(fields):
        return fields.a

    for names, value in (("ab", 1), ("ba", 2)):
        record = np.array([(1, 2)], [(name, np.int64) for name in names])[0]
        pair = NamedTuple("Pair", [(name, int) for name in names])(1, 2)
        assert kernel(first)(record) == kernel(first)(pair) == value


@pytest.mark.parametrize("setting", ["OPT", "BOUNDSCHECK", "LOOP_VECTORIZE", "SLP_VECTORIZE"])
def test_code_compiled_under_other_settings_is_not_used(setting, monkeypatch):
    kernel(opposite)(0)
    monkeypatch.setattr(numba.config, setting, int(not getattr(numba.config, setting)))
    with without_compiling(), pytest.raises(NotCompiled):
        kernel(opposite)(0)


def test_specialised_copies_nest_and_are_kept_apart():
    def middle(x):
        return opposite(x) + 10

    def copy_with(leaf):
        return specialised(middle, opposite=jitable(leaf))

    def top(x):
        return opposite(x) * 2

    for leaf, result in ((lambda x: x, 22), (lambda x: -x, 18)):
        assert kernel(specialised(top, opposite=copy_with(leaf)))(1) == result


def test_fastmath_reorders_sums_only_where_it_is_asked_for():
    def total(values):
        result = np.float32(0)
        for index in range(len(values)):
            result += values[index]
        return result

    def entry(values):
        return opposite(values)

    values = np.array([2**24] + [1] * 1023, np.float32)  # in order, every 1 is rounded away
    assert kernel(specialised(entry, opposite=specialised(total)))(values) == 2**24
    assert kernel(specialised(entry, opposite=fastmath(specialised(total))))(values) > 2**24


@pytest.mark.parametrize(
    "damage", [lambda code: b"", lambda code: code[:100], lambda code: code[:-9] + b"x" * 9]
)
def test_a_damaged_file_is_rebuilt(folder, damage):
    kernel(opposite)(0)
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert kernel(opposite)(0) == 2
    with without_compiling():
        assert kernel(opposite)(1) == 3


def test_a_cache_that_cannot_be_written_is_done_without_and_named_once(folder, caplog):
    folder.write_text("a file in the way")
    assert kernel(opposite)(0) == kernel(opposite)(0) == 2
    (warning,) = caplog.messages
    assert "kernels' is full or read-only" in warning


def test_two_processes_may_compile_at_once_for_a_third(folder, pytestconfig):
    program = f"""
from pathlib import Path
from players.game.grid import opposite
from players.jit import cache, kernels
cache.kernels_folder = lambda: Path({str(folder)!r})
assert kernels.kernel(opposite)(0) == 2
"""
    command = [sys.executable, "-c", program]
    both = [subprocess.Popen(command, cwd=pytestconfig.rootpath) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert len(list(folder.iterdir())) == 1
    with without_compiling():
        assert kernel(opposite)(1) == 3


def test_files_are_forgotten_when_long_unused_or_too_many(folder, monkeypatch):
    def age(path, days):
        os.utime(path, (time.time() - days * 24 * 3600,) * 2)

    kernel(opposite)(0)
    (in_use,) = folder.iterdir()
    (folder / "folder").mkdir()
    for name, days in {"old": 40, "folder": 40, "recent": 2, "newer": 1, in_use.name: 40}.items():
        (folder / name).touch()
        age(folder / name, days)
    kernel(opposite)(0)

    def left_after_compiling(function):
        kernel(function)(0)
        return {path.name for path in folder.iterdir() if len(path.name) < 10}

    assert left_after_compiling(lambda x: x) == {"recent", "newer"}
    monkeypatch.setattr(kernel_cache, "_MOST_FILES", 4)
    assert left_after_compiling(lambda x: -x) == {"newer"}
    assert in_use.exists()
