import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs
from textual.app import App

from players.learned.save import Point
from snaketui.themes import palette_for
from snaketui.widgets.curves import Curve, line_chart
from snaketui.widgets.history_charts import SpeciesChart

PALETTE = palette_for("dark")


def test_curves_that_lie_on_each_other_both_show():
    curves = [Curve(name, [0, 10], [10, 10]) for name in "ab"]
    segments = [each for line in line_chart(curves, 40, 8, PALETTE)[1:] for each in line]
    dotted = {each.style for each in segments if "\u2800" < each.text[:1] <= "\u28ff"}
    assert dotted == set(PALETTE.series[:2])


@given(st.lists(st.floats(-1e30, 1e30), min_size=1, max_size=99), st.integers(12, 60))
def test_a_curve_of_any_length_fills_the_room_and_ends_in_its_mark(values, width):
    lines = line_chart([Curve("a", range(len(values)), values)], width, 9, PALETTE)
    rows = ["".join(segment.text for segment in line) for line in lines[1:-1]]
    assert [len(row) for row in rows] == [width] * 7
    assert "●" in [row[-1 if len(values) > 1 else 6] for row in rows]


@pytest.mark.parametrize(
    ("top", "ticks"),
    [(97.3, "100 75 50 25 0"), (0.037, "0.04 0.03 0.02 0.01 0"), (1130, "1k 500 0")],
)
def test_ticks_are_round_and_evenly_spaced(top, ticks):
    _, *rows, axis = line_chart([Curve("a", [3, 187], [0, top])], 60, 15, PALETTE)
    labels = {y: row[0].text.strip() for y, row in enumerate(rows) if row[0].text.strip()}
    assert " ".join(labels.values()) == ticks and len(set(np.diff(list(labels)))) == 1
    assert "".join(each.text for each in axis).split() == ["╵50", "╵100", "╵150"]


async def test_a_species_keeps_its_colour_when_an_older_one_dies():
    class Host(App):
        def compose(self):
            yield SpeciesChart()

    async with Host().run_test(size=(40, 10)) as pilot:
        chart = pilot.app.query_one(SpeciesChart)
        before, after = (
            Point(1, 0, {}, (0,) * 4, (5, 5), (0, 1)),
            Point(9, 0, {}, (0,) * 4, (5, 5), (1, 2)),
        )
        chart.show([before, structs.replace(before, at=5), after])
        _, top, *_, bottom, _ = lines = chart.draw(40, 10)
    assert top[0].style.bgcolor == bottom[-1].style.bgcolor != bottom[0].style.bgcolor
    assert all(f"#{at}" in "".join(s.text for line in lines for s in line) for at in range(3))
