import json
import re
import shlex
import shutil
from itertools import pairwise

import msgspec
import numpy as np
import pytest
from hypothesis import given

from neat.evolution import Evolution
from neat.network import Network
from neat.settings import Settings
from players import api
from players.game.grid import turned
from players.game.rules import reverses
from players.learned.kinds import player_of
from players.learned.storage import load_save
from players.learned.study import compare_play, study_play
from players.networks.probing import probe
from players.senses.sets import SENSE_SETS
from players.system.files import FileError, write_json
from snaketui import launch
from tests.brains import FIXTURES, MODELS
from tests.reasons import check_named
from tests.snaketui.driving import on, paused_at, running, text_of, until
from tests.support import damaged_copies, sensed, wandered

EXPECTED = json.loads((MODELS / "expected.json").read_text())
SAMPLE = MODELS.parents[3] / "formats" / "2" / "imported.json"


@pytest.fixture
def run(command, tmp_path):
    (tmp_path / "rows.json").write_text(json.dumps({"inputs": EXPECTED["inputs"]}))
    shutil.copy(MODELS / "model.pth", tmp_path)
    return command


def imported(run, file, *options):
    return run("import", file, "--senses", "tutorial", "--out", "it.json", *options)


def probed(run, save="it.json"):
    return json.loads(run("inspect", save, "--probe", "rows.json", "--json")[1])


async def test_the_walkthrough(run, pytestconfig, monkeypatch):
    openings, printed = [], []
    monkeypatch.setattr(launch, "launch", openings.append)
    manual = (pytestconfig.rootpath / "docs/importing.md").read_text("utf-8")
    for line in "".join(re.findall(r"```sh\n(.*?)```", manual, re.DOTALL)).splitlines():
        status, out, _ = run(*shlex.split(line)[1:])
        assert status == 0
        printed.append(out)
    assert "on classic 32x24" in printed[1]
    assert "assumed to be the PyTorch tutorial's model" in printed[1]
    assert "badly" not in printed[1]
    assert float(re.search(r"mine +([\d.]+)", printed[-1])[1]) > 15
    watch, browse = openings
    async with running(watch, (150, 45)) as pilot:
        for word in ("danger", "32x24", "Assumed to be"):
            await until(pilot, word)
    async with running(browse, (150, 45)) as pilot:
        await until(pilot, "11 → 32 → 3")
        assert "ahead.danger" in text_of(pilot)


def test_a_tutorial_model_that_plays_badly_points_to_import(run):
    assert "`snaketui import`" in run("bench", MODELS / "untrained.pth", "--games", 3)[1]
    assert "`snaketui import`" in run("inspect", MODELS / "untrained.pth")[1]


def test_the_tutorials_model_in_python(run, tmp_path):
    save = api.load("model.pth")
    api.write("copy.json", save)
    scores = [api.bench(each, 20).mean_score for each in ("model.pth", save, "copy.json")]
    assert scores[0] == scores[1] == scores[2] > 20


async def test_the_saves_screen_lists_models_and_renames_them(home):
    (home / "saves").mkdir(parents=True)
    for name in ("ppo.zip", "model.pth"):
        shutil.copy(MODELS / name, home / "saves")
    async with running(lambda app: app.action_show("saves"), (120, 30)) as pilot:
        await pilot.press("slash", *"model", "enter")
        await until(pilot, "Assumed to be the PyTorch tutorial's model")
        await pilot.press("n", "end", "ctrl+u", *"best", "enter")
        await until(pilot, (home / "saves" / "best.pth").exists)
        await pilot.press("slash", *"ppo.zip", "enter", "enter")
        await until(pilot, "11 → 6 → 5 → 3")


