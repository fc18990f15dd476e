import json
import subprocess
import sys

from players.system import quoting
from players.system.quoting import command_line


def test_this_systems_shell_gives_the_words_back():
    words = ["plain", "my run.json", "it's", "a&b|c", "(x);^y", r"C:\my runs\a", "my runs\\", ""]
    echo = "import json, sys; print(json.dumps(sys.argv[1:]))"
    printed = subprocess.check_output(command_line(sys.executable, "-c", echo, *words), shell=True)
    assert json.loads(printed) == words


def test_windows_gets_double_quotes_and_only_where_needed(monkeypatch):
    monkeypatch.setattr(quoting.sys, "platform", "win32")
    assert command_line("watch", r"C:\runs\a.json", "my run", 5) == (
        r'watch C:\runs\a.json "my run" 5'
    )
