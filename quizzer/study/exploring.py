"""The explorer that is offered after a miss. A generated problem's opens on its own numbers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from quizzer import generators
from quizzer.card import Card
from quizzer.errors import QuizzerError
from quizzer.explorers import Explorable
from quizzer.explorers.explorer import Control, Explorer, Scene
from quizzer.explorers.related import GivenSlider, related, sliders_by_skill
from quizzer.figures import figure
from quizzer.picture import Note, Plot
from quizzer.problem import Problem

_NO_PICTURE = Plot([Note((0.5, 0.5), "Nothing to draw", centred=True)], (0, 1), (0, 1))
_TO_TRY = "Start from your own numbers: predict how the answers change, then check."


def explorer_for(card: Card, problem: Problem) -> Explorable | None:
    if not problem.givens:
        return related(card)
    sliders = sliders_by_skill().get(card.id)
    return OwnNumbers(problem, sliders) if sliders and problem.picture else None


@dataclass(frozen=True)
class OwnNumbers:
    """Solves the problem again as its givens move, and shows its picture and its answers."""

    problem: Problem
    sliders: tuple[GivenSlider, ...]

    @property
    def title(self) -> str:
        return self.problem.title

    def load(self) -> Explorer:
        return Explorer([self._control(slider) for slider in self.sliders], self._scene, _TO_TRY)

    def _control(self, slider: GivenSlider) -> Control:
        given = self.problem.givens[slider.given]
        own = given[slider.item - 1] if slider.item else given
        return Control(slider.label, slider.label, sorted({own, *slider.values}), own, figure)

    def _scene(self, **values: float) -> Scene:
        asked = self.problem
        try:
            solved = generators.solve_given(asked.card_id, self._givens(values), asked.seed)
        except QuizzerError as error:  # such as two points of different classes in one place
            return Scene([_NO_PICTURE], [("No answer", str(error))])
        readout = [(part.prompt, part.shown_in_full) for part in solved.parts]
        return Scene([solved.picture or _NO_PICTURE], readout)

    def _givens(self, values: Mapping[str, float]) -> dict[str, Any]:
        givens = dict(self.problem.givens)
        for slider in self.sliders:
            if slider.item:
                givens[slider.given] = list(givens[slider.given])
                givens[slider.given][slider.item - 1] = values[slider.label]
            else:
                givens[slider.given] = values[slider.label]
        return givens
