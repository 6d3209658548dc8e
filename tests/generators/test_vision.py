from quizzer.generators import solve_given


def test_the_picture_outlines_both_boxes():
    predicted, true = solve_given("box-iou", {"a": [0, 1, 4, 3], "b": [2, 2, 7, 8]}).picture.layers
    assert predicted.points == ((0, 1), (4, 1), (4, 3), (0, 3), (0, 1))
    assert true.points == ((2, 2), (7, 2), (7, 8), (2, 8), (2, 2))
