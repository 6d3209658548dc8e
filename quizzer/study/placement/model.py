"""What the answers so far say about each topic and lesson, and what is best asked next.

A topic is known wholly, partly or not at all. That sets the chance that each of its lessons is
known, and a lesson sets the chance of a right answer. So an answer is evidence about its own
lesson first and, through the topic, about the lessons that were never asked.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from math import prod
from typing import NamedTuple

_SURE = 0.9
_RULED_OUT = 0.1
_RIGHT_PER_TOPIC, _RIGHT_PER_LESSON = 4, 2  # the fewest right answers that show it to be known
_RIGHT_BEFORE_PROBLEM = 2
_MOST_PER_TOPIC = 8  # before the other topics have had their turn
_MOST_PER_LESSON = 3


class Form(Enum):
    """The forms of question, hardest first."""

    PROBLEM = auto()
    TERM = auto()
    FLASHCARD = auto()


class _Chances(NamedTuple):
    if_known: float
    if_unknown: float


# The chance of a right answer. A problem has several parts to slip on but cannot be guessed, and
# the learner is the judge of a flashcard.
_RIGHT = {
    Form.PROBLEM: _Chances(0.75, 0.05),
    Form.TERM: _Chances(0.85, 0.2),
    Form.FLASHCARD: _Chances(0.9, 0.35),
}
# Each of these has a figure for a topic known wholly, partly and not at all.
_LESSON_IS_KNOWN = (0.97, 0.5, 0.03)
_PRIOR_IF_CLAIMED = (0.65, 0.15, 0.2)
_PRIOR_OTHERWISE = (0.4, 0.15, 0.45)


@dataclass(frozen=True)
class Question:
    card_id: str
    topic: str
    lesson: str
    form: Form
    seconds: float


@dataclass(frozen=True)
class Answer:
    question: Question
    is_right: bool
    seconds: float


class Belief:
    """How likely it is that one topic, and each of its lessons, is known."""

    def __init__(self, answers: Sequence[Answer], *, is_claimed: bool) -> None:
        self.answers = answers
        self.asked = Counter(answer.question.lesson for answer in answers)
        self.right = Counter(answer.question.lesson for answer in answers if answer.is_right)
        self._likelihoods: dict[str, _Chances] = defaultdict(lambda: _Chances(1.0, 1.0))
        for answer in answers:
            lesson, if_known, if_unknown = answer.question.lesson, *_RIGHT[answer.question.form]
            if not answer.is_right:
                if_known, if_unknown = 1 - if_known, 1 - if_unknown
            so_far = self._likelihoods[lesson]
            self._likelihoods[lesson] = _Chances(
                so_far.if_known * if_known, so_far.if_unknown * if_unknown
            )
        priors = _PRIOR_IF_CLAIMED if is_claimed else _PRIOR_OTHERWISE
        weights = [
            prior * prod(sum(self._weigh(lesson, share)) for lesson in self.asked)
            for prior, share in zip(priors, _LESSON_IS_KNOWN, strict=True)
        ]
        self._posterior = [weight / sum(weights) for weight in weights]

    @property
    def chance(self) -> float:
        """The chance that the whole topic is known."""
        return self._posterior[0]

    @cached_property
    def is_known(self) -> bool:
        if self.chance < _SURE or self.right.total() < _RIGHT_PER_TOPIC:
            return False
        return all(self.chance_of(lesson) > 0.5 for lesson in self.asked)

    @property
    def is_settled(self) -> bool:
        """One miss may be a slip, so it never rules a topic out."""
        misses = len(self.answers) - self.right.total()
        is_ruled_out = misses > 1 and (self.chance <= _RULED_OUT or not self.right)
        return self.is_known or is_ruled_out or len(self.answers) >= _MOST_PER_TOPIC

    @cached_property
    def known_lessons(self) -> list[str]:
        """A lesson needs right answers of its own."""
        return [
            lesson
            for lesson, right in self.right.items()
            if right >= _RIGHT_PER_LESSON and self.chance_of(lesson) >= _SURE
        ]

    def chance_of(self, lesson: str) -> float:
        weighed = (self._weigh(lesson, share) for share in _LESSON_IS_KNOWN)
        return sum(
            chance * known / (known + unknown)
            for chance, (known, unknown) in zip(self._posterior, weighed, strict=True)
        )

    def is_in_doubt(self, lesson: str) -> bool:
        if not self.right or self.asked[lesson] >= _MOST_PER_LESSON:
            return False
        if self.is_known:
            return not self.right[lesson]
        return self.chance_of(lesson) > _RULED_OUT and lesson not in self.known_lessons

    def _weigh(self, lesson: str, prior: float) -> tuple[float, float]:
        """Returns the chance of the lesson's answers and of its being known, and then unknown."""
        likelihood = self._likelihoods[lesson]
        return prior * likelihood.if_known, (1 - prior) * likelihood.if_unknown


class Examiner:
    """It takes the topics in the order of their questions."""

    def __init__(self, questions: Iterable[Question], *, are_claimed: bool) -> None:
        self._are_claimed = are_claimed
        self._by_topic: dict[str, list[Question]] = {}
        for question in questions:
            self._by_topic.setdefault(question.topic, []).append(question)

    def beliefs(self, answers: Sequence[Answer]) -> dict[str, Belief]:
        return {
            topic: Belief(
                [answer for answer in answers if answer.question.topic == topic],
                is_claimed=self._are_claimed,
            )
            for topic in self._by_topic
        }

    def next_question(self, answers: Sequence[Answer], seconds_left: float) -> Question | None:
        """Settles one topic after another, and spends the time left over on doubtful lessons.

        A check that runs out of time thus leaves whole topics unexamined, and not all of them
        half examined.
        """
        asked = {answer.question.card_id for answer in answers}
        settled: list[tuple[Belief, list[Question]]] = []
        for topic, belief in self.beliefs(answers).items():
            unasked = [
                question
                for question in self._by_topic[topic]
                if question.card_id not in asked and question.seconds <= seconds_left
            ]
            if unasked and not belief.is_settled:
                return _best(unasked, belief)
            settled.append((belief, unasked))
        settled.sort(key=lambda pair: (pair[0].is_known, len(pair[0].answers)))
        for belief, unasked in settled:
            if useful := [question for question in unasked if belief.is_in_doubt(question.lesson)]:
                return _best(useful, belief)
        return None


def _best(questions: list[Question], belief: Belief) -> Question:
    """Spreads quick questions over the lessons. A topic that survives them gets one problem."""

    def rank(question: Question) -> tuple[bool, int, float]:
        is_self_assessed = question.form is Form.FLASHCARD
        return is_self_assessed, belief.asked[question.lesson], question.seconds

    problems = [question for question in questions if question.form is Form.PROBLEM]
    has_had_problem = any(answer.question.form is Form.PROBLEM for answer in belief.answers)
    is_time = belief.right.total() >= _RIGHT_BEFORE_PROBLEM and not has_had_problem
    if problems and is_time:
        return min(problems, key=rank)
    quick = [question for question in questions if question.form is not Form.PROBLEM]
    return min(quick or problems, key=rank)
