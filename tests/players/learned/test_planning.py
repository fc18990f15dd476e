import pytest
from hypothesis import given
from hypothesis import strategies as st

from players.game.setup import Setup
from players.learned.kinds import KINDS, save_type, trainer_for
from players.learned.planning import (
    PlanError,
    choices_of,
    make_plan,
    read_assignments,
    resumed_plan,
)
from players.system.errors import InputError
from players.system.values import as_typed
from tests.support import json_values


def test_each_learner_has_its_own_rules():
    assert [make_plan(kind, {}).setup for kind in KINDS] == [Setup(), Setup.of("rabbit")] * 2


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
    assert "from 0.0 to 1.0" in problems["add_node"]


def test_a_resumed_run_may_repeat_its_settings_but_not_change_them():
    save = trainer_for(make_plan("qtable", {"seed": 4})).save(1)
    resumed_plan(save, {"seed": "4", "rules": "rabbit"})
    with pytest.raises(InputError, match="seed=4"):
        resumed_plan(save, {"seed": 5})


@pytest.mark.parametrize("kind", KINDS)
def test_a_resumed_runs_learning_rate_is_the_one_that_it_was_changed_to(kind):
    setting = save_type(kind).learning_rate
    trainer = trainer_for(make_plan(kind, {setting: 0.01}))
    trainer.change(setting, 0.02)
    trainer.change(setting, 0.03)
    resumed_plan(trainer.save(1), {setting: "0.03"})
    with pytest.raises(InputError, match=f"{setting}=0.03"):
        resumed_plan(trainer.save(1), {setting: "0.01"})


@pytest.mark.parametrize(
    ("key", "hint"), [("pop_size", "mean population"), ("generations", "--generations")]
)
def test_a_key_from_elsewhere_gets_the_right_hint(key, hint):
    with pytest.raises(PlanError, match=hint):
        make_plan("neat", {key: 50})


@pytest.mark.parametrize("kind", KINDS)
@given(st.data())
def test_any_settings_give_a_plan_or_a_clear_refusal(kind, data):
    keys = st.sampled_from(list(choices_of(make_plan(kind, {}))))
    choices = data.draw(st.dictionaries(keys, json_values, min_size=1, max_size=3))
    try:
        assert make_plan(kind, choices).kind == kind
    except PlanError as error:
        assert set(error.problems) <= {"", *choices}
