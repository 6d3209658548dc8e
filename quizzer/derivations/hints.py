"""Which of the model's lines the learner's own line is closest to."""

from collections import Counter

from quizzer.answers.tree import Binary, Node, write
from quizzer.derivations.notation.statements import Statement
from quizzer.derivations.notation.trees import factors, terms, walk
from quizzer.derivations.stages import Stage, Task


def next_step(stage: Stage, line: Statement) -> int:
    """The index of the model step to offer after a true line that did not finish the stage."""
    routes = [stage.opening, *(step.statement for step in stage.steps[:-1])]
    sides = line.sides if stage.task is Task.SOLVE else line.sides[-1:]
    pieces = _pieces(*sides)

    def likeness(index: int) -> float:
        model = _pieces(*routes[index].sides)
        return (pieces & model).total() / (pieces | model).total()

    # A line that is already a derivative or a limit has left the start behind.
    has_moved = stage.task in {Task.DIFFERENTIATE, Task.LIMIT} and len(routes) > 1
    return max(range(has_moved, len(routes)), key=likeness)


def _pieces(*sides: Node) -> Counter[str]:
    return Counter(map(_unordered, walk(*sides)))


def _unordered(node: Node) -> str:
    """A spelling that ignores signs and the order of terms and factors."""
    if isinstance(node, Binary) and node.operator != "^":
        joint, pieces = ("+", terms(node)) if node.operator in "+-" else ("*", factors(node))
        return f"({joint.join(sorted(map(_unordered, pieces)))})"
    return write(node).removeprefix("-")
