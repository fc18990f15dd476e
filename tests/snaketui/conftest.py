import sys

import pytest

from snaketui.cli import main


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Runs `snaketui` in a scratch folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["snaketui", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or 0, *capsys.readouterr()

    return run
