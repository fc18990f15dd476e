from hypothesis import given
from hypothesis import strategies as st

from snaketui.themes import palette_for
from snaketui.widgets.curves import Curve, line_chart

PALETTE = palette_for("dark")


def test_curves_that_lie_on_each_other_both_show():
    curves = [Curve(name, [0, 10], [5, 5]) for name in "ab"]
    top_row = line_chart(curves, 40, 8, PALETTE)[1]
    assert {each.style for each in top_row if "⠉" in each.text} == set(PALETTE.series[:2])


@given(st.lists(st.floats(-1e30, 1e30), min_size=1, max_size=99), st.integers(12, 60))
def test_a_curve_of_any_length_fills_the_room_and_ends_in_its_mark(values, width):
    lines = line_chart([Curve("a", range(len(values)), values)], width, 9, PALETTE)
    rows = ["".join(segment.text for segment in line) for line in lines[1:-1]]
    assert [len(row) for row in rows] == [width] * 7
    assert "●" in [row[-1 if len(values) > 1 else 6] for row in rows]
