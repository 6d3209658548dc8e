"""Checks that prerequisites exist and can be learnt in some order."""

from collections.abc import Callable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from quizzer.curriculum.tables import require_known
from quizzer.errors import QuizzerError


def check_prerequisites(
    graph: Mapping[str, Sequence[str]], noun: str, place: Callable[[str], str]
) -> None:
    """The graph maps each id to its prerequisites, and `place` says where an id is declared."""
    for name, prerequisites in graph.items():
        for prerequisite in prerequisites:
            require_known(f"{place(name)}, prerequisites", noun, prerequisite, graph)
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        raise QuizzerError(
            f"{place(cycle[0])}: The prerequisites form a cycle: {' needs '.join(cycle)}. "
            "Remove one of them."
        ) from error
