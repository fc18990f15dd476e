import pytest

from players.experiments.design import make_design, read_variations, training_seeds
from players.game.setup import Setup
from players.learned.kinds import KINDS, save_type
from players.learned.planning import make_plan
from players.system.errors import InputError
from players.system.values import as_typed


def design(kind, *vary, choices=None, games=10, **options):
    return make_design(kind, read_variations(vary), choices or {}, games=games, **options)


def labels(made):
    return [variant.label for variant in made.variants]


@pytest.mark.parametrize("kind", KINDS)
def test_every_setting_can_be_varied_and_reaches_the_run_unchanged(kind):
    plan = make_plan(kind, {"seed": 4})
    for key in save_type(kind).setting_fields():
        value = as_typed(getattr(plan.settings, key))
        assert design(kind, f"{key}={value},{value}").plan(1, seed=4) == plan


def test_inputs_are_switched_off_singly_or_together():
    made = design("neat", "off=none, hunger ,blocked+left.room")
    offs = [made.plan(variant, 0).settings.off for variant in range(3)]
    assert offs == [(), ("hunger",), ("blocked", "left.room")]


def test_each_recipe_brings_its_own_settings_but_not_its_own_budget(monkeypatch):
    recipes = save_type("dqn").recipes
    monkeypatch.setitem(recipes, "baseline", recipes["baseline"]._replace(budget=10**9))
    made = design("dqn", "recipe=default,baseline", choices={"batch": 7})
    assert made.budget == 10**9
    assert made.plan(1, 0) == make_plan("dqn", {"recipe": "baseline", "batch": 7})


def test_several_keys_make_every_combination_or_one_change_at_a_time():
    vary = "gamma=0.9,.5", "keep-best=yes,no"
    assert labels(design("qtable", *vary)) == [
        "base",
        "keep_best=false",
        "gamma=0.5",
        "gamma=0.5 keep_best=false",
    ]
    alone = design("qtable", "gamma=0.7,0.5", vary[1], one_at_a_time=True)
    assert labels(alone) == ["base", "gamma=0.5", "keep_best=false"]
    assert alone.plan(2, 0).settings.gamma == 0.7


def test_variants_that_train_on_different_boards_are_scored_on_one():
    assert design("neat", "size=6x6,8x8").board == Setup("classic", 6, 6)
    larger = design("neat", "size=6x6,8x8", choices={"size": "12x12"})
    assert (larger.board.size, larger.plan(1, 0).setup.size) == ("12x12", "8x8")


def test_the_name_changes_with_whatever_changes_a_result():
    same = design("qtable", "gamma=0.9,0.5")
    others = [
        design("qtable", "gamma=0.9,0.6"),
        design("qtable", "gamma=0.9,0.5", budget=7),
        design("qtable", "gamma=0.9,0.5", minutes=1),
        design("qtable", "gamma=0.9,0.5", games=11),
        design("qtable", "gamma=0.9,0.5", choices={"crash_cost": 3}),
    ]
    assert len({made.name for made in [same, *others]}) == 6
    assert design("qtable", "gamma=.90,.5", choices={"seed": 8}).name == same.name


@pytest.mark.parametrize(
    ("vary", "complaint"),
    [
        (["gamma"], "two or more values"),
        (["gamma=0.9"], "two or more values"),
        (["gamma=0.9,"], "two or more values"),
        (["=1,2"], "needs a key"),
        (["gamma=0.9,0.8,7"], "gamma=7.*from 0 to"),
        (["gama=0.9,0.8"], "Did you mean gamma"),
        (["off=none,hunger"], "no input 'hunger'"),
        (["senses=basic,lanes"], "no senses called 'lanes'"),
        (["seed=1,2"], "--seeds"),
        (["steps=1,2"], "same budget"),
        (["gamma=0.1,0.2", "gamma=0.3,0.4"], "varied twice"),
        (["epsilon=1,0.1", "epsilon_floor=0,0.5"], "epsilon=0.1 epsilon_floor=0.5"),
        ([f"{key}={','.join('1' * 50)}" for key in "abcdef"], "limit is 100"),
    ],
)
def test_a_bad_variant_is_refused_by_name(vary, complaint):
    with pytest.raises(InputError, match=complaint):
        design("qtable", *vary)


@pytest.mark.parametrize("limits", [{"budget": 0}, {"minutes": float("nan")}, {"games": 0}])
def test_an_impossible_budget_is_refused(limits):
    with pytest.raises(InputError):
        design("qtable", **limits)


@pytest.mark.parametrize(("first", "count"), [(0, 0), (0, 5001), (10**18, 2)])
def test_impossible_seeds_are_refused(first, count):
    with pytest.raises(InputError, match="seed"):
        training_seeds(design("qtable", "gamma=0.9,0.5"), first, count)
