from quizzer.study.practice import Practice
from quizzer.study.turn import Phase
from quizzer.tui.session import SessionScreen
from tests.tui.driving import showing


async def test_a_false_line_is_refuted_and_handed_back_and_a_true_one_finishes(open_collection):
    session = Practice(open_collection(), ["bce-gradient"])
    async with showing(session.collection, lambda: SessionScreen(session)) as learner:
        await learner.enter("y - p")
        assert "✗ y − p" in learner.sees
        assert "your line is" in learner.sees
        assert learner.app.focused.value == "y - p"
        await learner.press("ctrl+u", "ctrl+t")
        assert "Hint" in learner.sees
        await learner.enter("p - y")
        assert learner.app.screen.phase is Phase.MARKED
        assert "Graded Hard" in learner.sees
    [answer] = session.collection.store.log.history("bce-gradient")
    assert [line["verdict"] for line in answer.detail["lines"]] == ["does-not-follow", "follows"]


async def test_an_unreadable_line_costs_nothing_and_giving_up_shows_a_route(open_collection):
    session = Practice(open_collection(), ["bce-gradient"])
    async with showing(session.collection, lambda: SessionScreen(session)) as learner:
        await learner.enter("p - q")
        assert not session.current.attempt.board.lines
        await learner.press("ctrl+u")
        await learner.enter("p - y")
        assert "Graded Easy" in learner.sees
        await learner.press("enter", "ctrl+g")
        assert "One route" in learner.sees
        assert "Graded Again" in learner.sees
