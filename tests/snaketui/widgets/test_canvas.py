import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from rich.style import Style

from snaketui.widgets.canvas import DASHED, DOTS, SOLID, Canvas
from snaketui.widgets.network_art import signed

RED, BLUE = Style(color="red"), Style(color="blue")
cells = st.tuples(st.integers(0, 39), st.integers(0, 19))


def text_of(canvas):
    return ["".join(segment.text for segment in line) for line in canvas.lines()]


def test_a_later_curve_passes_over_an_earlier_one():
    canvas = Canvas(3, 1)
    paths = np.array([[(0, 3), (5, 3)], [(2, 0), (2, 2)]], float)
    canvas.curves(paths, np.array([SOLID, SOLID]), np.array([0, 1]), [RED, BLUE])
    assert [tuple(segment)[:2] for segment in canvas.lines()[0]] == [
        ("⣀", RED),
        ("⠇", BLUE),
        ("⣀", RED),
    ]


@given(cells, cells, cells)
def test_scrolling_shows_a_part_of_the_same_picture(start, end, corner):
    whole, part = Canvas(52, 26), Canvas(12, 6, *corner)
    for canvas in (whole, part):
        paths = np.array([[start, end]], float) * DOTS
        canvas.curves(paths, np.array([DASHED]), np.array([0]), [RED])
        canvas.write(*start, "a label", BLUE)
    left, top = corner
    assert text_of(part) == [line[left : left + 12] for line in text_of(whole)[top : top + 6]]


@given(st.floats(allow_nan=False), st.integers(4, 6))
def test_a_number_keeps_its_width_and_sign(value, width):
    text = signed(value, width)
    assert len(text) == width
    assert value == 0 or text.strip()[0] == "+-"[value < 0]
