import pytest

from quizzer.derivations import LineVerdict, Whiteboard
from quizzer.study import notation_guide

EXAMPLES = [each for examples in notation_guide.EXAMPLES.values() for each in examples]
# Between them, these have every symbol that the guide uses.
DERIVATIONS = (
    "least-squares-gradient",
    "logistic-gradient",
    "softmax-ce-gradient",
    "variance-shortcut",
    "ridge-in-matrices",
)


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_whiteboard_reads_each_example_and_finds_it_true(example):
    """An expression is set equal to itself, which is true only if its shapes fit."""
    is_statement = "=" in example.replace("i=1", "")
    line = example if is_statement else f"{example} = {example}"
    boards = (board for board in map(Whiteboard, DERIVATIONS) if board.preview(example).readable)
    assert any(board.write(line).verdict is LineVerdict.FOLLOWS for board in boards)
