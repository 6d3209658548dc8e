"""Which of the model's lines the learner's own line is closest to."""

from collections import Counter
from collections.abc import Sequence

from quizzer.answers.tree import Binary, Call, Node, Unary
from quizzer.derivations.notation.chains import Chain
from quizzer.derivations.notation.trees import PRODUCTS, factors, terms, walk
from quizzer.derivations.stages import Stage, Task


def next_step(stage: Stage, line: Sequence[Chain]) -> int:
    """Returns the index of the model step to offer after a true line that is not the goal."""

    def compared(chains: Sequence[Chain]) -> list[Node]:
        sides = [side for chain in chains for side in chain.sides]
        return sides if stage.task is Task.SOLVE else sides[-1:]

    model_lines = [stage.opening, *(step.chains for step in stage.steps[:-1])]
    sides = compared(line)
    pieces = _subexpressions(*sides)

    def similarity(index: int) -> float:
        model = _subexpressions(*compared(model_lines[index]))
        return (pieces & model).total() / (pieces | model).total()

    # A line that is already a derivative or a limit has left the start behind.
    has_moved = stage.task in {Task.DIFFERENTIATE, Task.LIMIT} and len(model_lines) > 1
    return max(range(1 if has_moved else 0, len(model_lines)), key=similarity)


def _subexpressions(*sides: Node) -> Counter[str]:
    return Counter(map(_unordered, walk(*sides)))


def _unordered(node: Node) -> str:
    """Ignores signs, and the order of terms and factors. Neither matters for likeness."""
    match node:
        case Binary("+" | "-"):
            return f"({'+'.join(sorted(map(_unordered, terms(node))))})"
        case Binary(sign) if sign in (*PRODUCTS, "/"):
            return f"({'*'.join(sorted(map(_unordered, factors(node))))})"
        case Binary(sign, left, right):
            return f"({_unordered(left)}{sign}{_unordered(right)})"
        case Unary(_, operand):
            return _unordered(operand)
        case Call(function, arguments):
            return f"{function}({','.join(map(_unordered, arguments))})"
    return str(node)
