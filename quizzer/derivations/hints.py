"""Which of the model's lines the learner's own line is closest to."""

from collections import Counter

from quizzer.answers.tree import Binary, Node, write
from quizzer.derivations.notation.statements import Statement
from quizzer.derivations.notation.trees import factors, terms, walk
from quizzer.derivations.stages import Stage, Task


def next_step(stage: Stage, line: Statement) -> int:
    """Returns the index of the model step to offer after a true line that is not the goal."""
    model_lines = [stage.opening, *(step.statement for step in stage.steps[:-1])]
    sides = line.sides if stage.task is Task.SOLVE else line.sides[-1:]
    pieces = _subexpressions(*sides)

    def similarity(index: int) -> float:
        model = _subexpressions(*model_lines[index].sides)
        return (pieces & model).total() / (pieces | model).total()

    # A line that is already a derivative or a limit has left the start behind.
    has_moved = stage.task in {Task.DIFFERENTIATE, Task.LIMIT} and len(model_lines) > 1
    return max(range(1 if has_moved else 0, len(model_lines)), key=similarity)


def _subexpressions(*sides: Node) -> Counter[str]:
    return Counter(map(_unordered, walk(*sides)))


def _unordered(node: Node) -> str:
    """Writes the expression in a way that ignores signs and the order of terms and factors."""
    if isinstance(node, Binary) and node.operator != "^":
        joint, pieces = ("+", terms(node)) if node.operator in "+-" else ("*", factors(node))
        return f"({joint.join(sorted(map(_unordered, pieces)))})"
    return write(node).removeprefix("-")
