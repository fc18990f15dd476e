import json

import pytest

from players.learned.kinds import player_of, trainer_for
from players.learned.planning import make_plan
from players.learned.storage import SHIPPED, load_save
from players.system.files import FileError, write_json
from tests.support import play_games


@pytest.fixture(scope="module")
def save():
    choices = {"size": "6x6", "population": 30, "games": 2, "validation_games": 20}
    trainer = trainer_for(make_plan("neat", choices))
    trainer.advance(10, 60)
    trainer.close()
    return trainer.save(10)


def test_a_checkpoint_and_its_champion_survive_their_files(save, tmp_path):
    for each in save, save.champion_only():
        write_json(tmp_path / "run.json", each)
        assert load_save(tmp_path / "run.json") == each
    assert (tmp_path / "run.json").stat().st_size < 15_000


def test_the_brain_names_its_inputs_and_outputs_in_order(save):
    brain = save.brain()
    assert [node.name for node in brain.with_role("input")] == save.sense_set.names
    assert [node.name for node in brain.with_role("output")] == ["left", "ahead", "right"]
    assert [edge.innovation for edge in brain.edges] == [e.id for e in save.champion.genome.edges]


def test_past_champions_and_members_of_species_can_be_played(save):
    champions = save.past_champions()
    members = [member for family in save.families() for member in family.members]
    assert len(members) == len({member.key for member in members}) == 30
    assert {member.generation for member in members} == {10}
    assert save.only(champions[-1]) == save.champion_only()
    members.sort(key=lambda member: member.score)
    for worse, better in (champions[0], champions[-1]), (members[0], members[-1]):
        low, high = (play_games(player_of(save.only(s)), save.setup, 50) for s in (worse, better))
        assert low["score"].mean() < high["score"].mean()


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda data: data["champion"]["genome"]["inputs"].append(-99), "18 inputs"),
        (lambda data: data["earlier"][0]["genome"]["outputs"].pop(), "3 outputs"),
        (lambda data: data["champion"]["genome"]["edges"][0].update(source=10**9), "not exist"),
        (lambda data: data["settings"].update(shared=False), "do not fit"),
        (lambda data: data["settings"].update(population=31), "other settings"),
        (lambda data: data["settings"].update(sizes=["999x99"]), "999x99"),
        (lambda data: data.update(done=50), "not of the generation"),
        (lambda data: data["checkpoint"]["played"].pop("0"), "lacks"),
        (lambda data: data.update(changes=[{"at": 1, "setting": "games", "value": 1}]), "only"),
    ],
)
def test_a_damaged_save_is_refused_with_its_reason(save, tmp_path, damage, reason):
    path = tmp_path / "run.json"
    write_json(path, save)
    data = json.loads(path.read_text())
    damage(data)
    path.write_text(json.dumps(data))
    with pytest.raises(FileError, match=reason):
        load_save(path)


@pytest.mark.parametrize(
    ("name", "wins", "most_moves"), [("neat", 0.995, 1300), ("neat-open", 0.95, 4000)]
)
def test_shipped_champions_win(name, wins, most_moves):
    shipped = load_save(SHIPPED / f"{name}.json")
    games = play_games(player_of(shipped), shipped.setup, 300)
    assert (games["score"] == 99).mean() >= wins
    assert games["moves"].mean() <= most_moves


def test_the_rays_champion_keeps_its_climb_from_the_first_generation():
    shipped = load_save(SHIPPED / "neat-rays.json")
    first = shipped.past_champions()[0]
    assert first.generation == 1
    assert play_games(player_of(shipped.only(first)), shipped.setup, 20)["score"].mean() < 5
    assert play_games(player_of(shipped), shipped.setup, 100)["score"].mean() >= 70


@pytest.mark.parametrize("name", ["neat", "neat-open", "neat-rays"])
def test_shipped_champions_begin_as_their_recipes_do(name):
    shipped = load_save(SHIPPED / f"{name}.json")
    own = {"seed": shipped.seed, "scale_games": shipped.settings.scale_games}
    plan = make_plan("neat", {"recipe": shipped.recipe, **own})
    assert plan == shipped.plan
    trainer = trainer_for(plan)
    trainer.advance(shipped.history[1].at, 60)  # a long history is thinned
    for kept in shipped.history[:2]:
        made = trainer.history[kept.at - 1]
        assert (made.moves, made.endings, made.species) == (kept.moves, kept.endings, kept.species)
        assert made.values.items() >= kept.values.items()  # an older save has fewer
