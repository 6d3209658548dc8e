"""A general rule in letters of its own, such as d/du ln u = 1/u, quoted during a derivation."""

import re
from contextlib import suppress
from itertools import islice, pairwise

from quizzer.answers.tree import UnreadableError
from quizzer.derivations.checker.checking import Checker
from quizzer.derivations.checker.claims import Comparison
from quizzer.derivations.limits import UndecidedError, Work
from quizzer.derivations.notation.chains import read_chain
from quizzer.derivations.notation.display import Display
from quizzer.derivations.notation.domains import read_domain
from quizzer.derivations.notation.readings import readings
from quizzer.derivations.notation.scope import Scope, Variable
from quizzer.derivations.notation.sentences import read_sentence
from quizzer.derivations.rulings import Role, Ruling

_LETTERS = "abcrstuvxyz"
_MOST_READINGS = 8
_SHARE_OF_WORK = 0.2


def check_rule(text: str) -> tuple[str, Ruling] | None:
    """Returns the line as it is read, with its ruling, if it is one chain that is always true."""
    has_logarithm = re.search("ln|log", text) and not re.search(r"\||abs|sqrt|√|[<>≤≥]", text)
    letter = Variable(read_domain("positive" if has_logarithm else "real"))
    scope, work = Scope(variables=dict.fromkeys(_LETTERS, letter)), Work()
    work.left *= _SHARE_OF_WORK
    with suppress(UnreadableError, UndecidedError, RecursionError):
        statements = read_sentence(text, scope)
        if [len(clauses) for clauses in statements] != [1]:
            return None
        for reading in islice(readings(), _MOST_READINGS):
            chain = read_chain(statements[0][0], scope, reading)
            if chain.defines or chain.lead or set(chain.relations) != {"="}:
                return None
            equalities = [Comparison(left, "=", right) for left, right in pairwise(chain.sides)]
            if Checker(scope, reading, work).always(equalities, chain.conditions).confirmed:
                shown = Display(has_matrices=False).chains([chain])
                return shown, Ruling.true(Role.ASIDE, "True, as a general rule.")
    return None
