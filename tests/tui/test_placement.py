from textual.screen import Screen

from quizzer.settings import Level
from quizzer.tui.placement import start_placement
from tests.tui.driving import showing


async def test_from_the_tick_list_to_an_adjusted_proposal(open_collection):
    collection, closed = open_collection(), []
    async with showing(collection, Screen) as learner:
        start_placement(learner.app, collection, lambda: closed.append(True))
        await learner.settle()
        await learner.burst("down", "space", "enter")
        check = learner.app.screen.session
        assert check.claims == ["regression-losses"]
        await learner.burst("ctrl+s", "ctrl+y", "ctrl+n", "escape")
        assert "Too few answers to tell: Regression losses" in learner.sees
        await learner.burst("c", *":giveup", "enter")
        assert "0 of 2 right" in learner.sees
        await learner.burst("space", "enter")
        assert closed == [True]
    assert collection.settings.levels == {"regression-losses": Level.FOCUS}
    assert not any(collection.store.log.history(turn.card.id) for turn in check.answered)
