from quizzer.errors import QuizzerError
from quizzer.scheduling.events import Activity, EventKind
from quizzer.study.practice import Practice
from quizzer.tui.stats.screen import StatsScreen
from tests.helpers import answer_rightly, numbered_cards, write_deck
from tests.study.erring import make_a_mistake
from tests.tui.driving import showing


async def test_a_new_learner_is_offered_a_review(open_collection):
    collection = open_collection()
    async with showing(collection, lambda: StatsScreen(collection)) as learner:
        assert "Nothing to show yet" in learner.sees
        await learner.press("right", "1", "r")
        assert learner.sees.split()[0] == "Lesson"  # the review opens with its first one


async def test_every_page_and_practising_a_mistake(home, open_collection, clock):
    write_deck(home, "[b]mine", numbered_cards(2))
    collection = open_collection()
    collection.rate("c0", 4)
    clock.advance(days=1)
    practice = Practice(collection, ["bce"])
    for _ in range(2):
        make_a_mistake(practice, "summed")
    practice.advance()
    clock.advance(seconds=42)
    answer_rightly(practice)
    for activity, detail in (
        (Activity.DRILL, {"parts": []}),
        (Activity.INTERVIEW, {"score": 0.8, "self_assessed": True}),
    ):
        collection.record(
            "c1", EventKind.ANSWER, activity=activity, grade=4, sitting=activity, detail=detail
        )

    async with showing(collection, lambda: StatsScreen(collection)) as learner:
        for texts in (
            ["2-day streak. 6 answers on 2 days, 5 today.", "1 today, 0 tomorrow", "↑Today"],
            ["60%", "of 5", "3 Mar"],
            ["[b]mine", "33% of 3"],
            ["Binary cross-entropy", "0:42 / 1:30"],
            ["2 times", "That is the sum", "1-9 Practise"],
            ["keep lapsing", "None."],
            ["100%", "of 1"],
            ["none", "80%"],
        ):
            assert [text for text in texts if text not in learner.sees] == []
            await learner.press("right")
        await learner.press("left", "left", "left", "left", "2")
        assert "2 times" in learner.sees
        await learner.press("1")
        assert "Practice · Binary cross-entropy" in learner.sees
        make_a_mistake(practice, "summed")
        await learner.press("escape")
        await learner.settle()
        assert "3 times" in learner.sees


async def test_a_database_that_refuses_is_explained(open_collection, monkeypatch):
    def refuse():
        raise QuizzerError("Another program has locked it.")

    collection = open_collection()
    monkeypatch.setattr(collection.store.statistics, "catch_up", refuse)
    async with showing(collection, lambda: StatsScreen(collection)) as learner:
        assert "! Another program has locked it." in learner.sees
