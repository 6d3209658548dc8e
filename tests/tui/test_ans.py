from quizzer.study.practice import Practice
from quizzer.study.turn import Phase
from quizzer.tui.session import SessionScreen
from tests.tui.driving import showing


async def test_the_answer_box_reads_ans(open_collection):
    collection = open_collection()
    session = Practice(collection, ["svm-margin"])
    async with showing(collection, lambda: SessionScreen(session)) as learner:
        if learner.app.screen.phase is Phase.EXAMPLE:
            await learner.press("space")
        await learner.enter("400")
        await learner.press(*"2/ans")
        assert "reads as 0.005" in learner.sees
        await learner.press("enter")
        assert "Follows on" in learner.sees
