import pytest
from hypothesis import given
from hypothesis import strategies as st

from players.game.setup import Setup
from players.learned.kinds import KINDS, save_type
from players.learned.planning import (
    PlanError,
    check_unchanged,
    choices_of,
    make_plan,
    read_assignments,
    read_config,
)
from players.system.errors import InputError
from players.system.values import as_typed
from tests.support import json_values


def test_each_learner_has_its_own_rules():
    assert [make_plan(kind, {}).setup for kind in KINDS] == [Setup(), *[Setup.of("rabbit")] * 2]


def test_typed_text_becomes_values():
    typed = read_assignments(["population=1_000", "add-node= 1e-2", "off=hunger+room", "size=8X6"])
    plan = make_plan("neat", typed)
    settings = plan.settings
    assert (settings.population, settings.add_node, settings.off) == (
        1000,
        0.01,
        ("hunger", "room"),
    )
    assert plan.setup.size == "8x6"


@pytest.mark.parametrize("kind", KINDS)
def test_every_recipe_survives_being_typed_out(kind):
    for recipe in save_type(kind).recipes:
        plan = make_plan(kind, {"recipe": recipe})
        assert make_plan(kind, {k: as_typed(v) for k, v in choices_of(plan).items()}) == plan


def test_all_problems_are_reported_at_once():
    typed = {"populaton": "9", "add_node": "7", "weight_step": "nan", "size": "2x2", "off": "smell"}
    with pytest.raises(PlanError) as raised:
        make_plan("neat", typed)
    problems = raised.value.problems
    assert set(problems) == set(typed)
    assert "Did you mean population?" in problems["populaton"]
    assert "at most 1" in problems["add_node"]


def test_a_resumed_run_may_repeat_its_settings_but_not_change_them():
    plan = make_plan("qtable", {"seed": 4})
    check_unchanged(plan, {"seed": "4", "rules": "rabbit"})
    with pytest.raises(InputError, match="seed=4"):
        check_unchanged(plan, {"seed": 5})


@pytest.mark.parametrize("heading", ["", "[settings]\r\n", "[neat]\n"])
def test_a_config_file_as_people_write_it(tmp_path, heading):
    text = f'# mine\n{heading}population = 40\nweight_step = 1\nsenses = "open"\n'
    (tmp_path / "c.toml").write_bytes(text.encode("utf-8-sig"))
    plan = make_plan("neat", read_config(tmp_path / "c.toml", "neat"))
    assert (plan.settings.population, plan.settings.weight_step, plan.senses) == (40, 1, "open")


def test_bad_toml_is_refused_with_its_line(tmp_path):
    (tmp_path / "c.toml").write_text("seed = 1\nsenses = open\n")
    with pytest.raises(InputError, match=r"c\.toml.*line 2"):
        read_config(tmp_path / "c.toml", "neat")


@pytest.mark.parametrize("kind", KINDS)
@given(st.data())
def test_any_settings_give_a_plan_or_a_clear_refusal(kind, data):
    keys = st.sampled_from(list(choices_of(make_plan(kind, {}))))
    choices = data.draw(st.dictionaries(keys, json_values, min_size=1, max_size=3))
    try:
        assert make_plan(kind, choices).kind == kind
    except PlanError as error:
        assert set(error.problems) <= {"", *choices}
