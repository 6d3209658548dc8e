from itertools import product
from math import prod

import pytest

from quizzer.collection.levels import levels
from quizzer.curriculum.lessons import is_core, lesson_of
from quizzer.errors import QuizzerError
from quizzer.scheduling import sm2
from quizzer.settings import Level
from quizzer.store import Selection
from quizzer.study.placement.model import Answer, Belief, Examiner, Form, Question
from quizzer.study.placement.session import Placement
from quizzer.study.turn import Phase
from tests.helpers import answer_rightly


def questions(topic, lessons=4):
    return [
        Question(f"{topic}-{lesson}-{n}", topic, f"{topic}-{lesson}", form, seconds)
        for lesson in range(lessons)
        for n, (form, seconds) in enumerate(
            [(Form.FLASHCARD, 15), (Form.TERM, 15), (Form.TERM, 15), (Form.PROBLEM, 60)]
        )
    ]


def examine(examiner, knows, seconds=900):
    answers = []
    while question := examiner.next_question(answers, seconds):
        answers.append(Answer(question, knows(question), question.seconds))
        seconds -= question.seconds
    return answers


def sit(check, clock, knows):
    while turn := check.advance():
        assert turn.phase is Phase.ANSWERING  # and so no lesson or worked example
        clock.advance(seconds=20)
        if not knows(turn.card):
            check.say_unknown()
        elif turn.attempt.is_self_assessed:
            check.rate(sm2.GOOD)
        else:
            answer_rightly(check)


def touched(collection):
    entries = collection.store.cards.bundled(Selection())
    return [e for e in entries if e.state.reviews or e.state.missed_at or not e.state.is_new]


def test_the_belief_agrees_with_an_enumeration_of_every_state():
    asked = [("a", True), ("a", False), ("b", True), ("c", False)]
    joint = {}
    for (prior, share), *known in product([(0.65, 0.97), (0.15, 0.5), (0.2, 0.03)], *[(0, 1)] * 4):
        right = {name: 0.85 if k else 0.2 for name, k in zip("abcd", known, strict=True)}
        joint[share, *known] = (
            prior
            * prod(share if k else 1 - share for k in known)
            * prod(right[name] if is_right else 1 - right[name] for name, is_right in asked)
        )
    total = sum(joint.values())
    answers = [Answer(Question("", "t", name, Form.TERM, 15), r, 15) for name, r in asked]
    belief = Belief(answers, is_claimed=True)
    assert belief.chance == pytest.approx(sum(p for k, p in joint.items() if k[0] == 0.97) / total)
    for place, name in enumerate("abcd", 1):
        expected = sum(p for k, p in joint.items() if k[place]) / total
        assert belief.chance_of(name) == pytest.approx(expected)


def test_two_quick_misses_end_a_topic():
    answers = examine(Examiner(questions("t"), are_claimed=True), lambda _: False)
    assert [answer.question.form for answer in answers] == [Form.TERM, Form.TERM]
    assert len({answer.question.lesson for answer in answers}) == 2


def test_terms_alone_do_not_pass_a_topic_that_has_a_problem():
    answers = examine(Examiner(questions("t"), are_claimed=True), lambda _: True)
    forms = [answer.question.form for answer in answers]
    assert forms == [Form.TERM, Form.TERM, Form.PROBLEM, Form.TERM]


@pytest.mark.parametrize("slip", range(4))
def test_one_slip_does_not_cost_a_known_topic(slip):
    examiner, results = Examiner(questions("t"), are_claimed=True), iter(range(99))
    answers = examine(examiner, lambda _: next(results) != slip)
    assert examiner.beliefs(answers)["t"].is_known


def test_a_topic_with_a_gap_is_not_known_but_its_other_lessons_are():
    examiner = Examiner(questions("t"), are_claimed=True)
    belief = examiner.beliefs(examine(examiner, lambda q: q.lesson != "t-3"))["t"]
    assert not belief.is_known
    assert sorted(belief.known_lessons) == ["t-0", "t-1", "t-2"]


def test_flashcards_are_asked_when_a_topic_has_nothing_to_mark():
    flashcards = [q for q in questions("t") if q.form is Form.FLASHCARD]
    examiner = Examiner(flashcards, are_claimed=True)
    assert examiner.beliefs(examine(examiner, lambda _: True))["t"].is_known


def test_with_25_topics_the_time_goes_to_whole_topics():
    examiner = Examiner([q for n in range(25) for q in questions(f"t{n}")], are_claimed=False)
    answers = examine(examiner, lambda _: True)
    begun = [belief for belief in examiner.beliefs(answers).values() if belief.answers]
    assert sum(answer.seconds for answer in answers) <= 900
    assert 5 < len(begun) < 25
    assert all(belief.is_known for belief in begun[:-1])


def test_accepting_sets_levels_and_known_lessons_but_invents_no_history(open_collection, clock):
    collection = open_collection(levels={"kernels": "known", "bayes": "focus"})
    check = Placement(collection, ["svm", "optimisers", "kernels", "bayes"], minutes=60)
    sit(
        check,
        clock,
        lambda card: (
            card.topic == "svm" or (card.topic == "optimisers" and lesson_of(card.id).id != "adam")
        ),
    )
    assert all(is_core(turn.card.id) or turn.card.kind == "term" for turn in check.answered)
    assert not touched(collection)
    proposal = check.proposal()
    assert "Foundations" in proposal.caveats[-1]
    proposal.adjust("momentum", Level.NORMAL)
    check.accept(proposal)

    now = levels(collection.settings)
    found = [now[topic] for topic in ("svm", "optimisers", "kernels", "bayes")]
    assert found == [Level.KNOWN, Level.NORMAL, Level.NORMAL, Level.FOCUS]
    assert all(entry.state.is_taken_on_trust for entry in touched(collection))
    known = {lesson_of(entry.card.id) for entry in touched(collection)}
    assert {lesson.topic for lesson in known} == {"optimisers"}
    assert not {"adam", "momentum"} & {lesson.id for lesson in known}
    assert not Placement.resume_or_begin(collection).answers


def test_a_check_is_resumed_with_its_overrules_undos_and_time(open_collection, clock):
    check = Placement(open_collection(), ["svm", "kernels"], minutes=5)
    check.advance()
    clock.advance(seconds=30)
    check.say_unknown()
    check.overrule(sm2.GOOD)
    second = check.advance().card
    check.say_unknown()
    assert check.undo()

    resumed = Placement.resume_or_begin(check.collection)
    assert [answer.is_right for answer in resumed.answers] == [True]
    assert (resumed.seconds_left, resumed.advance().card) == (270, second)
    proposal = resumed.proposal()
    assert (proposal.findings, proposal.undecided, proposal.unexamined) == (
        [],
        ["svm"],
        ["kernels"],
    )
    assert Placement.resume_or_begin(check.collection, minutes=2).seconds_left == 120
    assert not Placement.resume_or_begin(check.collection, ["bayes"]).answers
    assert not touched(check.collection)


def test_a_proposal_that_cannot_be_saved_changes_nothing(open_collection, clock, monkeypatch):
    collection = open_collection()
    check = Placement(collection, ["optimisers"], minutes=60)
    sit(check, clock, lambda card: lesson_of(card.id).id != "adam")

    def refuse(*_):
        raise QuizzerError("The disk is full.")

    monkeypatch.setattr(collection, "remember", refuse)
    with pytest.raises(QuizzerError, match="full"):
        check.accept(check.proposal())
    assert not touched(collection)
    assert Placement.resume_or_begin(collection).answers == check.answers
