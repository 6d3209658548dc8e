from quizzer.store import Selection
from quizzer.study.drill import Drill
from quizzer.tui.session import SessionScreen
from tests.helpers import write_deck
from tests.tui.driving import showing


async def test_a_confusion_is_shown_side_by_side_and_repeated_at_the_end(home, open_collection):
    write_deck(home, "mine", "T: Ash\nD: A grey tree.\n\nT: Oak\nD: An acorn tree.\n")
    drill = Drill(open_collection(), Selection(deck="mine"))
    async with showing(drill.collection, lambda: SessionScreen(drill)) as learner:
        first = drill.current.card.back
        [second] = {"Ash", "Oak"} - {first}
        await learner.enter(second)
        assert any("grey" in row and "acorn" in row for row in learner.sees.splitlines())
        await learner.press("enter")
        await learner.enter(second.lower())
        assert f"✓ Right: {second}" in learner.sees
        await learner.enter(first)
        assert "1/2" in learner.sees
        assert "Ash and Oak" in learner.sees
