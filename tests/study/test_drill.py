import pytest

from quizzer.answers import Verdict, mark
from quizzer.card import CardKind
from quizzer.errors import QuizzerError
from quizzer.problem import PartKind
from quizzer.store import Selection
from quizzer.study.drill import Drill
from quizzer.study.drill_record import drill_is_due
from quizzer.study.glossary import Glossary
from quizzer.study.summary import summarise
from tests.helpers import answer_rightly, numbered_cards, write_deck

MINE = Selection(deck="mine")


@pytest.fixture
def collection(home, open_collection):
    write_deck(
        home, "mine", "".join(f"T: x{n}\nD: Means {n}\n<!-- id: t{n} -->\n\n" for n in range(50))
    )
    return open_collection()


def drill_through(collection, missing=0):
    """Misses the first few terms once, and returns the turns."""
    drill = Drill(collection, MINE)
    while drill.advance():
        drill.give_up() if len(drill.answered) < missing else answer_rightly(drill)
    return drill


def asked(drill):
    return [turn.card.id for turn in drill.answered]


def test_the_weeks_cover_the_glossary_with_misses_first(collection, clock):
    first = asked(drill_through(collection, missing=2))
    assert (len(first), first[-2:]) == (22, first[:2])
    clock.advance(weeks=1)
    second = asked(drill_through(collection))
    assert set(second[:2]) == set(first[:2]) == set(first) & set(second)
    clock.advance(weeks=1)
    assert len({*first, *second, *asked(drill_through(collection))}) == 50


def test_a_round_mixes_in_multiple_choice_and_starts_no_card(collection):
    turns = drill_through(collection).answered
    choices = [t.problem.parts[0] for t in turns if t.problem.parts[0].kind is PartKind.CHOICE]
    assert [len(part.choices) for part in choices] == [4] * 5
    assert all(turn.result.state.is_new for turn in turns)


def test_the_summary_compares_weeks_and_names_confused_pairs(collection, clock):
    drill_through(collection, missing=5)
    clock.advance(weeks=1)
    drill = Drill(collection, MINE)
    turn = drill.advance()
    other = "x1" if turn.card.back == "x0" else "x0"
    turn.attempt.typed["term"] = other
    drill.submit()
    assert [term.name for term in turn.attempt.confused_terms] == [turn.card.back, other]
    notes = summarise(drill).notes
    assert [line.split()[-1] for line in notes["Week by week"]] == ["15/20", "0/1"]
    assert notes["Most confused"] == [" and ".join(sorted([turn.card.back, other])) + " (×1)"]
    drill.overrule(4)
    assert summarise(drill).notes["Week by week"][-1].endswith("1/1")


def test_the_reminder_lasts_until_this_weeks_drill_is_done(collection, clock):
    assert drill_is_due(collection)
    drill_through(collection)
    clock.advance(days=6)
    assert not drill_is_due(collection)
    clock.advance(days=1)
    assert drill_is_due(collection)


def test_a_deck_without_terms_says_how_to_write_them(home, open_collection):
    write_deck(home, "mine", numbered_cards(1))
    with pytest.raises(QuizzerError, match="T: and D:"):
        Drill(open_collection(), MINE)


def test_each_bundled_name_passes_for_its_own_term_and_means_no_other(open_collection):
    cards = [entry.card for entry in open_collection().store.cards.of_kind(CardKind.TERM)]
    glossary = Glossary(cards)
    assert len(cards) >= 100
    for card, neighbour in zip(cards, cards[1:] + cards[:1], strict=True):
        term, own, other = (
            glossary.terms[card.id],
            glossary.recall(card),
            glossary.recall(neighbour),
        )
        for name in (term.name, *term.aliases):
            assert mark(own, {"term": name})[0].verdict is Verdict.RIGHT
        (elsewhere,) = mark(other, {"term": term.name})
        asked = glossary.terms[neighbour.id]
        if term.name.lower() not in map(str.lower, asked.aliases):
            assert elsewhere.verdict is not Verdict.RIGHT, term.name
            assert elsewhere.mistake or elsewhere.verdict is Verdict.IMPRECISE, term.name
