from collections import Counter

import pytest

from quizzer.cards.rubric import Rubric, read_rubric
from quizzer.collection.check import check_paths
from quizzer.store import Selection
from quizzer.study.agenda import todays_agenda
from quizzer.study.card_history import history
from quizzer.study.interview.debrief import debrief
from quizzer.study.interview.mock import Mock
from quizzer.study.interview.question import Section
from tests.helpers import answer_in_mock, write_deck


def sit(collection, clock, well=True, **terms):
    mock = Mock.new(collection, **terms)
    while mock.question:
        answer_in_mock(mock, clock, well=well)
    return mock


@pytest.mark.parametrize("minutes", [15, 25, 45])
def test_a_mock_goes_through_every_phase_and_fills_its_time(open_collection, clock, minutes):
    mock = sit(open_collection(), clock, minutes=minutes, seed=1)
    assert list(dict.fromkeys(question.phase for question in mock.answered)) == list(Section)
    assert mock.elapsed >= 0.8 * minutes * 60
    assert {question.score for question in mock.answered} == {1}


@pytest.mark.parametrize(("well", "link"), [(True, "deeper"), (False, "simpler")])
def test_a_thread_explains_probes_computes_and_twists(open_collection, clock, well, link):
    mock = sit(open_collection(), clock, well, topic="regression-losses", seed=2)
    opener, probe, computed, twisted, *_ = (q for q in mock.answered if q.phase is Section.THREADS)
    links = dict(opener.card.links)
    assert (probe.card.id, computed.card.id) == (links[link], links["compute"].split()[0])
    assert (twisted.twisted, twisted.givens) == (True, computed.givens)


def test_weak_topics_are_asked_more(open_collection):
    collection = open_collection()
    for entry in collection.store.cards.search(Selection(deck="Skills")):
        collection.rate(entry.card.id, 1 if entry.card.topic == "kernels" else 5)
    asked = Counter(Mock.new(collection, 10, seed=seed).question.card.topic for seed in range(40))
    assert asked.most_common(1)[0][0] == "kernels"


def test_a_crash_between_the_draft_and_the_log_loses_and_doubles_nothing(
    open_collection, clock, monkeypatch
):
    collection = open_collection()
    mock = Mock.new(collection, 10, seed=3)
    with monkeypatch.context() as patch:
        patch.setattr(Mock, "_log_answers", lambda self: None)
        answer_in_mock(mock, clock)
    for _ in range(2):
        Mock.interrupted(open_collection()).save()
    assert collection.entry(mock.answered[0].card.id).state.reviews == 1


def test_the_debrief_keeps_scores_apart_and_follows_the_trend(open_collection, clock):
    collection = open_collection()
    sit(collection, clock, minutes=10, seed=1).close()
    clock.advance(days=2)
    mock = sit(collection, clock, well=False, minutes=10, seed=2)
    next(q for q in mock.answered if q.is_open).attempt.notes = "``` <b>mine</b>"
    report = debrief(mock)
    report.keep()
    kept = report.path.read_text()
    assert "| 2026-03-02 | 100% | 100% |\n| 2026-03-04 | 0% | 0% |" in kept
    assert "````\n``` <b>mine</b>\n````" in kept
    assert all(heading in kept for heading in ("**Solution**", "Common wrong turns", "against par"))
    assert set(report.missed) == {question.card.id for question in mock.answered}


def test_open_questions_join_the_review_only_once_missed(open_collection, clock):
    collection = open_collection(new_per_day=5000)

    def in_queue():
        return {e.card.id for e in todays_agenda(collection).new if e.card.kind == "interview"}

    assert not in_queue()
    mock = sit(collection, clock, well=False, seed=1)
    assert in_queue() == {q.card.id for q in mock.answered if q.is_open and not q.is_story}


def test_a_learners_own_scenario_is_asked_in_order(home, open_collection, clock):
    stages = (
        f"Q: Stage {n}?\nA: Key points:\n- one\n<!-- id: s{n} -->\n<!-- next: s{n + 1} -->\n"
        for n in range(3)
    )
    path = write_deck(home, "mine", "\n".join(stages))
    mock = sit(open_collection(), clock, topic="mine")
    assert [question.card.id for question in mock.answered] == ["s0", "s1", "s2"]
    [fault] = check_paths([path]).faults
    assert "names s3" in fault.message


@pytest.mark.parametrize(
    "back",
    [
        "Key points:\n- a b\n- c\nWrong turns:\n- d",
        "**key points**\n\n1. a\n   b\n2) c\n\n**Common wrong turns:**\n* d",
    ],
)
def test_a_rubric_is_read_as_people_write_it(back):
    assert read_rubric(back) == Rubric(("a b", "c"), ("d",))
    assert read_rubric(f"Prose first.\n{back}") is None


def test_a_derivation_written_in_a_mock_shows_in_its_cards_history(open_collection, clock):
    collection = open_collection()
    mock = sit(collection, clock, minutes=30, seed=1)
    mock.close()
    written = next(question for question in mock.answered if question.card.kind == "derivation")
    [happening] = history(collection, written.card.id)
    assert [line.strip() for line in happening.work] == [
        lines[0] for lines in written.attempt.stages
    ]
