from quizzer.study.review import Review
from quizzer.tui.session import SessionScreen
from quizzer.tui.stats.screen import StatsScreen
from tests.helpers import make_leech, numbered_cards, write_deck
from tests.tui.driving import showing


async def test_the_summary_offers_an_edit_and_a_rest(
    no_bundled_cards, home, open_collection, clock, monkeypatch
):
    def edit(_screen, collection, card):
        write_deck(home, "mine", numbered_cards(1).replace("Front", "[b]Clearer"))
        collection.refresh()
        return collection.entry(card.id)

    monkeypatch.setattr("quizzer.tui.card_actions.edit", edit)
    write_deck(home, "mine", numbered_cards(1))
    make_leech(collection := open_collection(), clock, "c0")
    async with showing(collection, lambda: SessionScreen(Review(collection))) as learner:
        await learner.press("space", "1", "escape")
        assert "5 lapses  Front c0" in learner.sees
        assert "Lesson" not in learner.sees
        await learner.press("e", "r")
        assert "resting until 21 Mar  [b]Clearer c0" in learner.sees
        assert "Nothing due by tomorrow" in learner.sees
        await learner.press("u")
        state = collection.entry("c0").state
        assert (state.rests_until, state.lapses) == (None, 5)


async def test_progress_offers_a_lesson_and_a_rest(open_collection, clock):
    collection = open_collection()
    for card_id in ("huber", "huber", "svm-dual-two-points"):
        make_leech(collection, clock, card_id)
    async with showing(collection, lambda: StatsScreen(collection)) as learner:
        await learner.press("left", "left", "left")
        assert "9 lapses  Huber loss" in learner.sees
        assert "Edit" not in learner.sees
        await learner.press("down", "l")
        assert learner.app.screen.lesson.id == "svm-dual"
        await learner.press("escape")
        await learner.press("r")
        assert collection.entry("svm-dual-two-points").state.is_resting(collection.today)
        await learner.press("r")
        assert "resting" not in learner.sees
