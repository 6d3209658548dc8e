import math

import pytest

from quizzer.picture import Bar, Bars, Ink, Line, Markers, Note, Plot, Shading
from quizzer.tui.drawing.bars import draw_bars
from quizzer.tui.drawing.canvas import Canvas
from quizzer.tui.drawing.plots import draw_plot
from quizzer.tui.drawing.ticks import ticks

UNIT = (0, 1)


def text(rows):
    return ["".join(cell.character for cell in row) for row in rows]


def canvas(*layers):
    return text(Canvas(Plot(layers, UNIT, UNIT), 21, 5).cells())


def find(lines, character):
    return next((line.index(character), y) for y, line in enumerate(lines) if character in line)


@pytest.mark.parametrize(
    ("limits", "most", "labels"),
    [
        ((0, 1), 3, "0 0.5 1"),
        ((-1.2, 1.2), 4, "−1 0 1"),
        ((0.1, 0.31), 3, "0.1 0.2 0.3"),
        ((-3100, 3100), 3, "−2000 0 2000"),
        ((3, 3), 5, "3"),
    ],
)
def test_ticks_are_round(limits, most, labels):
    assert " ".join(ticks(limits, most).values()) == labels


def test_a_marker_lines_up_with_its_ticks():
    lines = text(draw_plot(Plot([Markers([(4, 20)], "●")], (0, 10), (0, 30)), 50, 12))
    column, row = find(lines, "●")
    assert lines[row].startswith("20┤")
    assert (lines[-2][column], lines[-1][column]) == ("┬", "4")


@pytest.mark.parametrize("size", [(30, 9), (78, 15), (40, 45)])
def test_equal_scales_make_a_square_twice_as_many_cells_wide_as_tall(size):
    corners = [Markers([(-2, -2)], "○"), Markers([(2, 2)], "●")]
    lines = text(draw_plot(Plot(corners, (-3, 3), (-2, 2), equal_scales=True), *size))
    (left, bottom), (right, top) = find(lines, "○"), find(lines, "●")
    assert right - left == pytest.approx(2 * (bottom - top), abs=1)


def test_what_is_outside_the_ranges_is_clipped():
    level = canvas(Line([(0, 0.5), (1, 0.5)]))
    assert " " not in level[2]
    assert canvas(Line([(1e300, 0.5), (0, 0.5)])) == level
    wild = [(2, 2), (3, 0.5), (math.inf, 0), (math.nan, 0.5), (-1, -1)]
    assert canvas(Line(wild), Markers(wild, "●"), Note((2, 2), "far")) == canvas()


def test_dashes_and_hatching_need_no_colour():
    level = [(0, 0.5), (1, 0.5)]
    assert canvas(Line(level, dashed=True)) != canvas(Line(level))
    assert canvas(Shading([[Ink.FIRST], [Ink.SECOND]]))[::4] == [" " * 21, "╱" * 21]


def test_a_note_steps_round_a_marker_and_stays_inside():
    lines = canvas(Markers([(0, 1), (1, 0)], "●"), Note((0, 1), "p̂"), Note((1, 0), "end"))
    assert lines[0].startswith("● p̂")
    assert lines[4].endswith("end ●")


@pytest.mark.parametrize("equal_scales", [False, True])
def test_a_labelled_plot_fits_any_size_from_the_smallest(equal_scales):
    layers = [Line([(0, 0), (1, 1)], label="the fit"), Markers([(0, 1)], "▲", label="the points")]
    plot = Plot(layers, UNIT, UNIT, "across", "up", "A title", equal_scales)
    for width in range(30, 100, 7):
        for height in range(9, 40, 5):
            lines = text(draw_plot(plot, width, height))
            assert len(lines) <= height
            assert max(map(len, lines)) <= width
            for words in ("across", "up", "A title", "── the fit", "▲ the points"):
                assert words in "\n".join(lines)


def test_bars_go_either_way_from_zero_in_proportion():
    bars = Bars([Bar("a", -1, "-1"), Bar("b", 2, "2"), Bar("c", 1e-9, "0+")])
    assert text(draw_bars(bars, 18, 3)) == [
        "a ████│         -1",
        "b     │████████  2",
        "c     │▏        0+",
    ]
    assert text(draw_bars(Bars([Bar("a", 0.5, "½")], full=1), 13, 1)) == ["a │████     ½"]
