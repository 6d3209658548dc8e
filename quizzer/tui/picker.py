"""Chooses what to practise."""

from itertools import groupby

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from quizzer.card import Card, CardKind
from quizzer.collection import Collection
from quizzer.collection.catalogue import catalogue
from quizzer.curriculum import topic_title
from quizzer.study.practice import Practice, skills_named
from quizzer.tui.page import Page
from quizzer.tui.session import SessionScreen
from quizzer.tui.widgets.line_input import LineInput


class PickerScreen(Page[None]):
    TITLE = "Practise"
    BINDINGS = [
        Binding("enter", "start", "Start", tooltip="Practise this skill or topic"),
        Binding("down", "move('cursor_down')", "Choose", key_display="↑↓", tooltip="Choose"),
        Binding("up", "move('cursor_up')", show=False),
        Binding("pagedown", "move('page_down')", show=False),
        Binding("pageup", "move('page_up')", show=False),
        Binding("escape", "dismiss", "Back", tooltip="Go back"),
    ]

    def __init__(self, collection: Collection) -> None:
        super().__init__()
        self._collection = collection
        self._list = OptionList(classes="listing")
        self._list.can_focus = False

    def compose_page(self) -> ComposeResult:
        yield LineInput(placeholder="Type to find a skill, derivation or topic").add_class("search")
        yield self._list

    def on_mount(self) -> None:
        self._list_matches("")

    @on(Input.Changed)
    def _filter(self, event: Input.Changed) -> None:
        self._list_matches(event.value)

    async def action_move(self, action: str) -> None:
        await self._list.run_action(action)

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def action_start(self) -> None:
        if (option := self._list.highlighted_option) and option.id:
            practice = Practice(self._collection, skills_named(option.id))
            self.app.push_screen(SessionScreen(practice))

    def _list_matches(self, text: str) -> None:
        words = text.casefold().split()
        matches = [
            card
            for card in catalogue().values()
            if all(
                w in f"{card.id} {card.kind} {card.front} {topic_title(card.topic)}".casefold()
                for w in words
            )
        ]
        options = []
        for topic, cards in groupby(matches, lambda card: card.topic):
            heading = Content.assemble((topic_title(topic), "bold"), ("  every skill", "$muted"))
            options.append(Option(heading, id=topic))
            options += (_option(card) for card in cards)
        self._list.set_options(options or [Option("No skill matches.", disabled=True)])
        self._list.highlighted = (1 if words else 0) if options else None


def _option(card: Card) -> Option:
    note = "  derivation" if card.kind is CardKind.DERIVATION else ""
    return Option(Content.assemble(f"  {card.front}", (note, "$muted")), id=card.id)
