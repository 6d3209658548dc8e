from quizzer.answers import mark
from quizzer.problem import Mistake, Part, PartKind, Problem


def part(answer, *mistakes, kind=None, id="x", **options):
    kind = kind or {tuple: PartKind.VECTOR, str: PartKind.CHOICE}.get(type(answer), PartKind.NUMBER)
    named = tuple(Mistake(f"slip-{n}", value, f"Why {n}.") for n, value in enumerate(mistakes))
    return Part(id, "", kind, answer, named, **options)


def problem(*parts):
    return Problem("skill", "", "", parts)


def marked(asked, text):
    (result,) = mark(problem(asked), {asked.id: text})
    return result
