import numpy as np
import pytest

from players.experiments.paired import differences

UNCLEAR = "no clear difference"


def bell(chance, shape):
    return chance.normal(50, 8, shape)


def mostly_perfect(chance, shape):
    """As when most runs win every game and a few never learn."""
    return np.where(chance.random(shape) < 0.7, 99.0, chance.uniform(20, 99, shape))


def share_of_claims(draw, variants, seeds, experiments=1500):
    chance = np.random.default_rng(0)
    scores = draw(chance, (experiments, variants, seeds))
    return np.mean([any(gap.verdict != UNCLEAR for gap in differences(each)) for each in scores])


@pytest.mark.parametrize(("variants", "seeds"), [(2, 2), (2, 10), (3, 5), (6, 10)])
def test_equal_variants_are_told_apart_about_one_time_in_twenty(variants, seeds):
    assert 0.03 < share_of_claims(bell, variants, seeds) < 0.065


@pytest.mark.parametrize(("variants", "seeds"), [(2, 3), (2, 10), (5, 10)])
def test_scores_piled_at_the_top_raise_no_more_false_alarms(variants, seeds):
    assert share_of_claims(mostly_perfect, variants, seeds) < 0.06


def test_pairing_finds_a_small_gain_under_large_luck_of_the_seed():
    def draw(chance, shape):
        luck = chance.normal(50, 20, (shape[0], 1, shape[2]))
        return luck + chance.normal(0, 1, shape) + np.array([[0], [2]])

    assert share_of_claims(draw, 2, 10, experiments=300) > 0.9


def test_the_interval_is_that_of_the_paired_t_test():
    # Student's sleep data, whose interval is 0.7001 to 2.4599.
    first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
    second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]
    [gap] = differences([first, second])
    assert (gap.low, gap.mean, gap.high) == pytest.approx((0.7001, 1.58, 2.4599), abs=1e-3)
    assert gap.verdict == "better"
    assert differences([second, first])[0].verdict == "worse"


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        ([10], [90], UNCLEAR),
        ([99] * 10, [99] * 10, UNCLEAR),
        ([0.1, 0.2, 0.7], [1.1, 1.2, 1.7], UNCLEAR),  # the gaps differ by rounding alone
        ([3] * 5, [4] * 5, UNCLEAR),
        ([3] * 6, [4] * 6, "better"),
    ],
)
def test_gaps_without_spread_get_no_interval_and_count_as_coin_tosses(first, second, verdict):
    [gap] = differences([first, second])
    assert (gap.low, gap.high, gap.verdict) == (None, None, verdict)
