import gzip
import json
import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neat.genotype import ACTIVATIONS, AGGREGATIONS
from players.learned.storage import load_save
from players.networks.drawings import to_svg
from players.networks.neat_python import to_neat_python
from players.networks.probing import probe
from players.roster.opening import open_brain
from players.system.errors import InputError
from players.system.files import FileError, write_json
from tests.brains import FIXTURES, LANES, neat_save, networks

NAMES = ("functions", "deep", "recurrent")


def fixture(name):
    return json.loads((FIXTURES / f"{name}.json").read_text())


def read_foreign(path):
    return open_brain(path).brain


def opened(document, folder):
    path = folder / "network.json"
    path.write_text(document if isinstance(document, str) else json.dumps(document))
    return open_brain(path).brain


@pytest.mark.parametrize("name", NAMES)
def test_probing_gives_what_neat_python_gave(name):
    brain, save = open_brain(FIXTURES / f"{name}.json")
    expected = fixture(f"{name}.probe")
    assert save is None
    np.testing.assert_allclose(probe(brain, expected["inputs"]), expected["outputs"], 1e-12, 1e-12)


def test_the_fixtures_cover_every_function():
    nodes = read_foreign(FIXTURES / "functions.json").with_role("output")
    assert {node.activation for node in nodes} == set(ACTIVATIONS)
    assert {node.aggregation for node in nodes} == set(AGGREGATIONS)


@pytest.mark.parametrize("name", NAMES)
def test_we_write_what_neat_python_wrote(name):
    theirs = fixture(name)
    ours = json.loads(to_neat_python(read_foreign(FIXTURES / f"{name}.json"), {}))
    for document in (ours, theirs):
        document["metadata"] = None
        document["nodes"].sort(key=lambda node: node["id"])
    assert ours == theirs


@given(networks())
def test_an_export_computes_the_same_and_lists_nodes_in_order(tmp_path, network):
    document = json.loads(to_neat_python(network, {}))
    rows = np.random.default_rng(0).uniform(-1, 1, (3, len(network.inputs))).tolist()
    assert probe(opened(document, tmp_path), rows) == probe(network, rows)
    order = [node["id"] for node in document["nodes"] if node["type"] != "input"]
    pairs = [(edge["from"], edge["to"]) for edge in document["connections"]]
    if network.recurrent:
        assert set(order) == {target for _, target in pairs}
    else:
        assert all(order.index(a) < order.index(b) for a, b in pairs if a in order)


def test_metadata_may_hold_numbers_that_json_lacks(tmp_path):
    metadata = {"fitness": float("nan"), "best": [float("-inf"), float("inf")]}
    network = opened(fixture("deep") | {"metadata": metadata}, tmp_path)
    assert network == read_foreign(FIXTURES / "deep.json")


def test_a_disabled_edge_is_shown_but_carries_nothing(tmp_path):
    disabled, removed = fixture("deep"), fixture("deep")
    disabled["connections"][0]["enabled"] = False
    del removed["connections"][0]
    rows = fixture("deep.probe")["inputs"]
    network = opened(disabled, tmp_path)
    assert not network.edges[0].enabled
    assert probe(network, rows) == probe(opened(removed, tmp_path), rows)
    assert probe(network, rows) != probe(opened(fixture("deep"), tmp_path), rows)


def test_our_own_export_keeps_its_names(tmp_path):
    text = to_neat_python(neat_save().brain(), {"snaketui_senses": "lanes"})
    assert opened(text, tmp_path).inputs == LANES.names


def edge(source, target):
    return {"from": source, "to": target, "weight": 1, "enabled": True}


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda d: d.update(network_type="ctrnn"), "'ctrnn'"),
        (lambda d: d.update(format_version="2.0"), "format '2.0'"),
        (lambda d: d["connections"].append(edge(1, 5)), "cycle"),
        (lambda d: d["connections"].append(edge(44, 5)), "starts at node 44"),
        (lambda d: d["connections"].append(edge(5, 44)), "ends at node 44"),
        (lambda d: d["connections"].append(edge(5, -1)), "ends at -1"),
        (lambda d: d["connections"].append(d["connections"][0]), "join the same nodes"),
        (lambda d: d["connections"][0].update(weight=float("nan")), "not a finite number"),
        (lambda d: d["connections"][0].update(weight=10**400), "out of range"),
        (lambda d: d["nodes"].append(d["nodes"][0]), "same id"),
        (lambda d: d["nodes"][0].update(type="output"), "not in the topology"),
        (lambda d: d["nodes"][0]["activation"].update(custom=True), "custom function 'tanh'"),
        (lambda d: d["nodes"][0]["activation"].update(name="swish"), "'swish'"),
        (lambda d: d["topology"].update(num_inputs=10**12), "do not match"),
        (lambda d: d["topology"].update(output_keys=[0, -1]), "used twice"),
        (lambda d: d["topology"].update(input_keys=[-1] * 20_001), "20000"),
    ],
)
def test_a_bad_export_is_refused_with_the_cause(tmp_path, damage, said):
    document = fixture("deep")
    damage(document)
    with pytest.raises(FileError, match=said):
        opened(document, tmp_path)


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


junk = st.integers(-3, 10) | st.integers() | st.floats() | st.text(max_size=4)
junk |= st.sampled_from((None, True, False, [], {}, "input", "hidden", "recurrent", "inv", 1e308))


@settings(max_examples=200)
@given(st.sampled_from(("deep", "recurrent")), st.data())
def test_any_damage_is_refused_or_leaves_a_network_that_works(tmp_path, name, data):
    document = fixture(name)
    for _ in range(data.draw(st.integers(1, 3))):
        found = list(places(document))
        holder, key = found[data.draw(st.integers(0, len(found) - 1))]
        if data.draw(st.booleans()):
            del holder[key]
        else:
            holder[key] = json.loads(json.dumps(data.draw(junk)))
    try:
        network = opened(document, tmp_path)
        outputs = probe(network, [[0.5] * len(network.inputs)] * 2)
    except InputError:
        return
    assert np.isfinite(outputs).all()
    assert "nan" not in to_svg(network, "")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_pickle_is_not_opened(tmp_path, pack):
    path = tmp_path / "neat-checkpoint-9"
    path.write_bytes(pack(pickle.dumps({"generation": 9})))
    with pytest.raises(FileError, match="export_network_json"):
        open_brain(path)


def test_it_says_why_an_export_cannot_play():
    with pytest.raises(FileError, match="what its inputs mean"):
        load_save(FIXTURES / "deep.json")


def test_opening_and_viewing_import_no_numba(tmp_path):
    write_json(tmp_path / "run.json", neat_save(checkpoint=True))
    code = (
        "import sys, pathlib, snaketui.screens.viewer.screen, snaketui.widgets.live_brain\n"
        "from players.roster.lookup import find_file\n"
        "from players.roster.opening import open_brain\n"
        "for name in sys.argv[1:]: open_brain(find_file(name))\n"
        "sys.exit('numba' in sys.modules)"
    )
    files = [tmp_path / "run.json", FIXTURES / "deep.json", "dqn", "qtable"]
    subprocess.run([sys.executable, "-c", code, *files], check=True, cwd=FIXTURES.parents[3])
