import shutil
from pathlib import Path

import pytest

from quizzer.collection.recovery import copies_in, find_copy, recover, recover_lost_decks
from quizzer.errors import QuizzerError
from quizzer.store.restoring import restore
from tests.helpers import numbered_cards, write_deck
from tests.transfer.moving import (
    FIXED,
    TYPO,
    UNRELATED,
    bring,
    faces,
    files,
    lose_database,
    rate_all,
    reviews,
    write,
)


def test_a_missing_database_is_refused_and_every_answer_comes_back(laptop, machine, clock):
    laptop.back_up()
    write(laptop, TYPO, "later")
    rate_all(laptop)
    write(laptop, FIXED, "later")
    laptop.back_up()  # too soon after the last to make another
    before, [backup] = reviews(laptop), laptop.store.backups.newest_first()
    lose_database(laptop)
    with pytest.raises(QuizzerError, match=r"(?s)missing.*restore latest.*start afresh"):
        machine("laptop")
    assert not laptop.home.database.exists()
    assert restore(laptop.home.database, backup, clock()).salvaged == 4
    assert reviews(machine("laptop")) == before


def test_answers_from_before_the_first_backup_come_back(laptop, machine, clock):
    lose_database(laptop)
    with pytest.raises(QuizzerError, match="restore latest"):
        machine("laptop")
    restore(laptop.home.database, None, clock())
    assert list(reviews(machine("laptop")).values()) == [1, 1, 1]


def test_a_backup_is_kept_while_it_alone_holds_an_event(laptop, clock):
    laptop.back_up()
    [first] = laptop.store.backups.newest_first()
    early = shutil.copy(first, laptop.home.folder.parent / "early.db")
    clock.advance(hours=2)
    laptop.rate("c0", 1)
    laptop.back_up()
    [only] = laptop.store.backups.newest_first()
    restore(laptop.home.database, Path(early), clock()).set_aside.unlink()
    clock.advance(hours=2)
    laptop.rate("c1", 4)
    laptop.back_up()
    assert only.exists()
    assert bring(laptop, only).events == 1
    laptop.back_up()
    assert not only.exists()


@pytest.mark.parametrize("name", ["ml", "ML.md", "decks/ml.md"])
def test_a_lost_deck_comes_back_by_name(laptop, name):
    before = files(laptop)
    (laptop.home.decks / "ml.md").unlink()
    copies = copies_in(laptop.home)
    recover(copies, find_copy(copies, name))
    assert files(laptop) == before


def test_restoring_a_deck_keeps_the_one_that_it_replaces(laptop):
    write_deck(laptop.home.folder, "ml", UNRELATED)
    copies = copies_in(laptop.home)
    assert recover(copies, find_copy(copies, "ml")).set_aside.read_text() == UNRELATED


def test_restoring_a_database_brings_back_its_lost_decks_from_any_folder(laptop, clock, tmp_path):
    outside = write_deck(tmp_path / "vault", "notes", FIXED)
    laptop.remember("deck_folders", [str(tmp_path / "vault")])
    laptop.refresh()
    laptop.back_up()
    before = faces(laptop)
    outside.unlink()
    write(laptop, "")
    restore(laptop.home.database, laptop.store.backups.newest_first()[0], clock())
    assert len(recover_lost_decks(laptop.home)) == 2
    assert (faces(laptop), outside.read_text()) == (before, FIXED)


def test_adding_cards_makes_no_more_copies(laptop):
    for count in range(4, 9):
        write(laptop, numbered_cards(count))
    assert len(copies_in(laptop.home).by_name["decks/ml.md"]) == 1
