"""A page of problems to print, with the solutions on pages of their own."""

from collections.abc import Sequence
from html import escape

from quizzer.problem import Problem
from quizzer.transfer.formats.html import question_html, solution_html

_STYLE = """
body { font: 11pt/1.4 Georgia, serif; max-width: 44em; margin: 2em auto; }
h2 { font-size: 1em; margin: 1.4em 0 0.3em; }
small { font-weight: normal; color: #555; }
section { break-inside: avoid; }
table { border-collapse: collapse; }
td, th { border: 1px solid #999; padding: 0.15em 0.7em; }
.problem li { min-height: 3.2em; }
#solutions { break-before: page; }
"""


def worksheet(problems: Sequence[Problem]) -> str:
    def section(kind: str, number: int, problem: Problem, body: str) -> str:
        origin = f"<small>{problem.card_id} --seed {problem.seed}</small>"
        heading = f"<h2>{number}. {escape(problem.title)} {origin}</h2>"
        return f'<section class="{kind}">{heading}{body}</section>\n'

    numbered = list(enumerate(problems, 1))
    return "".join(
        [
            '<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>Worksheet</title>\n',
            f"<style>{_STYLE}</style>\n<h1>Worksheet</h1>\n",
            *(section("problem", n, each, question_html(each)) for n, each in numbered),
            '<h1 id="solutions">Solutions</h1>\n',
            *(section("solution", n, each, solution_html(each)) for n, each in numbered),
            "</html>\n",
        ]
    )