@pytest.mark.parametrize(
    ("name", "options", "places"),
    [
        ("ppo.zip", (), [0, 1, 2]),
        ("checkpoint.pt", ("--outputs", "Straight, right, left"), [2, 0, 1]),
        ("one-layer.pth", ("--outputs", "right,left,ahead"), [1, 2, 0]),
        ("tanh-compass.pth", ("--outputs=left,right,up,down", "--activation=tanh"), [2, 1, 3, 0]),
    ],
)
def test_a_save_probes_and_plays_as_its_source_would(run, name, options, places):
    assert imported(run, MODELS / name, *options)[0] == 0
    expected = np.array(EXPECTED["outputs"][name])[:, places]
    np.testing.assert_allclose(probed(run)["outputs"], expected, atol=1e-5)

    save = api.load("it.json")
    player, brain, named = player_of(save), save.brain(), 0
    for seed in range(20):
        game = wandered(save.setup, seed, 40)
        direction, explanation = player.explain(game, player.new_memory(), seed)
        (outputs,) = probe(brain, [sensed(game, "tutorial").values[:11].tolist()])
        np.testing.assert_allclose(explanation.thought.outputs, outputs, atol=1e-5)
        best = np.argmax(outputs)
        wanted = best if len(places) == 4 else turned(game.heading, best)
        assert direction == (game.heading if reverses(game, wanted) else wanted)
        named += check_named(lambda rows: probe(brain, rows.tolist()), explanation.thought)
    assert named


@pytest.mark.parametrize("hidden", [(), (5,)])
def test_a_network_can_have_the_sight_senses(run, tmp_path, hidden):
    senses, random = SENSE_SETS["sight"], np.random.default_rng(0)
    sizes = pairwise((len(senses.inputs), *hidden, 3))
    np.savez(tmp_path / "wide.npz", *(random.normal(size=pair) for pair in sizes))
    assert imported(run, "wide.npz", "--senses", "sight")[0] == 0
    save = api.load("it.json")
    game = wandered(save.setup, 1, 40)
    expected = probe(save.brain(), [senses.values_of(sensed(game, "sight")).tolist()])
    np.testing.assert_allclose([player_of(save).advise(game, 1).thought.outputs], expected, 1e-4)


def test_a_model_with_its_inputs_in_another_order_plays_through_a_senses_file(run, tmp_path):
    save = api.load("model.pth")
    first, last = save.architecture.layers(save.weights())
    np.savez("reversed.npz", first.weights[::-1], first.biases[0], last.weights, last.biases[0])
    (tmp_path / "mine.py").write_text(
        "from players import api\n"
        "def senses(view):\n"
        "    return {f'x{at}': x for at, x in enumerate(api.senses(view, 'tutorial')[::-1])}\n"
    )
    own, board = ("--senses", "mine.py"), ("--size", "8x8")
    assert imported(run, "reversed.npz", *own, *board)[0] == 0
    assert "never runs code" in run("bench", "it.json")[2]
    (result,) = json.loads(run("bench", "it.json", *own, "--games", 3, "--json")[1])
    assert result["mean_score"] == api.bench(save, 3, size="8x8").mean_score > 5
    assert run("export", "it.json", *own, "--to", "gif", "--out", "it.gif")[0] == 0


def test_equal_outputs_go_to_the_first_in_the_networks_own_order(run, tmp_path):
    np.savez(tmp_path / "blank.npz", np.zeros((11, 4)))
    for way in ("down", "left"):
        others = ",".join({"up", "right", "down", "left"} - {way})
        imported(run, "blank.npz", "--outputs", f"{way},{others}", "--force")
        assert set(api.play("it.json").moves) == {way[0].upper()}


async def test_four_outputs_are_named_on_screen_and_can_be_switched_off(run, tmp_path):
    imported(run, MODELS / "tanh-compass.pth", "--outputs", "up,right,down,left")
    async with running(on("it.json"), (150, 45)) as pilot:
        await paused_at(pilot, 1)
        await until(pilot, "Each move's output")
        assert all(f"{way} " in text_of(pilot) for way in ("up", "right", "down", "left"))
    save = load_save(tmp_path / "it.json")
    study = study_play(save)
    assert compare_play(save, study, [max(study.effects, key=study.effects.get)]).moves_changed > 0


