import threading
from dataclasses import replace

from textual.events import Key, MouseScrollDown

from quizzer.explorers import LISTINGS, confidence, find
from quizzer.store import Selection
from quizzer.study.exploring import explorer_for
from quizzer.study.practice import Practice
from quizzer.study.review import Review
from quizzer.tui.explore.chooser import ChooserScreen
from quizzer.tui.explore.screen import ExplorerScreen
from quizzer.tui.home import HomeScreen
from quizzer.tui.session import SessionScreen
from quizzer.tui.stats.screen import StatsScreen
from quizzer.tui.widgets.picture_view import PictureView
from tests.helpers import numbered_cards, write_deck
from tests.tui.driving import showing


def exploring(collection, name):
    return showing(collection, lambda: ExplorerScreen(find(name)))


async def test_from_home_by_keys(open_collection):
    collection = open_collection()
    async with showing(collection, lambda: HomeScreen(lambda: collection)) as learner:
        await learner.press("e")
        await learner.press("down", "enter")
        start = learner.sees
        await learner.press("left", "down", "home")
        assert learner.app.screen.shown_values == {"delta": 1.5, "error": 0.5, "divided": False}
        assert "0.125" in learner.sees
        await learner.press("r", "up")
        assert learner.sees == start
        await learner.press("escape")
        assert "Confusion matrix" in learner.sees
        await learner.press("escape", "s")
        assert isinstance(learner.app.screen, StatsScreen)


async def test_every_explorer_fits_a_small_terminal(open_collection):
    async with exploring(open_collection(), "huber") as learner:
        for listing in LISTINGS:
            await learner.app.push_screen(ExplorerScreen(listing))
            await learner.settle()
            explorer, sees = listing.load(), " ".join(learner.sees.split())
            scene = explorer.scene(**learner.app.screen.shown_values)
            assert explorer.to_try in sees
            for control in explorer.controls:
                assert f"{control.label} ◂" in sees
            for label, value in scene.readout:
                assert " ".join(f"{label} {value}".split()) in sees
            assert all(view.size.height >= 12 for view in learner.app.screen.query(PictureView))


async def test_the_list_fits_a_small_terminal_and_one_key_opens_each(open_collection):
    async with showing(open_collection(), ChooserScreen) as learner:
        listed = " ".join(learner.sees.split())
        for key, listing in zip("123456789abc", LISTINGS, strict=True):
            assert f"{key} {listing.name} {listing.summary}" in listed
        await learner.press("c")
        assert LISTINGS[-1].title in learner.sees.splitlines()[0]


async def test_the_mouse_clicks_drags_and_scrolls(open_collection):
    async with exploring(open_collection(), "outlier") as learner:
        pilot, across = learner.pilot, learner.app.screen.sliders[1]
        line = learner.sees.splitlines()[across.region.y]
        less, more = ((line.index(arrow), across.region.y) for arrow in "◂▸")
        await pilot.click(offset=less)
        assert (across.value, across.has_focus) == (8, True)
        await pilot.mouse_down(offset=(less[0] + 1, less[1]))
        assert across.value == 0
        await pilot.hover(offset=(more[0] + 20, more[1]))
        await pilot.mouse_up(offset=more)
        assert across.value == 10
        over_height = (more[0], more[1] - 1)
        learner.app.post_message(MouseScrollDown(None, *over_height, 0, 0, 0, False, False, False))
        await learner.settle()
        assert learner.app.screen.shown_values == {"height": 16, "across": 10}


async def test_a_held_key_skips_to_the_latest_value(open_collection, monkeypatch):
    computed, released = [], threading.Event()

    def slow_scene(p):
        computed.append(p)
        if len(computed) > 1:
            released.wait(10)
        return confidence.scene(p)

    monkeypatch.setattr(confidence, "EXPLORER", replace(confidence.EXPLORER, scene=slow_scene))
    async with exploring(open_collection(), "confidence") as learner:
        await learner.pilot.press("left")
        for _ in range(9):
            learner.app.post_message(Key("left", None))
        await learner.pilot.pause()
        released.set()
        await learner.settle()
        assert computed == [0.8, 0.75, 0.3]
        assert "−ln 0.3 = 1.204" in learner.sees


async def test_a_miss_offers_its_explorer_and_escape_returns(open_collection):
    session = Practice(open_collection(), ["huber"], first_seed=1)
    async with showing(session.collection, lambda: SessionScreen(session)) as learner:
        await learner.press("enter", "x")
        assert "Explore" not in learner.sees
        await learner.press("ctrl+g")
        marked = learner.sees
        assert "x Explore" in marked
        await learner.press("x")
        assert "Explore · Huber loss" in learner.sees
        assert f"Mean Huber loss  {session.current.problem.parts[0].shown}" in learner.sees
        await learner.press("escape")
        assert learner.sees == marked
        await learner.press("3")
        assert "x Explore" not in learner.sees


async def test_time_in_an_explorer_is_not_charged_to_a_flashcard(home, open_collection, clock):
    write_deck(home, "mine", numbered_cards(2, topic="svm"))
    session = Review(open_collection(), Selection(deck="mine"))
    async with showing(session.collection, lambda: SessionScreen(session)) as learner:
        await learner.press("space", "x")
        assert "Explore · SVM" in learner.sees
        clock.advance(minutes=5)
        await learner.press("escape", "1")
        assert session.answered[0].result.answer.seconds == 0


def test_a_card_has_an_explorer_only_where_one_fits(open_collection):
    collection = open_collection()
    fitting = {
        "mae-gives-median": "outlier",
        "huber-joins-smoothly": "huber",
        "term-adam/term": "descent",
        "term-curse-of-dimensionality/term": None,
        "term-prior/term": None,
        "outlier-share": None,
        "adam-moments": None,
        "mcc": None,
    }
    for card_id, name in fitting.items():
        turn = Practice(collection, [card_id]).advance()
        assert explorer_for(turn.card, turn.problem) == (name and find(name)), card_id
