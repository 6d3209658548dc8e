import subprocess
import sys
from graphlib import TopologicalSorter
from textwrap import wrap

import pytest

from quizzer.derivations import Whiteboard, derivations, pose
from quizzer.derivations.catalogue import find_derivation
from quizzer.errors import QuizzerError
from quizzer.generators import skills


def test_prerequisites_exist_and_hold_no_cycle():
    cards = derivations()
    assert len(cards) >= 22
    assert not set(cards) & set(skills())
    order = TopologicalSorter({name: card.prerequisites for name, card in cards.items()})
    assert set(order.static_order()) <= {*cards, *skills()}


@pytest.mark.parametrize("name", derivations())
def test_it_fits_the_screen(name):
    problem = pose(name)
    assert len(wrap(problem.prompt, 76)) <= 5
    assert all(len(wrap(stage.goal, 76)) <= 2 for stage in find_derivation(name).stages)
    assert all(len(step.text) <= 76 for step in problem.steps[:-1])
    assert sum(len(wrap(step.text, 76)) for step in problem.steps) <= 14


def test_a_misspelt_id_gets_the_nearest():
    with pytest.raises(QuizzerError, match="Did you mean bce-gradient"):
        Whiteboard("bce-gradeint")


def test_listing_and_posing_load_no_heavy_library():
    script = (
        "import sys; from quizzer.derivations import *; derivations(); pose('bce-gradient');"
        "print(*{'sympy', 'mpmath', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
