"""The fixtures come from the real libraries, by fixtures/make.py."""

import io
import json
import pickle
import sys
import zipfile
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from players.learned.storage import read_any
from players.networks.outside import archive, pickles
from players.networks.outside.reading import read_model
from players.networks.probing import probe
from players.system.files import FileError
from tests.brains import MODELS

EXPECTED = json.loads((MODELS / "expected.json").read_text())
ROWS = EXPECTED["inputs"]


def read(data):
    return read_model(MODELS / "any", data)


def members_of(name):
    with zipfile.ZipFile(MODELS / name) as packed:
        return {each: packed.read(each) for each in packed.namelist()}


def zipped(members, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as packed:
        for name, data in members.items():
            packed.writestr(name, data)
    return stream.getvalue()


def npz(*unnamed, **named):
    np.savez_compressed(stream := io.BytesIO(), *unnamed, **named)
    return stream.getvalue()


def state_dict(**tensors):
    """A file with one storage of 100 floats. Each tensor is its offset, shape and strides."""

    def written(value):
        return pickle.dumps(value, 2)[2:-1]

    storage = b"(" + written("storage") + b"ctorch\nFloatStorage\n"
    storage += written("0") + written("cpu") + written(100) + b"tQ"
    program = b"\x80\x02}"
    for name, view in tensors.items():
        program += written(f"{name}.weight") + b"ctorch._utils\n_rebuild_tensor_v2\n("
        program += storage + b"".join(map(written, view)) + b"tRs"
    return zipped({"m/data.pkl": program + b".", "m/data/0": np.arange(100, dtype="<f4").tobytes()})


@pytest.mark.parametrize("name", sorted(EXPECTED["outputs"].keys() - {"tanh-compass.pth"}))
def test_it_computes_what_its_own_library_did(name):
    outputs = probe(read_any(MODELS / name).graph(), ROWS)
    np.testing.assert_allclose(outputs, EXPECTED["outputs"][name], atol=1e-5)
    assert "torch" not in sys.modules


def test_only_the_tutorials_names_and_shapes_are_taken_for_it():
    found = [name for name in EXPECTED["outputs"] if read_any(MODELS / name).is_tutorial]
    assert found == ["model.pth", "untrained.pth"]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("whole-model.pth", r"torch.nn.modules.container.Sequential.*model.state_dict\(\)"),
        ("namespace.pth", r"argparse.Namespace.*model.state_dict\(\)"),
        ("convolution.pth", "'conv1.weight' is a convolution.*player file"),
        ("batch-norm.pth", "'1.weight' is a normalisation"),
        ("layer-norm.pth", "'1.weight' is a normalisation"),
        ("lstm.pth", "'weight_ih_l0' is a recurrent layer"),
        ("two-heads.pth", "not one stack.*'3.weight' is 1x4"),
        ("elu.zip", "activation is ELU"),
        ("continuous.zip", "not a Discrete choice"),
    ],
)
def test_what_is_no_stack_of_linear_layers_is_refused_by_name(name, said):
    with pytest.raises(FileError, match=said):
        read_any(MODELS / name)


def test_a_value_head_that_is_named_as_one_is_left_out():
    shapes = {"body": (4, 11), "critic": (1, 4), "actor": (3, 4)}
    network = read(
        state_dict(**{name: (0, shape, (shape[1], 1)) for name, shape in shapes.items()})
    )
    assert (network.architecture[:3], network.left_out) == ((11, (4,), 3), ["critic.weight"])


SIZES = (11, 5, 5, 3)
RANDOM = np.random.default_rng(0)
W = [RANDOM.normal(size=pair) for pair in pairwise(SIZES)]
B = [RANDOM.normal(size=size) for size in SIZES[1:]]


