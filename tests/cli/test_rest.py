from tests.helpers import make_leech, numbered_cards, write_deck


def test_the_commands_name_a_leech_and_rest_it(
    no_bundled_cards, home, open_collection, clock, quizzer
):
    def leeches():
        return quizzer("stats", "--json").records[0]["leeches"]

    write_deck(home, "mine", numbered_cards(1))
    clock.advance(days=-3650)  # the commands use the real clock
    make_leech(open_collection(), clock, "c0")
    summary = quizzer("review", "--json", typed=["", "1", ":quit"]).records[-1]
    named = {"id": "c0", "name": "Front c0", "lapses": 5, "lesson": None, "rests_until": None}
    assert summary["leeches"] == leeches() == [named]
    for text in (summary["text"], quizzer("stats").out):
        assert all(each in text for each in ("Front c0 (5 lapses)", "mine.md:1", "rest c0`"))
    [card] = quizzer("rest", "c0", "--json").records
    assert leeches() == [named | {"rests_until": card["due"]}]
    assert "c0 is back" in quizzer("rest", "c0", "--undo").out
    assert leeches() == [named]
