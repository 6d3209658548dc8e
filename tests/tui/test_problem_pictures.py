from quizzer.study.practice import Practice
from quizzer.tui.session import SessionScreen
from tests.tui.driving import showing

TITLE = "A ring reaches"


def practising(collection, size):
    session = Practice(collection, ["knn-vote", "dot-product"], first_seed=1)
    return session, showing(collection, lambda: SessionScreen(session), size)


async def test_on_a_small_screen_the_picture_waits_behind_a_key(open_collection):
    session, sitting = practising(open_collection(), (80, 24))
    async with sitting as learner:
        await learner.press("p")
        assert "worked example" in learner.sees
        assert TITLE in learner.sees

        await learner.press("enter", "p")
        assert TITLE not in learner.sees
        assert session.current.attempt.typed == {"distances": "p"}

        await learner.press("ctrl+g")
        solution = session.current.problem.steps[-1].text
        assert all(text in learner.sees for text in ("Not answered", solution, "p Picture"))
        assert TITLE not in learner.sees
        await learner.press("p")
        assert all(text in learner.sees for text in (TITLE, "x₁ →", "p Solution"))
        await learner.press("p")
        assert solution in learner.sees
        await learner.press("p", "escape")
        assert solution in learner.sees

        await learner.press("p", "ctrl+z")
        assert TITLE not in learner.sees
        await learner.press("ctrl+g", "p", "enter")
        assert "Picture" not in learner.sees


async def test_escape_still_finishes_while_the_picture_is_hidden(open_collection):
    _, sitting = practising(open_collection(), (80, 24))
    async with sitting as learner:
        await learner.press("enter", "ctrl+g", "escape")
        assert "Practice summary" in learner.sees


async def test_a_large_screen_has_the_sketch_and_then_the_picture(open_collection):
    session, sitting = practising(open_collection(), (160, 50))
    async with sitting as learner:
        assert TITLE in learner.sees
        await learner.press("enter", "ctrl+t")
        assert "The points and the query" in learner.sees
        assert TITLE not in learner.sees

        await learner.press("ctrl+g")
        together = ("Not answered", session.current.problem.steps[-1].text, TITLE, "x₁ →")
        assert all(text in learner.sees for text in together)
        await learner.pilot.resize_terminal(100, 50)
        await learner.settle()
        assert all(text in learner.sees for text in together)
        await learner.pilot.resize_terminal(80, 24)
        await learner.settle()
        assert "p Picture" in learner.sees
        assert TITLE not in learner.sees