@pytest.mark.parametrize(
    "data",
    [
        npz(W[0], B[0], W[1], B[1], W[2], B[2]),
        npz(*W, *B),
        npz(W1=W[0].T, W2=W[1].T, W3=W[2].T, b3=B[2][:, None], b2=B[1][:, None], b1=B[0][:, None]),
        npz(w10=W[2], w9=W[1], w1=W[0].astype(">f8"), b1=B[0][None], b9=B[1], b10=B[2], games=7),
        npz(
            **{f"fc{at}.weight": weights.T.copy() for at, weights in enumerate(W)},
            **{f"fc{at}.bias": biases for at, biases in enumerate(B)},
            note="best so far",
        ),
    ],
    ids=["in turn", "weights first", "columns", "shuffled", "from PyTorch"],
)
def test_an_npz_is_read_however_it_is_laid_out(data):
    hidden = np.maximum(np.maximum(ROWS @ W[0] + B[0], 0) @ W[1] + B[1], 0)
    np.testing.assert_allclose(probe(read(data).graph(), ROWS), hidden @ W[2] + B[2], atol=1e-5)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (npz(np.array([{}], object)), "pickled objects"),
        (npz(W[0], B[0] * np.nan), "NaN"),
        (npz(W[0], B[1][:2]), "not one stack"),
        (npz(*[W[1]] * 17), "1 to 16 layers"),
        (zipped({"notes.txt": b"hello"}), "not from PyTorch"),
        (zipped(members_of("model.pth"), zipfile.ZIP_BZIP2), "another method"),
        (state_dict(a=(90, (3, 11), (11, 1))), "reaches beyond"),
        (state_dict(a=(50, (3, 11), (-11, 1))), "impossible size"),
        (state_dict(a=(0, (3, 10**8), (0, 0))), "1 to 16,384"),
        (state_dict(a=(0, (16_000, 16_000), (0, 0))), "limit of 2,000,000"),
        (state_dict(a=(0, (1, 16_000), (0, 0)), b=(0, (9000, 1), (0, 0))), "as wide as its widest"),
        (state_dict(), "no layers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(data, said):
    with pytest.raises(FileError, match=said):
        read(data)


def test_an_archive_that_unpacks_past_the_limit_is_not_unpacked(monkeypatch):
    monkeypatch.setattr(archive, "MAX_BYTES", 2**20)
    bomb = zipped({"m/data.pkl": bytes(2**21)}, zipfile.ZIP_DEFLATED)
    with pytest.raises(FileError, match="unpacks to more than the limit of 1 MB"):
        read(bomb)
    with pytest.raises(FileError, match="damaged"):  # it claims to be small
        read(bomb.replace((2**21).to_bytes(4, "little"), (9).to_bytes(4, "little")))


def test_a_pickle_that_goes_on_and_on_is_cut_off(monkeypatch):
    monkeypatch.setattr(pickles, "MAX_PICKLE_STEPS", 50)
    with pytest.raises(FileError, match="limit of 50 steps"):
        read((MODELS / "model.pth").read_bytes())


def test_a_checkpoint_that_holds_itself_is_searched_once():
    checkpoint = {}
    checkpoint["again"] = [checkpoint]
    with pytest.raises(FileError, match="no layers"):
        read(zipped({"m/data.pkl": pickle.dumps(checkpoint, 2)}))


@pytest.mark.parametrize("protocol", range(6))
def test_nothing_in_a_file_runs(tmp_path, protocol):
    class Marker:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    program = pickle.dumps(Marker(), protocol)
    inner = zipped({"m/data.pkl": program})
    heading = (MODELS / "legacy.pth").read_bytes()[:15]
    for data in (inner, heading + program, zipped(members_of("ppo.zip") | {"policy.pth": inner})):
        with pytest.raises(FileError, match=r"more than tensors \(_?io.open\)"):
            read(data)
    assert not (tmp_path / "ran").exists()


@st.composite
def damaged(draw, data):
    data = bytearray(data)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        copied = draw(st.integers(0, len(data)))
        put = draw(st.binary(max_size=3) | st.just(data[copied : copied + 6]))
        data[start : start + draw(st.sampled_from([len(put), len(put), 0, 9, 10**6]))] = put
    return bytes(data)


@st.composite
def damaged_inside(draw, members):
    """An archive whose checksums hold, so that the damage reaches the code that reads it."""
    name = draw(st.sampled_from([n for n in members if n.endswith(("pkl", "data", "/0", "npy"))]))
    return zipped(members | {name: draw(damaged(members[name]))})


with zipfile.ZipFile(io.BytesIO(npz(*W, *B))) as _arrays:
    ARRAYS = {name: _arrays.read(name) for name in _arrays.namelist()}
WHOLE = [npz(*W), *((MODELS / name).read_bytes() for name in ("views-legacy.pth", "half.pth"))]
INSIDES = [ARRAYS, *map(members_of, ("views.pth", "checkpoint.pt", "protocol4.pth", "dqn.zip"))]


@settings(max_examples=400)
@given(st.one_of(*map(damaged, WHOLE), *map(damaged_inside, INSIDES)))
def test_any_damage_is_refused_or_leaves_a_network_that_works(data):
    try:
        network = read(data).graph()
    except FileError:
        return
    assert np.isfinite(probe(network, [[0.5] * len(network.inputs)])).all()