def test_a_genome_and_a_snapshot_of_our_library(run, tmp_path):
    evolution = Evolution(11, 3, Settings(population=10), seed=1)
    best = evolution.tell([len(genome.edges) for genome in evolution.ask()]).best
    expected = Network(best.genome).run(EXPECTED["inputs"])
    for each in (best.genome, best, evolution.snapshot()):
        (tmp_path / "evolved.json").write_bytes(msgspec.json.encode(each))
        assert imported(run, "evolved.json", "--force")[0] == 0
        np.testing.assert_allclose(probed(run)["outputs"], expected)


def test_a_recurrent_network_from_neat_python(run):
    assert imported(run, FIXTURES / "snake.json", "--outputs", "right,ahead,left")[0] == 0
    steps = FIXTURES / "snake.probe.json"
    outputs = json.loads(run("inspect", "it.json", "--probe", steps, "--json")[1])["outputs"]
    np.testing.assert_allclose(np.fliplr(outputs), json.loads(steps.read_text())["outputs"])
    assert api.bench("it.json", 9, workers=1) == api.bench("it.json", 9, workers=3)


def test_our_own_neat_python_export_plays_as_it_is(run, tmp_path):
    save = api.load(SAMPLE.parents[1] / "1" / "neat-champion.json")
    save.width, save.settings = 7, msgspec.structs.replace(save.settings, off=("nearer",))
    api.write("run.json", save)
    run("export", "run.json", "--to", "neat-python", "--out", "out.json")
    assert api.bench("out.json", 20) == api.bench(save, 20)
    assert (api.load("out.json").setup, len(api.load("out.json").settings.off)) == (save.setup, 3)
    assert json.loads(run("inspect", "out.json", "--json")[1])["input_names"] == save.brain().inputs


def test_a_network_with_unknown_inputs_is_shown_but_points_to_import(run):
    status, _, errors = run("bench", MODELS / "legacy.pth")
    assert (status, "snaketui import" in errors, "tutorial" in errors) == (1, True, True)
    assert "ReLU between the layers" in run("inspect", MODELS / "legacy.pth")[1]
    assert "assumed" not in run("inspect", MODELS / "ppo.zip")[1]


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("ppo.zip", ("--senses", "open"), "takes 11 inputs, and the open senses give 18"),
        ("ppo.zip", ("--senses", "sonar"), "no senses called 'sonar'"),
        ("ppo.zip", ("--activation", "relu"), "its activation is tanh"),
        ("ppo.zip", ("--outputs", "left,left,right"), "each once"),
        ("ppo.zip", ("--outputs", "up,right,down,left"), "has 3 outputs"),
        ("tanh-compass.pth", (), "--outputs up,right,down,left"),
        ("whole-model.pth", (), "state_dict()"),
        (SAMPLE, (), "needs no importing"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(run, tmp_path, name, options, said):
    status, _, errors = imported(run, MODELS / name, *options)
    assert (status, (tmp_path / "it.json").exists()) == (1, False)
    assert said in errors


def test_import_replaces_a_save_only_by_force_and_never_its_source(run, tmp_path):
    (tmp_path / "it.json").write_text("mine")
    assert imported(run, "model.pth")[0] == 1
    assert imported(run, "model.pth", "--out", "model.pth", "--force")[0] == 1
    assert (tmp_path / "it.json").read_text() == "mine"
    assert (tmp_path / "model.pth").read_bytes() == (MODELS / "model.pth").read_bytes()
    assert "--outputs ahead,right,left" in imported(run, "model.pth", "--force")[2]


def test_an_imported_save_cannot_be_resumed(run):
    status, _, errors = run("train", "dqn", "--resume", SAMPLE)
    assert (status, "no checkpoint" in errors) == (1, True)


@given(damaged_copies(json.loads(SAMPLE.read_text())))
def test_a_damaged_save_is_refused_or_plays(tmp_path, document):
    write_json(tmp_path / "damaged.json", document)
    try:
        save = load_save(tmp_path / "damaged.json")
    except FileError:
        return
    assert api.bench(save, 1, size="8x8", workers=1).games == 1
