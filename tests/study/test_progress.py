from collections import Counter
from datetime import timedelta
from itertools import count
from random import Random

import pytest

from quizzer.scheduling.events import Activity, Event, EventKind
from quizzer.store.statistics import Tally
from quizzer.study.practice import Practice
from quizzer.study.progress.measures import measure
from quizzer.study.progress.mistakes import HabitPractice, explain
from quizzer.study.progress.report import report
from tests.helpers import answer_rightly, numbered_cards, write_deck
from tests.study.erring import make_a_mistake

TOPIC_OF = {f"{topic}{n}": topic for topic in "ab" for n in range(12)}
CARDS = [*TOPIC_OF, "deleted"]


@pytest.fixture
def collection(home, open_collection):
    for topic in "ab":
        write_deck(home, topic, numbered_cards(12, topic, topic))
    return open_collection()


def random_log(rng, today):
    """The events, and each standing answer as (card, day, final grade), noted as they are made."""
    events, standing, ticks = [], [], count()

    def log(card, kind, day, **more):
        events.append(Event(f"e{(at := next(ticks))}", card, kind, at, day, **more))
        return events[-1].id

    for day in (today - timedelta(days=ago) for ago in reversed(range(25))):
        for card in rng.choices(CARDS, k=rng.choice([0, 1, 8, 20])):
            grade, activity = rng.randrange(6), rng.choice([Activity.REVIEW, Activity.IMPORT])
            answer = log(card, EventKind.ANSWER, day, activity=activity, grade=grade)
            later = min(today, day + timedelta(days=rng.randrange(2)))
            while rng.random() < 0.3:
                regrade = rng.randrange(6)
                overruling = log(card, EventKind.OVERRULE, later, target=answer, grade=regrade)
                if rng.random() < 0.2:
                    log(card, EventKind.UNDO, later, target=overruling)
                else:
                    grade = regrade
            if rng.random() < 0.2:
                log(card, EventKind.UNDO, later, target=answer)
            else:
                standing.append((card, day, grade))
            if rng.random() < 0.1:
                log(card, rng.choice([EventKind.SKIP, EventKind.SUSPEND, EventKind.RESET]), day)
    return events, standing


def recount(pairs):
    answers = Counter(key for key, _ in pairs)
    passes = Counter(key for key, grade in pairs if grade >= 3)
    return {key: Tally(answers[key], passes[key]) for key in answers}


@pytest.mark.parametrize("seed", range(4))
def test_the_figures_equal_a_recount_however_the_log_arrives(collection, seed):
    rng, today = Random(seed), collection.today
    events, standing = random_log(rng, today)
    rng.shuffle(events)
    batches = 1 + 2 * seed
    for batch in range(batches):
        collection.store.log.merge([*events[batch::batches], *events[:5]])
        progress = measure(collection)

    assert progress.days == recount([(day, grade) for _, day, grade in standing])
    assert progress.topics == recount([(TOPIC_OF[c], g) for c, _, g in standing if c in TOPIC_OF])
    marks = "".join(".x"[today - timedelta(days=ago) in progress.days] for ago in range(25))
    assert progress.streak == len(marks.removeprefix(".").split(".")[0])
    assert progress.longest_streak == max(map(len, marks.split(".")))

    due = Counter()
    for state in (collection.entry(card).state for card in TOPIC_OF):
        if state.due and not state.suspended:
            put_off = today in (state.graded_on, state.skipped_on)
            due[max(state.due, today + timedelta(days=put_off))] += 1
    assert progress.load == {(d := today + timedelta(days=n)): due[d] for n in range(30)}


def test_the_load_is_of_cards_that_will_be_asked(home, collection, clock):
    for card in ("a0", "a1", "a2", "a11", "b0"):
        collection.rate(card, 4)
    clock.advance(days=3)
    collection.record("a1", EventKind.SUSPEND)
    collection.record("a2", EventKind.SKIP)
    for card, days in (("a3", 29), ("a4", 30)):
        due = str(collection.today + timedelta(days=days))
        schedule = {"due": due, "interval": 40, "ease": 250, "passes_running": 3, "lapses": 0}
        collection.record(card, EventKind.ADOPT, detail=schedule)
    write_deck(home, "a", numbered_cards(11, "a", "a"))
    collection.refresh()
    collection.remember("decks_off", ["b"])
    assert list(measure(collection).load.values()) == [1, 1, *[0] * 27, 1]


def test_the_streak_lasts_until_today_is_over(collection, clock):
    for _ in range(2):
        collection.rate("a0", 4)
        clock.advance(days=1)
    assert measure(collection).streak == 2
    clock.advance(days=1)
    assert report(measure(collection))["Days"][0].summary.startswith("No streak now (best 2).")


def test_a_time_is_the_median_of_the_latest_passes(collection, clock):
    practice = Practice(collection, ["bce"])
    for seconds in (500, 10, 20, 30, 40, 200, 5000):
        practice.advance()
        clock.advance(seconds=seconds)
        answer_rightly(practice)
    practice.advance()
    clock.advance(seconds=1)
    practice.give_up()
    [pace] = measure(collection).paces
    assert (pace.card.id, pace.seconds, pace.passes) == ("bce", 30, 5)
    clock.advance(days=90)
    assert not measure(collection).paces


def test_mistakes_are_counted_unless_undone_or_overruled(collection):
    practice = Practice(collection, ["bce"])
    for mistake in ("summed", "summed", "lost-minus", "summed"):
        told = make_a_mistake(practice, mistake)
    make_a_mistake(practice, "lost-minus")
    practice.overrule(4)
    make_a_mistake(practice, "lost-minus")
    practice.undo()
    habits = measure(collection).habits
    assert [(habit.mistake, habit.count) for habit in habits] == [("summed", 3), ("lost-minus", 1)]
    assert explain(habits[0]).message == told


def test_a_mistake_whose_givens_no_longer_solve_keeps_its_name(collection):
    detail = {"seed": 1, "givens": {"gone": 1}, "parts": [{"id": "bce", "mistake": "lost-minus"}]}
    collection.record("bce", EventKind.ANSWER, activity=Activity.PRACTICE, grade=2, detail=detail)
    assert explain(measure(collection).habits[0]).message == "Lost minus."


def test_practice_of_a_mistake_gives_the_chance_to_make_it(collection):
    def mistakes(practice):
        return {m.id for part in practice.advance().problem.parts for m in part.mistakes}

    ordinary = Practice(collection, ["roc-auc"])
    seen = Counter(mistake for _ in range(20) for mistake in mistakes(ordinary))
    rare, times = seen.most_common()[-1]
    assert times < 15
    make_a_mistake(ordinary, rare)
    for _ in range(3):  # after which ordinary practice has forgotten it
        ordinary.advance()
        answer_rightly(ordinary)
    aimed = HabitPractice(collection, measure(collection).habits[0])
    assert all(rare in mistakes(aimed) for _ in range(10))


@pytest.mark.parametrize(
    ("days", "period", "labels"),
    [
        (3, "day", ["2 Mar", "5 Mar"]),
        (16, "week", ["2 Mar", "16 Mar"]),
        (310, "month", ["Mar ’26", "Jan ’27"]),
    ],
)
def test_the_period_grows_with_the_history(collection, clock, days, period, labels):
    collection.rate("a0", 1)
    collection.rate("a1", 3)
    clock.advance(days=days)
    collection.rate("a0", 5)
    [section] = report(measure(collection))["Pass rate"]
    assert period in section.title
    assert [(column.label, column.text, column.basis) for column in section.chart.columns] == [
        (labels[0], "50%", "of 2"),
        (labels[1], "100%", "of 1"),
    ]
