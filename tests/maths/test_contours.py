import numpy as np
import pytest

from quizzer.maths.contours import Grid

GRID = Grid((-2, 2), (-1, 3), columns=40, rows=30)
X, Y = GRID.points().T


def test_a_circle_is_one_closed_curve():
    (curve,) = GRID.contours(np.hypot(X, Y - 1), 1.5)
    assert np.array_equal(curve[0], curve[-1])
    assert np.hypot(*(curve - (0, 1)).T) == pytest.approx(1.5, abs=0.005)
    assert np.hypot(*np.diff(curve, axis=0).T).sum() == pytest.approx(3 * np.pi, rel=0.005)


@pytest.mark.parametrize("level", [-0.001, 0.001])
def test_the_branches_at_a_saddle_stay_whole_and_apart(level):
    curves = GRID.contours(X * (Y - 1), level)
    assert len(curves) == 2
    for curve in curves:
        assert len(np.unique(np.sign(curve - (0, 1)), axis=0)) == 1


def test_a_level_never_reached_has_no_curve():
    assert GRID.contours(X, 5) == []
