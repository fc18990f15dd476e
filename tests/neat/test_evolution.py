import math
import re
import subprocess
import sys
from operator import attrgetter

import msgspec
import numpy as np
import pytest

from neat import markings
from neat.evolution import Evolution
from neat.network import Network
from neat.settings import Settings
from neat.snapshot import Snapshot

SMALL = {"population": 30, "add_node": 0.3, "add_connection": 0.3}


def xor(genome):
    outputs = Network(genome).run([[0, 0], [0, 1], [1, 0], [1, 1]])
    return 4 - ((outputs[:, 0] - [0, 1, 1, 0]) ** 2).sum()


def evolved(generations, seed=1, fitness=xor, options=None, **changes):
    run = Evolution(2, 1, Settings(**SMALL | changes), seed)
    run.run(fitness, generations, **options or {})
    return run


def test_the_manuals_examples_run(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/neat.md").read_text("utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(example, names)
    assert xor(names["best"].genome) >= 3.9
    assert names["resumed"].ask() == names["evolution"].ask()


def test_the_seed_decides_the_run_and_the_workers_do_not():
    alone = evolved(8).snapshot()
    assert evolved(8, options={"workers": 3}).snapshot() == alone
    assert evolved(8, seed=2).ask() != evolved(8).ask()


def test_processes_give_the_same_run_from_a_script_with_no_main_guard(tmp_path):
    script = f"""
import multiprocessing
from neat.evolution import Evolution
from neat.settings import Settings

multiprocessing.set_start_method("spawn")  # as on macOS and Windows
print("ran")
run = Evolution(2, 1, Settings(**{SMALL}), seed=1)
run.run(lambda genome: genome.enabled_count, 4, workers=2, processes=True)
print(run.ask())
"""
    (path := tmp_path / "script.py").write_text(script)
    printed = subprocess.check_output([sys.executable, path], text=True)
    assert printed == f"ran\n{evolved(4, fitness=attrgetter('enabled_count')).ask()}\n"


def test_numpys_numbers_give_a_run_that_can_be_saved():
    settings = Settings(**{name: np.array(value)[()] for name, value in SMALL.items()})
    run = Evolution(np.int64(2), np.int32(1), settings, np.uint8(1))
    assert msgspec.json.encode(run.snapshot()) == msgspec.json.encode(
        Evolution(2, 1, Settings(**SMALL), 1).snapshot()
    )


@pytest.mark.parametrize("recurrent", [False, True])
def test_a_resumed_run_repeats_no_generation_and_reuses_no_id(recurrent):
    run, reports = Evolution(2, 1, Settings(**SMALL, recurrent=recurrent), seed=1), []
    for stop in 1, 2, 9, 15:
        run = Evolution.resume(
            msgspec.json.decode(msgspec.json.encode(run.snapshot()), type=Snapshot)
        )
        run.run(xor, stop, report=reports.append)
    assert [report.generation for report in reports] == list(range(1, 16))
    assert run.snapshot() == evolved(15, recurrent=recurrent).snapshot()


def test_an_endless_run_stays_small_and_still_resumes_and_reuses_no_id(monkeypatch):
    monkeypatch.setattr(markings, "REMEMBERED", 20)
    unbroken, broken, pairs = evolved(1), evolved(1), {}
    for _ in range(60):
        saved = msgspec.json.encode(broken.snapshot())
        broken = Evolution.resume(msgspec.json.decode(saved, type=Snapshot))
        for run in unbroken, broken:
            run.most_genes = 25
            run.tell([len(genome.edges) for genome in run.ask()])
        for edge in (edge for genome in broken.ask() for edge in genome.edges):
            pair = edge.source, edge.target
            assert pairs.setdefault(edge.id, pair) == pair
    snapshot = broken.snapshot()
    assert snapshot == unbroken.snapshot()
    assert len(snapshot.edges) < 40 < snapshot.forgotten[0] and snapshot.forgotten[1]
    assert max(len(genome.nodes) + len(genome.edges) for genome in broken.ask()) == 25


@pytest.mark.parametrize("population", [2, 3, 7, 31])
@pytest.mark.parametrize("values", [[0], [-1, -2], [math.nan], [math.nan, math.inf, 1e308, -1e308]])
def test_the_population_keeps_its_size_under_any_fitness(population, values):
    settings = Settings(**SMALL | {"population": population}, stale_after=1, protected_species=0)
    run, rng = Evolution(2, 1, settings), np.random.default_rng(0)
    for _ in range(12):
        run.tell(rng.choice(values, population))
        assert len(run.ask()) == population
    assert Evolution.resume(run.snapshot()).generation == 12


def test_elitism_never_loses_the_best():
    reports = []
    evolved(30, options={"report": reports.append}, stale_after=2)
    bests = [report.best.fitness for report in reports]
    assert bests == sorted(bests)
    assert bests[-1] > bests[0]


def test_speciation_and_growth_can_each_be_switched_off():
    together, fixed = evolved(10, speciation=False), evolved(10, growth=False)
    assert len(together.species) == 1
    assert any(genome.hidden_count for genome in together.ask())
    assert {(genome.hidden_count, genome.enabled_count) for genome in fixed.ask()} == {(0, 2)}


def test_the_wrong_number_of_fitnesses_changes_nothing():
    run = evolved(1)
    before = run.snapshot()
    with pytest.raises(ValueError, match="expected 30 numbers"):
        run.tell([1.0])
    assert run.snapshot() == before


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda data: data.update(edges=data["edges"][:2]), "not the edge"),
        (lambda data: data.update(edges=data["edges"] * 2), "two innovation ids"),
        (lambda data: data.update(splits=[]), "never gave out"),
        (lambda data: data.update(next_species=0), "species id"),
        (lambda data: data.update(threshold=math.nan), "threshold"),
        (lambda data: data["species"][0].update(record=math.inf), "finite"),
        (lambda data: data["settings"].update(population=31), "30 genomes"),
        (lambda data: data["species"][0]["members"][0].update(inputs=[-2, -1]), "not the run's"),
    ],
)
def test_a_damaged_snapshot_is_refused(damage, reason):
    data = msgspec.to_builtins(evolved(6).snapshot())
    damage(data)
    with pytest.raises(msgspec.ValidationError, match=reason):
        msgspec.convert(data, Snapshot)
