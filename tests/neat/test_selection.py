import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neat.markings import Markings
from neat.mutation import Mutator
from neat.selection import allocate, breed, finite_fitness, rank, survivors
from neat.settings import Settings
from neat.speciation import Species


def lived(id, bests):
    """A species of one, ranked after a generation for each of these fitnesses."""
    species = Species(id, 0, 0, ("genome",))
    for generation, best in enumerate(bests, 1):
        ranked = rank(species, [best], generation)
        species = ranked.species
    return ranked


def surviving(histories, **changes):
    ranked = [lived(id, bests) for id, bests in enumerate(histories)]
    kept = survivors(ranked, len(histories[0]), Settings(**changes))
    return sorted(entry.species.id for entry in kept)


def test_fitness_is_divided_by_species_size_once():
    small, large, worst = allocate([[5] * 2, [5] * 50, [0]], 102)
    assert small == large == 50
    assert worst == 2


def test_negative_fitness_keeps_its_order():
    assert allocate([[-9], [-6], [-3]], 36) == allocate([[0], [3], [6]], 36) == [2, 12, 22]


def test_equal_fitness_shares_equally():
    assert allocate([[7, 7], [7], [7]], 30) == [10, 10, 10]


def test_nan_is_worst_and_infinity_best():
    nan, low, high, infinite = finite_fitness([math.nan, -5, 5, math.inf])
    assert -6 < nan < low < high < infinite < 6


@settings(max_examples=200)
@given(
    st.lists(st.lists(st.floats(), min_size=1, max_size=4), min_size=1, max_size=12),
    st.integers(24, 1000),
)
def test_rounding_never_changes_the_population_size(fitness, population):
    counts = allocate([finite_fitness(values).tolist() for values in fitness], population)
    assert sum(counts) == population
    assert min(counts) >= 2


def test_stale_species_end_but_for_the_best_two():
    flat = [[best] * 30 for best in (3, 9, 8, 7)]
    rising = [generation / 100 for generation in range(30)]
    assert surviving([*flat, rising]) == [1, 2, 4]


def test_never_is_every_species_culled():
    assert surviving([[1] * 30, [2] * 30], protected_species=0) == [1]


@pytest.mark.parametrize("lucky_generation", [0, 1, 2, 7])
def test_one_lucky_game_does_not_make_a_good_species_look_stale(lucky_generation):
    improving = list(range(40))
    improving[lucky_generation] = 1000
    assert surviving([improving, [99] * 40, [98] * 40]) == [0, 1, 2]


@pytest.mark.parametrize(("count", "elites"), [(2, 1), (3, 2), (10, 2)])
def test_elites_leave_room_for_a_child(count, elites):
    mutator = Mutator(Settings(), 5, 2, Markings(2), np.random.default_rng(0))
    members = [mutator.minimal() for _ in range(10)]
    offspring = breed(members, count, mutator)
    assert len(offspring) == count
    assert [genome for genome in offspring if genome in members] == members[:elites]


def test_only_the_best_fifth_breeds():
    still = Settings(weight_rate=0.0, growth=False)
    mutator = Mutator(still, 5, 2, Markings(2), np.random.default_rng(0))
    members = [mutator.minimal() for _ in range(10)]
    inherited = {edge for child in breed(members, 50, mutator) for edge in child.edges}
    assert inherited == {*members[0].edges, *members[1].edges}
