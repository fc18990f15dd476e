import json
import subprocess
import sys

import pytest

from players.learned.storage import load_save

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="cmd.exe cannot close a stream")


def run(redirection, *words):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", sys.executable, "-m", "snaketui"]
    return subprocess.run([*command, *words], capture_output=True, text=True)


def test_training_needs_no_stream(tmp_path):
    ended = run("<&- >&- 2>&-", "train", "qtable", "--steps", "50", "--out", tmp_path / "run.json")
    assert ended.returncode == 0
    assert load_save(tmp_path / "run.json").done == 50


def test_results_come_without_the_other_streams(tmp_path):
    (tmp_path / "mine.py").write_text("def choose(view):\n    print('hello')\n    return 'up'")
    ended = run("<&- 2>&-", "bench", tmp_path / "mine.py", "--games", "2", "--json")
    assert json.loads(ended.stdout)[0]["games"] == 2


@pytest.mark.parametrize(
    ("redirection", "word", "cause"),
    [
        (">&-", "players", "The output cannot be written"),
        (">&-", "--help", "The output cannot be written"),
        (">&-", "play", "The app needs a terminal"),
        ("<&-", "play", "The app needs a terminal"),
    ],
)
def test_a_stream_that_is_needed_is_named_in_one_line(redirection, word, cause):
    ended = run(redirection, word)
    assert ended.returncode == 1
    (line,) = ended.stderr.splitlines()
    assert cause in line
