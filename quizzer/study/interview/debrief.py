"""A finished mock, written up in Markdown for the screen and to keep."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from quizzer.card import Card
from quizzer.curriculum import topic_title, topics
from quizzer.curriculum.lessons import lesson_of
from quizzer.figures import clock_time, counted, shortened
from quizzer.files import write_whole
from quizzer.scheduling import sm2
from quizzer.study.attempts import Attempt
from quizzer.study.attempts.attempt import bullets
from quizzer.study.interview.mock import Mock
from quizzer.study.interview.question import Question
from quizzer.study.interview.record import past_mocks, percent
from quizzer.study.naming import name_of
from quizzer.typeset import escaped, markdown_table

_MOCKS_SHOWN = 6
_NAME_WIDTH = 44


@dataclass(frozen=True)
class Debrief:
    headline: str
    sections: list[tuple[str, str]]  # a plain heading, and its Markdown
    missed: list[str]  # card ids
    path: Path

    def keep(self) -> None:
        sections = (f"## {escaped(heading)}\n\n{text}" for heading, text in self.sections)
        text = "\n\n".join(["# Mock interview", self.headline, *sections]) + "\n"
        write_whole(self.path, text.encode(errors="replace"))


def debrief(mock: Mock) -> Debrief:
    answers = mock.answered
    scored = [question for question in answers if not question.is_story]
    sections = [
        ("By topic", _by_topic(scored)),
        ("Trend", _trend(mock)),
        *(
            (f"{number}. {_name(q)} ({q.score:.0%})", _going_over(q, mock.attempt(q)))
            for number, q in enumerate(answers, 1)
            if q.score != 1 or mock.attempt(q).to_json().get("notes", "").strip()
        ),
        ("Time against par", _timings(answers)),
    ]
    if mock.news:
        sections.insert(1, ("Topics that you marked as known", bullets(map(escaped, mock.news))))
    headline = (
        f"{counted(len(answers), 'question')} in {clock_time(mock.elapsed)} of {mock.minutes}:00. "
        f"Marked: {_score(scored, is_open=False)}. Self-assessed: {_score(scored, is_open=True)}."
    )
    missed = dict.fromkeys(q.card.id for q in scored if not sm2.passes(q.grade or 0))
    name = f"{mock.collection.today}-{mock.id[:6]}.md"
    return Debrief(
        headline, sections, list(missed), mock.collection.home.folder / "debriefs" / name
    )


def _score(questions: Iterable[Question], *, is_open: bool) -> str:
    scores = [question.score or 0 for question in questions if question.is_open == is_open]
    return f"{mean(scores):.0%} on {len(scores)}" if scores else "none"


def _by_topic(questions: list[Question]) -> str:
    by_title = defaultdict(list)
    for question in questions:
        by_title[topic_title(question.card.topic)].append(question)
    rows = (
        [escaped(topic), _score(asked, is_open=False), _score(asked, is_open=True)]
        for topic, asked in by_title.items()
    )
    return markdown_table(["Topic", "Marked", "Self-assessed"], rows)


def _trend(mock: Mock) -> str:
    mocks = past_mocks(mock.collection)[-_MOCKS_SHOWN:]
    if len(mocks) < 2:
        return "Your next mock will be set beside this one."
    rows = ([str(m.day), percent(m.marked), percent(m.self_assessed)] for m in mocks)
    return markdown_table(["Mock", "Marked", "Self-assessed"], rows)


def _timings(questions: list[Question]) -> str:
    def row(number: int, question: Question) -> list[str]:
        over = question.seconds - question.par_seconds
        times = [clock_time(question.seconds), clock_time(question.par_seconds)]
        late = f"+{clock_time(over)}" if over >= 1 else ""
        return [escaped(f"{number}. {_name(question)}"), *times, late]

    return markdown_table(
        ["Question", "Took", "Par", "Over"], (row(*q) for q in enumerate(questions, 1))
    )


def _name(question: Question) -> str:
    name = name_of(question.card)
    return shortened(f"Follow-up: {name}" if question.twisted else name, _NAME_WIDTH)


def _going_over(question: Question, attempt: Attempt) -> str:
    paragraphs = [attempt.problem.prompt, *attempt.debrief()]
    if question.score != 1 and not question.is_story:
        paragraphs += _reading(question.card)
    return "\n\n".join(paragraphs)


def _reading(card: Card) -> list[str]:
    """A scenario's stage has no lesson, so it points to its calculation's, or to its topic's."""
    skill = dict(card.links).get("compute", "").partition(" ")[0]
    if lesson := lesson_of(card.id) or lesson_of(skill):
        return [f"**Lesson:** {escaped(lesson.title)} (`quizzer learn {lesson.id}`)"]
    if card.topic in topics():
        return [f"**Lessons:** {topic_title(card.topic)} (`quizzer learn {card.topic}`)"]
    return []
