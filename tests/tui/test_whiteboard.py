import re

from quizzer.study import notation_guide
from quizzer.study.interview.mock import Mock
from quizzer.study.interview.question import Question, Section
from quizzer.study.practice import Practice
from quizzer.study.turn import Phase
from quizzer.tui.help import HelpScreen
from quizzer.tui.interview.screen import InterviewScreen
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


def practising(collection, derivation_id):
    return showing(collection, lambda: SessionScreen(Practice(collection, [derivation_id])))


async def test_shapes_roles_and_whole_matrices_stay_in_view_on_a_full_board(open_collection):
    async with practising(open_collection(), "dual-from-lagrangian") as learner:
        await learner.enter("let u = sum_i alpha_i y_i x_i")
        await learner.enter("log(rs) = log r + log s")
        assert "(definition)" in learner.sees
        assert "(aside)" in learner.sees
        await learner.enter("w - u")
        assert "(definition)" in learner.sees
        assert "(aside)" not in learner.sees
        await learner.enter("-sum_i alpha_i y_i")
        await learner.enter("u^T u" + " + sum_i alpha_i" * 12)
        assert "X (n×d), y (n), α (n)" in learner.sees
        assert "Write L without w or b" in learner.sees
        assert "reads as uᵀu" in learner.sees
        assert re.search(r"X = \[[^\n]*\]", learner.sees)
        assert re.search(r"α = \([^\n]*\)", learner.sees)


async def test_earlier_lines_are_recalled_and_the_draft_is_kept(open_collection):
    async with practising(open_collection(), "least-squares-gradient") as learner:
        box = learner.app.focused
        await learner.enter("let r = Xw - y")
        await learner.enter("X^T r")
        await learner.press("up")
        assert box.value == "let r = Xw - y"  # the false line was in the box already
        await learner.press("down", "ctrl+u", "2", "up")
        await learner.press("ctrl+u")
        await learner.enter("dr/dw = X")
        assert box.value == "2"
        seen = []
        for key in ["up"] * 4 + ["down"] * 4:
            await learner.burst(key)
            seen.append(box.value)
        first, false, aside = "let r = Xw - y", "X^T r", "dr/dw = X"
        assert seen == [aside, false, first, first, false, aside, "2", "2"]


async def test_a_question_mark_in_an_empty_box_shows_the_whole_guide(open_collection):
    async with practising(open_collection(), "bce-gradient") as learner:
        await learner.press("?")
        assert all(line in learner.sees for line in notation_guide.as_text().splitlines())
        await learner.press("?")
        assert isinstance(learner.app.screen, HelpScreen)
        await learner.press("escape", "p", "?")
        assert isinstance(learner.app.screen, HelpScreen)
        await learner.press("escape")
        assert learner.app.focused.value == "p"


async def test_a_mock_reads_names_and_recalls_lines_without_losing_the_draft(open_collection):
    collection = open_collection()
    mock = Mock.new(collection, seed=1)
    card = collection.entry("least-squares-gradient").card
    mock.agenda[:0] = [Question(card, Section.WHITEBOARD)]
    async with showing(collection, lambda: InterviewScreen(collection, lambda: mock)) as learner:
        await learner.press("enter")
        await learner.enter("let r = Xw - y")
        await learner.press("2", "r")
        assert "reads as 2r" in learner.sees
        assert "X (n×d), w (d), y (n)" in learner.sees
        await learner.press("up")
        assert learner.app.focused.value == "let r = Xw - y"
        assert mock.question.attempt.unsent_line == "2r"
        assert not set("✓✗") & set(learner.sees)
