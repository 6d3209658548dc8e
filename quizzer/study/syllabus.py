"""The bundled cards under their lessons, and how far the learner has got with each."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from quizzer.collection import Collection, resolve
from quizzer.collection.levels import levels
from quizzer.curriculum import topics
from quizzer.curriculum.lessons import Lesson, is_core, lesson_of, lessons, place_of_card
from quizzer.errors import QuizzerError, unknown_name
from quizzer.settings import Level
from quizzer.store import Entry, Selection

_LESSONS_READ = "lessons-read"


@dataclass(frozen=True)
class Coverage:
    cards: int
    core: int
    started: int
    core_started: int

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Coverage":
        ids = {entry.card.id: entry.state.is_new for entry in entries}
        started = [name for name, is_new in ids.items() if not is_new]
        return cls(len(ids), sum(map(is_core, ids)), len(started), sum(map(is_core, started)))


@dataclass(frozen=True)
class TopicStanding:
    id: str
    title: str
    level: Level
    coverage: Coverage
    lessons: list[Lesson]


class Syllabus:
    """It reads the cards once, so make a new one after anything is recorded."""

    def __init__(self, collection: Collection, selection: Selection | None = None) -> None:
        self.collection = collection
        self.entries = collection.store.cards.bundled(selection or Selection())
        placed = defaultdict(list)
        for entry in self.entries:
            if place := place_of_card(entry.card.id):
                placed[place.lesson.id].append((place.position, entry))
        # A sibling keeps its place in the deck, since the sort is stable.
        self._by_lesson = {
            name: [entry for _, entry in sorted(pairs, key=lambda pair: pair[0])]
            for name, pairs in placed.items()
        }

    def cards_of(self, lesson: Lesson) -> list[Entry]:
        """Lists them in the order in which they are taught, core cards first."""
        return self._by_lesson.get(lesson.id, [])

    def topics(self) -> list[TopicStanding]:
        by_topic = defaultdict(list)
        for entry in self.entries:
            by_topic[entry.card.topic].append(entry)
        return [
            TopicStanding(
                name, topics()[name].title, level, Coverage.of(by_topic[name]), lessons_of(name)
            )
            for name, level in levels(self.collection.settings).items()
        ]


def lessons_of(topic: str) -> list[Lesson]:
    return [lesson for lesson in lessons().values() if lesson.topic == topic]


def find_lesson(collection: Collection, name: str) -> Lesson:
    """Takes a lesson's id or title, or the id of one of its cards."""
    by_title = {lesson.title: lesson for lesson in lessons().values()}
    if lesson := lessons().get(name) or lesson_of(name):
        return lesson
    if collection.store.cards.get(name):
        raise QuizzerError(f"The card {name} belongs to no lesson.")
    with suppress(QuizzerError):
        found = resolve("lesson", name, [*lessons(), *by_title])
        return lessons().get(found) or by_title[found]
    known = [*lessons(), *topics(), *collection.store.cards.ids()]
    raise unknown_name("topic, lesson or card", name, known, "`quizzer learn` lists the lessons.")


def lessons_read(collection: Collection) -> set[str]:
    return set(collection.store.key_values.get(_LESSONS_READ) or ())


def mark_read(collection: Collection, lesson: Lesson, *, is_read: bool = True) -> None:
    read = lessons_read(collection)
    if (lesson.id in read) != is_read:
        with suppress(QuizzerError):  # on a full disk, the lesson is simply shown again
            collection.store.key_values.save(_LESSONS_READ, sorted(read ^ {lesson.id}))
