import pytest

from quizzer.cards.adding import Draft, NoteForm
from quizzer.collection.editing import add_card, edit_card
from quizzer.errors import QuizzerError
from quizzer.store import Selection
from tests.helpers import write_deck


def test_cards_go_to_the_learners_decks_only(home, open_collection):
    path = write_deck(home, "file", '---\nname = "Named"\n---\nQ: a\nA: b\n')
    collection = open_collection()
    draft = Draft(NoteForm.QUESTION, ("c", "d"))
    with pytest.raises(QuizzerError, match="read-only"):
        add_card(collection, "glossary", draft)
    assert add_card(collection, "named", draft)[0].path == str(path)
    with pytest.raises(QuizzerError, match="Named already has"):
        add_card(collection, "Another", draft)


@pytest.mark.usefixtures("no_bundled_cards")
def test_an_edited_card_cannot_be_added_twice(home, open_collection):
    path = write_deck(home, "mine", "Q: Why regularise a modle?\nA: To curb overfitting\n")
    collection = open_collection()
    path.write_text(path.read_text().replace("modle", "model"))
    draft = Draft(NoteForm.QUESTION, ("Why regularise a model?", "To curb overfitting"))
    with pytest.raises(QuizzerError, match="mine already has"):
        add_card(collection, "Another", draft)


@pytest.mark.usefixtures("no_bundled_cards")
def test_an_edit_finds_the_card_again_and_never_its_neighbour(home, open_collection):
    path = write_deck(home, "mine", "Q: One\nA: 1\n\nQ: Two\nA: 2\n")
    collection = open_collection()
    card = collection.store.cards.search(Selection("mine"))[0].card

    def edited_to(text):
        return edit_card(collection, card, lambda *_: path.write_text(text)).card

    card = edited_to("Q: Wholly different\nA: Words\n\nQ: Two\nA: 2\n")
    assert card.front == "Wholly different"
    with pytest.raises(QuizzerError, match="has no A:"):
        edited_to("Q: Wholly different\n\nQ: Two\nA: 2\n")
    with pytest.raises(QuizzerError, match="no longer loads"):
        edited_to("Q: Two\nA: 2\n")
