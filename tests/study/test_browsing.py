from datetime import timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner

from quizzer.cards.adding import Draft, NoteForm
from quizzer.cli.cards import cards
from quizzer.collection.decks_off import decks_off, switch_deck
from quizzer.collection.editing import add_card, edit_card
from quizzer.collection.programs import editor_command, open_images, run_editor
from quizzer.errors import QuizzerError
from quizzer.scheduling.events import EventKind
from quizzer.store import Selection
from quizzer.study.card_history import history
from quizzer.study.drill import Drill
from quizzer.study.drill_record import drill_is_due
from quizzer.study.queue import todays_queue
from quizzer.study.review import Review
from tests.helpers import numbered_cards, write_deck

TERMS = "T: Zig\nD: Goes left\n<!-- id: zig -->\n\nT: Zag\nD: Goes right\n<!-- tags: turn -->\n"


def test_states_and_the_lapsing_flag(home, open_collection, clock):
    write_deck(home, "mine", numbered_cards(5))
    collection = open_collection()

    def listed(standing):
        return collection.store.cards.matching(
            Selection("mine", standing=standing), collection.today
        )

    for _ in range(5):
        assert listed("lapsing") == []
        collection.rate("c1", 1)
        clock.advance(days=1)
    collection.rate("c2", 4)
    collection.record("c3", EventKind.SUSPEND)
    assert list(map(listed, ["new", "due", "learned", "suspended", "lapsing"])) == [
        ["c0", "c4"], ["c1"], ["c2"], ["c3"], ["c1"],
    ]  # fmt: skip
    assert Review(collection, Selection("mine")).advance().standing == "keeps lapsing"
    for _ in range(3):
        assert listed("lapsing") == ["c1"]
        clock.now += timedelta(days=collection.rate("c1", 4).state.interval)
    assert listed("lapsing") == []


def test_the_command_filters_by_tag_and_state(home):
    write_deck(home, "mine", TERMS)
    listed = CliRunner().invoke(cards, ["--deck", "mine", "--tag", "TURN", "--state", "New"])
    assert [line.split(" new ")[1].strip() for line in listed.stdout.splitlines()] == [
        "Goes right",
        "Zag",
    ]


def test_decks_that_are_off_are_studied_only_by_name(home, open_collection, clock):
    write_deck(home, "Mine", TERMS)
    collection = open_collection(decks_off="MINE")
    collection.rate("zig/term", 4)
    clock.advance(days=2)
    for deck in set(collection.store.cards.decks()) - {"Mine"}:
        switch_deck(collection, deck)
    assert todays_queue(collection).entries == []
    assert not drill_is_due(collection)
    with pytest.raises(QuizzerError):
        Drill(collection)
    assert Drill(collection, Selection("Mine")).remaining == 2
    assert len(todays_queue(collection, Selection("Mine")).due) == 1

    switch_deck(collection, "Mine")
    assert {entry.card.deck for entry in todays_queue(collection).entries} == {"Mine"}
    assert decks_off(open_collection()) == set(collection.store.cards.decks()) - {"Mine"}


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


def test_cards_go_to_the_learners_decks_only(home, open_collection):
    path = write_deck(home, "file", '---\nname = "Named"\n---\nQ: a\nA: b\n')
    collection = open_collection()
    draft = Draft(NoteForm.QUESTION, ("c", "d"))
    with pytest.raises(QuizzerError, match="read-only"):
        add_card(collection, "glossary", draft)
    assert add_card(collection, "named", draft)[0].path == str(path)
    with pytest.raises(QuizzerError, match="Named already has"):
        add_card(collection, "Another", draft)


def test_an_edited_card_cannot_be_added_twice(home, open_collection):
    path = write_deck(home, "mine", "Q: Why regularise a modle?\nA: To curb overfitting\n")
    collection = open_collection()
    path.write_text(path.read_text().replace("modle", "model"))
    draft = Draft(NoteForm.QUESTION, ("Why regularise a model?", "To curb overfitting"))
    with pytest.raises(QuizzerError, match="mine already has"):
        add_card(collection, "Another", draft)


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


@pytest.mark.parametrize(
    ("editor", "command"),
    [
        ("emacs -nw", ["emacs", "-nw", "+7", "/a {b}.md"]),
        ("code --wait", ["code", "--wait", "--goto", "/a {b}.md:7"]),
        ("'/my apps/hx'", ["/my apps/hx", "/a {b}.md:7"]),
        (r"/my\ apps/hx -v", ["/my apps/hx", "-v", "/a {b}.md:7"]),
        (r"C:\bin\vim.exe -u C:\rc", [r"C:\bin\vim.exe", "-u", r"C:\rc", "+7", "/a {b}.md"]),
        (r'"\\pc\my apps\hx.exe" -v', [r"\\pc\my apps\hx.exe", "-v", "/a {b}.md:7"]),
    ],
)
def test_editors_are_told_the_line(monkeypatch, editor, command):
    monkeypatch.setenv("VISUAL", editor)
    monkeypatch.setenv("EDITOR", "other")
    assert editor_command(Path("/a {b}.md"), 7) == command


@pytest.mark.parametrize(
    ("editor", "cause"),
    [
        ("", "No editor"),
        ("'vi", "Cannot read"),
        ("no-such-editor", "Cannot run"),
        ("false", "status 1"),
    ],
)
def test_editor_trouble_is_explained(monkeypatch, tmp_path, editor, cause):
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", editor)
    with pytest.raises(QuizzerError, match=cause):
        run_editor(editor_command(tmp_path / "deck.md", 1))


def test_an_unquoted_editor_path_with_spaces_and_backslashes_runs(monkeypatch, tmp_path):
    editor, deck = tmp_path / r"Program Files\edit", tmp_path / "deck.md"
    editor.write_text('#!/bin/sh\necho "$1 $2" > "$3"')
    editor.chmod(0o755)
    monkeypatch.setenv("VISUAL", f"{editor} -f")
    run_editor(editor_command(deck, 7))
    assert deck.read_text() == "-f +7\n"


def test_only_local_images_are_opened(monkeypatch, tmp_path):
    launched = []
    monkeypatch.setattr("click.launch", launched.append)
    for name in ("a plot.PNG", "run.sh"):
        (tmp_path / name).touch()
    (tmp_path / "link.png").symlink_to("run.sh")
    refused = ["run.sh", "link.png", "gone.png", "https://example.invalid/a.png", "%00", "x" * 999]
    assert len(open_images(["a%20plot.PNG", *refused], tmp_path / "deck.md")) == len(refused)
    assert launched == [str(tmp_path / "a plot.PNG")]
