"""Keys act in the order typed, and no action depends on a key that a terminal may keep."""

import importlib
import inspect
import pkgutil

import pytest
from textual.binding import Binding
from textual.dom import DOMNode

import quizzer.tui
from quizzer.study.interview.mock import Mock
from quizzer.study.practice import Practice
from quizzer.study.review import Review
from quizzer.study.turn import Phase
from quizzer.tui.home import HomeScreen
from quizzer.tui.interview.debrief import DebriefScreen
from quizzer.tui.interview.screen import InterviewScreen
from quizzer.tui.page import Page
from quizzer.tui.plan import PlanScreen
from quizzer.tui.session import SessionScreen
from tests.helpers import answer_in_mock, numbered_cards, write_deck
from tests.tui.driving import showing

KEPT_BY_VS_CODE = {*(f"ctrl+{letter}" for letter in "efgjkpq"), "f1", "f3", "f5", "f10", "f11"}


def screens_and_widgets():
    for found in pkgutil.walk_packages(quizzer.tui.__path__, "quizzer.tui."):
        for _, each in inspect.getmembers(importlib.import_module(found.name), inspect.isclass):
            if issubclass(each, DOMNode) and each.__module__ == found.name:
                yield each


def test_every_action_can_be_reached_in_vs_code():
    checked = set()
    for owner in screens_and_widgets():
        in_menu = [each.binding for each in owner.commands()] if issubclass(owner, Page) else []
        for binding in Binding.make_bindings(vars(owner).get("BINDINGS", [])):
            if binding.key not in KEPT_BY_VS_CODE:
                continue
            checked.add(binding.key)
            if issubclass(owner, Page):  # a plain letter would not do: a text box takes it
                assert binding.action in [each.action for each in in_menu], (owner, binding)
            else:
                others = Binding.make_bindings(owner.BINDINGS)
                assert {b.key for b in others if b.action == binding.action} - KEPT_BY_VS_CODE
    assert checked >= {"ctrl+e", "ctrl+f", "ctrl+g", "ctrl+j", "f1"}


def practising(collection, skill):
    session = Practice(collection, [skill], first_seed=1)
    return showing(collection, lambda: SessionScreen(session))


def interviewing(collection, mock):
    return showing(collection, lambda: InterviewScreen(collection, lambda: mock))


async def test_commands_in_the_answer_box_are_obeyed_and_never_marked(open_collection):
    async with practising(open_collection(), "hinge") as learner:
        screen = learner.app.screen
        await learner.burst("enter", *":hint", "enter", *":givup", "enter")
        turn = screen.session.current
        assert (screen.phase, turn.attempt.hints) == (Phase.ANSWERING, 1)
        assert ":giveup" in learner.sees
        await learner.burst(*":GiveUp", "enter")
        assert "Graded Again" in learner.sees
        assert not any(turn.attempt.typed.values())


async def test_the_menu_lists_what_works_now_and_runs_it(home, open_collection):
    write_deck(home, "mine", numbered_cards(3))
    collection = open_collection()
    session = Review(collection, collection.select("mine"))
    async with showing(collection, lambda: SessionScreen(session)) as learner:
        await learner.burst("ctrl+l")
        assert "Edit this card" in learner.sees
        assert "Give up" not in learner.sees
        await learner.burst(*"show", "enter", *":easy", "enter", "space", "1")
    graded = [[event.grade for event in collection.store.log.history(f"c{n}")] for n in (0, 1)]
    assert graded == [[5], [1]]


async def test_notes_and_ticks_typed_at_once_all_count(open_collection, clock):
    collection = open_collection()
    mock = Mock.new(collection, 12, seed=1)
    while not mock.question.is_open:
        answer_in_mock(mock, clock, pace=0.1)
    async with interviewing(collection, mock) as learner:
        mock = learner.app.screen_stack[1].mock  # resumed from the disk
        question = mock.question
        new_line = ["ctrl+l", *"new", "enter"]
        await learner.burst("enter", "a", *new_line, "b", "enter", "1", "2", "enter")
    assert (question.attempt.notes, question.attempt.ticks) == ("a\nb", [0, 1])
    assert question in mock.answered


async def test_time_running_out_closes_the_menu(open_collection, clock):
    collection = open_collection()
    async with interviewing(collection, Mock.new(collection, 5, seed=1)) as learner:
        await learner.burst("enter", *"zzz", "ctrl+l")
        clock.advance(minutes=6)
        learner.app.screen_stack[1].tick()
        await learner.settle()
        assert list(map(type, learner.app.screen_stack[1:])) == [InterviewScreen, DebriefScreen]


async def test_the_plan_form_keeps_up(open_collection):
    collection = open_collection()
    async with showing(collection, lambda: PlanScreen(collection)) as learner:
        await learner.burst(*"2026-03-04", "tab", "ctrl+u", *"40", "enter")
    settings = collection.home.settings()
    assert (str(settings.interview_date), settings.plan_minutes) == ("2026-03-04", 40)


@pytest.mark.parametrize("while_opening", [False, True])
async def test_keys_wait_for_a_new_screen_and_for_its_search(home, open_collection, while_opening):
    write_deck(home, "mine", numbered_cards(9, "zq"))
    collection = open_collection()
    keys = ["b", *"zq7", "ctrl+s"]

    class TypedAt(HomeScreen):
        def on_mount(self):
            for key in reversed(keys if while_opening else []):
                self.app.press_next(key)

    async with showing(collection, lambda: TypedAt(lambda: collection)) as learner:
        await learner.burst(*([] if while_opening else keys))
        assert "^l Menu" in learner.sees  # though the bar has no room for every key
    assert collection.entry("zq7").state.suspended
