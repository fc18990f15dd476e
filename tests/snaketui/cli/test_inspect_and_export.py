import json

import numpy as np
import pytest

from players.learned.storage import load_save
from players.system.files import write_json
from tests.brains import FIXTURES, LANES, dqn_save, neat_save, qtable_save


@pytest.fixture
def run(command, home):
    """Runs a command among three saves of the user's, and gives its status, output and errors."""
    for name, save in (("run", neat_save(True)), ("deep", dqn_save()), ("table", qtable_save())):
        write_json(home / "saves" / f"{name}.json", save)
    return command


def probe_with(folder, text):
    (folder / "probe.json").write_text(
        text if isinstance(text, str) else json.dumps({"inputs": text})
    )
    return "--probe", "probe.json"


@pytest.mark.parametrize(
    ("save", "expected"),
    [
        (
            "run",
            ["NEAT", "classic 10x10", "population=8", "h7 tanh sum", "ahead.room h7 no +0.5 15"],
        ),
        ("deep", ["DQN", "18 → 24 → 3", "left.h1 relu"]),
        ("table", ["states seen 4", "danger ahead, facing up, fruit up left 2.00 -9.00 1.00"]),
        (FIXTURES / "recurrent.json", ["neat-python", "network recurrent", "h5 h5 yes"]),
    ],
)
def test_inspect_prints_facts_and_structure(run, save, expected):
    status, out, _ = run("inspect", save)
    assert status == 0
    assert [text for text in expected if text not in " ".join(out.split())] == []


def test_inspect_as_json(run):
    facts = json.loads(run("inspect", "run", "--json")[1])
    assert (facts["kind"], facts["generations"], facts["resumable"]) == ("neat", 9, True)
    assert facts["input_names"] == LANES.names
    assert [champion["generation"] for champion in facts["champions"]] == [1, 4, 9]
    assert sum(len(species["members"]) for species in facts["species"]) == 8
    assert len(facts["edges"]) == 9
    assert len(json.loads(run("inspect", "table", "--json")[1])["states"]) == 4


def test_a_recurrent_probe_takes_rows_as_steps(run):
    rows = FIXTURES / "recurrent.probe.json"
    out = run("inspect", FIXTURES / "recurrent.json", "--probe", rows, "--json")[1]
    np.testing.assert_allclose(json.loads(out)["outputs"], json.loads(rows.read_text())["outputs"])


def test_probing_a_table(run, tmp_path):
    seen = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]
    out = run("inspect", "table", *probe_with(tmp_path, [seen, [0] * 11]), "--json")[1]
    assert json.loads(out)["outputs"] == [[1, 5, 0.5], [0, 0, 0]]


@pytest.mark.parametrize(
    ("save", "rows", "said"),
    [
        ("run", [[0] * 18, [0] * 17], "row 2 needs 18 inputs, and has 17"),
        ("run", [[1e308] * 18], "overflows at row 1"),
        ("run", [["one"] * 18], "$.inputs[0][0]"),
        ("run", "[[1, 2]]", '{"inputs"'),
        ("table", [[0.5] * 11], "0 or 1"),
    ],
)
def test_a_bad_probe_names_the_cause(run, tmp_path, save, rows, said):
    status, out, errors = run("inspect", save, *probe_with(tmp_path, rows))
    assert (status, out) == (1, "")
    assert said in errors


def test_a_champion_is_exported_alone(run, tmp_path):
    assert run("export", "run", "--to", "champion", "--out", "best")[0] == 0
    champion = load_save(tmp_path / "best")
    assert (champion.checkpoint, champion.brain()) == (None, neat_save().brain())


@pytest.mark.parametrize("save", ["run", "deep"])
def test_a_neat_python_export_probes_like_its_save(run, tmp_path, save):
    run("export", save, "--to", "neat-python", "--out", "out.json")
    rows = probe_with(tmp_path, np.random.default_rng(0).random((3, 18)).tolist())
    exported, original = (run("inspect", each, *rows) for each in ("out.json", save))
    assert exported == original
    assert len(original[1].splitlines()) == 4


@pytest.mark.parametrize(("form", "start"), [("dot", "digraph"), ("svg", "<svg")])
def test_export_overwrites_only_by_force(run, tmp_path, form, start):
    (tmp_path / "out").write_text("mine")
    status, _, errors = run("export", "run", "--to", form, "--out", "out")
    assert (status, (tmp_path / "out").read_text()) == (1, "mine")
    assert "--force" in errors
    run("export", "run", "--to", form, "--out", "out", "--force")
    assert (tmp_path / "out").read_text().startswith(start)


def test_export_never_replaces_its_source(run, home):
    path = home / "saves" / "run.json"
    assert run("export", "run", "--to", "champion", "--out", path, "--force")[0] == 1
    assert load_save(path).checkpoint


@pytest.mark.parametrize(
    ("save", "form", "said"),
    [("table", "svg", "no svg form"), (FIXTURES / "deep.json", "champion", "cannot be a champion")],
)
def test_export_says_where_there_is_no_such_form(run, tmp_path, save, form, said):
    status, _, errors = run("export", save, "--to", form, "--out", "out")
    assert status == 1
    assert said in errors
    assert not (tmp_path / "out").exists()


def test_a_dash_prints_what_the_file_would_hold(run, tmp_path):
    assert run("export", "run", "--to", "dot", "--out", "file")[0] == 0
    assert run("export", "run", "--to", "dot", "--out", "-")[1] == (tmp_path / "file").read_text()
    assert not (tmp_path / "-").exists()
