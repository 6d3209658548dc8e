from quizzer.curriculum.lessons import lessons
from quizzer.tui.plan import PlanScreen
from tests.tui.driving import showing


async def test_one_key_pulls_in_a_lesson_that_was_left_out(open_collection):
    collection = open_collection()
    async with showing(collection, lambda: PlanScreen(collection)) as learner:
        await learner.press("ctrl+t", "ctrl+z")  # neither has anything to act on yet
        await learner.enter("10 days")
        assert "2026-03-12" in learner.sees
        before = learner.sees.partition("Left out")[2]
        await learner.press("down", "ctrl+t")
        [wanted] = collection.home.settings().lessons_wanted
        title = lessons()[wanted].title
        assert title in before.splitlines()[2]
        assert "is in the plan" in learner.sees
        assert title not in learner.sees.partition("Left out")[2]
        await learner.press("ctrl+z")
        assert learner.sees.partition("Left out")[2] == before
    assert not collection.home.settings().lessons_wanted
