import pytest

from players.game.grid import opposite
from players.jit import cache as kernel_cache
from players.jit.cache import NotCompiled, without_compiling
from players.jit.kernels import kernel


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel_cache, "cache_folder", lambda: tmp_path / "kernels" / "now")
    return tmp_path / "kernels" / "now"


def test_a_warm_start_compiles_nothing(folder):
    with without_compiling(), pytest.raises(NotCompiled):
        kernel(opposite)(0)
    kernel(opposite)(0)
    with without_compiling():
        assert kernel(opposite)(1) == 3


@pytest.mark.parametrize("damage", [lambda code: code[:100], lambda code: code[:-9] + b"x" * 9])
def test_a_damaged_file_is_rebuilt(folder, damage):
    kernel(opposite)(0)
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert kernel(opposite)(0) == 2
    with without_compiling():
        assert kernel(opposite)(1) == 3


def test_a_cache_that_cannot_be_written_is_done_without_and_named_once(folder, caplog):
    folder.parent.write_text("a file in the way")
    kernel_cache._warn_once.cache_clear()
    assert kernel(opposite)(0) == kernel(opposite)(0) == 2
    (warning,) = caplog.messages
    assert "kernels' is full or read-only" in warning
