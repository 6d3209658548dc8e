from quizzer.store import Selection
from quizzer.study.card_history import history
from quizzer.study.review import Review
from tests.helpers import write_deck

TERMS = "T: Zig\nD: Goes left\n<!-- id: zig -->\n\nT: Zag\nD: Goes right\n"


def test_history_tells_what_was_typed_undone_and_overruled(home, open_collection):
    write_deck(home, "mine", TERMS)
    collection = open_collection()
    review = Review(collection, Selection("mine"))
    turn = review.advance()
    turn.attempt.typed["term"] = "Zag"
    review.submit()
    review.undo()
    turn.attempt.typed["term"] = "nothing like it"
    review.submit()
    review.overrule(4)
    second, first = history(collection, "zig/term")
    assert (first.undone, first.work) == (True, ("✗ Mistake  Zag  (confused with Zag)",))
    assert (second.undone, second.outcome) == (False, "Good")
    assert second.remarks == ("overruled from Again",)
