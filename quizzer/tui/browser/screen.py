"""The browser: a search box, the cards that match, and the chosen one in full."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.widgets import Input, Static

from quizzer.collection import Collection, browsing, changes
from quizzer.collection.browsing import Filter, filters_of
from quizzer.collection.changes import Action, Change
from quizzer.collection.decks_off import decks_off, switch_deck
from quizzer.collection.editing import own_decks
from quizzer.curriculum.lessons import Lesson, lesson_of
from quizzer.errors import QuizzerError
from quizzer.figures import counted
from quizzer.store import Selection
from quizzer.study.card_history import history
from quizzer.study.syllabus import Syllabus
from quizzer.tui import card_actions
from quizzer.tui.browser.adding import AddScreen
from quizzer.tui.browser.card_list import CardList
from quizzer.tui.browser.card_view import CardView
from quizzer.tui.browser.dialogs import Choice, Menu, Switch, Switchboard
from quizzer.tui.changer import Changer
from quizzer.tui.key_order import BEFORE_KEYS
from quizzer.tui.page import Page
from quizzer.tui.widgets.bars import TitleBar
from quizzer.tui.widgets.line_input import LineInput
from quizzer.typeset import one_line

# With priority, since the search box has its own uses for several of these keys.
_key = partial(Binding, priority=True)
_NEED_A_CARD = ("zoom", "edit", "know", "suspend", "reset", "many", "images")


class BrowserScreen(Page[None]):
    TITLE = "Browse"
    CSS_PATH = "browser.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (130, "-wide")]
    BINDINGS = [
        _key("down", "move(1)", show=False, key_display="↑ ↓", tooltip="Choose a card"),
        _key("up", "move(-1)", show=False),
        _key("pagedown", "page(1)", show=False, key_display="pgup pgdn", tooltip="A page on"),
        _key("pageup", "page(-1)", show=False),
        _key("enter", "zoom", "History", tooltip="The whole card and its history; again, the list"),
        _key("ctrl+o", "images", "Image", tooltip="Open the card's images"),
        _key("ctrl+z", "undo", "Undo", tooltip="Undo the last know, suspend or reset"),
        _key("ctrl+f", "filter", "Filter", tooltip="Narrow by state, deck, topic, lesson or tag"),
        _key("ctrl+n", "add", "Add", tooltip="Write a new card"),
        _key("ctrl+e", "edit", "Edit", tooltip="Open the card in $VISUAL or $EDITOR"),
        _key("ctrl+a", "many", "All", tooltip="Know, suspend or reset the whole list or lesson"),
        _key("ctrl+y", "know", "Know", tooltip="I know this card: ask it next in 30 days"),
        _key("ctrl+s", "suspend", "Suspend", tooltip="Stop asking this card, or start again"),
        _key("ctrl+d", "decks", "Decks", tooltip="Switch whole decks off and on"),
        _key("ctrl+r", "reset", "Reset", tooltip="Make this card new again"),
        _key("escape", "back", "Back", tooltip="Clear the search and filters; then go back"),
    ]
    HELP_NOTE = "Type to search. A ! marks a card that keeps lapsing."

    def __init__(self, collection: Collection) -> None:
        super().__init__()
        self._collection = collection
        self._selection = Selection()
        self._searching = asyncio.Lock()
        self._last_deck = ""
        self._box = LineInput(placeholder="Type to search every card")
        self._list = CardList(collection)
        self._view = CardView()
        self._changer = Changer(self, collection, lambda: self._list.move(0))

    def compose_page(self) -> ComposeResult:
        with Horizontal(classes="box"):
            yield Static("›", classes="caret")
            yield self._box
        with Container(id="panes"):
            yield from (self._list, self._view)

    def on_mount(self) -> None:
        self._select(self._selection)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        entry = self._list.chosen
        if action == "undo":
            return self._changer.can_undo
        if action == "images" and entry:
            return bool(card_actions.images_of(entry.card))
        return entry is not None or action not in _NEED_A_CARD

    @on(Input.Changed)
    def _search_as_typed(self) -> None:
        if self._box.value != self._selection.text:
            self.remove_class("-zoomed")
            self._select(replace(self._selection, text=self._box.value))

    def _select(self, selection: Selection, card_id: str = "", place: int = 0) -> None:
        """Lists the matches, and chooses this card if it is among them, or else this place."""
        self._selection = replace(selection)  # a copy, by which `_search` knows it is the latest
        self._search(self._selection, card_id, place)

    @work(group=BEFORE_KEYS)
    async def _search(self, selection: Selection, card_id: str, place: int) -> None:
        collection = self._collection

        def look() -> tuple[list[str], frozenset[str]]:
            ids = collection.store.cards.matching(selection, collection.today)
            return ids, decks_off(collection)

        async with self._searching:  # one at a time, so that those overtaken never start
            if selection is not self._selection:
                return
            try:
                ids, self._list.decks_off = await asyncio.to_thread(look)
            except QuizzerError as error:
                card_actions.warn(self, str(error))
                return
        if selection is self._selection:
            self._list.show(ids, ids.index(card_id) if card_id and card_id in ids else place)

    @on(CardList.Moved)
    def _show_chosen(self) -> None:
        entry, total = self._list.chosen, len(self._list.ids)
        self._view.visible = entry is not None
        if entry:
            self._view.show(entry, self._list.decks_off, history(self._collection, entry.card.id))
        elif not total:
            self.remove_class("-zoomed")
        self.query_one(TitleBar).show(
            "Browse",
            *(f"{each.noun} {each.title}" for each in filters_of(self._selection)),
            right=f"Card {self._list.place + 1:,} of {total:,}" if total else "",
        )
        self.refresh_bindings()

    def action_move(self, by: int) -> None:
        if self.has_class("-zoomed"):
            self._view.scroll_relative(y=by, animate=False)
        else:
            self._list.move(by)

    def action_page(self, by: int) -> None:
        pane = self._view if self.has_class("-zoomed") else self._list
        self.action_move(by * max(1, pane.size.height - 1))

    def action_zoom(self) -> None:
        self.toggle_class("-zoomed")

    def action_back(self) -> None:
        if self.has_class("-zoomed"):
            self.remove_class("-zoomed")
        elif self._selection != Selection():
            self._box.value = ""
            self._select(Selection(), self._list.chosen.card.id if self._list.chosen else "")
        else:
            self.dismiss()

    async def action_filter(self) -> None:
        def switch(each: Filter) -> Switch:
            return Switch(
                each.title,
                each.noun,
                is_on=lambda: each in filters_of(self._selection),
                flip=lambda: self._select(each.toggled_in(self._selection)),
            )

        offered = await asyncio.to_thread(browsing.filters, self._collection)
        self.app.push_screen(Switchboard("Filter", list(map(switch, offered)), closes=True))

    def action_decks(self) -> None:
        def flip(deck: str) -> None:
            with self.saving():
                switch_deck(self._collection, deck)
                self._list.decks_off = decks_off(self._collection)
                self._list.move(0)

        def switch(deck: str, size: int) -> Switch:
            return Switch(
                deck,
                counted(size, "card"),
                is_on=lambda: deck not in self._list.decks_off,
                flip=lambda: flip(deck),
            )

        decks = [switch(*deck) for deck in self._collection.store.cards.deck_sizes().items()]
        self.app.push_screen(Switchboard("Decks to study", decks, closes=False))

    def action_know(self) -> None:
        if entry := self._list.chosen:
            self._changer.make(Change.to_cards(changes.KNOW, [entry]))

    def action_suspend(self) -> None:
        if entry := self._list.chosen:
            self._changer.make(Change.to_cards(changes.suspension_for([entry]), [entry]))

    def action_reset(self) -> None:
        if entry := self._list.chosen:
            front = one_line(entry.card.front)[:200]
            self._changer.confirm(Change.to_cards(changes.RESET, [entry]), front)

    def action_many(self) -> None:
        def choices(change: Callable[[Action], object]) -> list[Choice]:
            return [Choice(action.name, partial(change, action)) for action in changes.ACTIONS]

        def run(choice: Choice | None) -> None:
            if choice:
                choice.run()

        listed = f"This list of {counted(len(self._list.ids), 'card')}"
        groups = {listed: choices(partial(self._change_list, listed))}
        if (entry := self._list.chosen) and (lesson := lesson_of(entry.card.id)):
            groups[f"Lesson: {lesson.title}"] = choices(partial(self._change_lesson, lesson))
        self.app.push_screen(Menu("Change many cards", groups), run)

    @work(group=BEFORE_KEYS)
    async def _change_list(self, subject: str, action: Action) -> None:
        with self.saving():
            change = await asyncio.to_thread(
                Change.to_ids, action, self._collection, self._list.ids
            )
            self._changer.confirm(change, subject)

    def _change_lesson(self, lesson: Lesson, action: Action) -> None:
        entries = Syllabus(self._collection).cards_of(lesson)
        self._changer.confirm(Change.to_lesson(action, entries), f"Lesson: {lesson.title}")

    def action_undo(self) -> None:
        self._changer.undo()

    def action_edit(self) -> None:
        if entry := self._list.chosen:
            edited = card_actions.edit(self, self._collection, entry.card) or entry
            self._select(self._selection, edited.card.id, self._list.place)

    def action_images(self) -> None:
        if entry := self._list.chosen:
            card_actions.view_images(self, entry.card)

    async def action_add(self) -> None:
        decks = list(await asyncio.to_thread(own_decks, self._collection))
        beside = self._list.chosen.card.deck if self._list.chosen else ""
        deck = beside if beside in decks else self._last_deck or next(iter(decks), "My cards")
        adding = AddScreen(self._collection, decks, deck)

        def show_added(_: None) -> None:
            if card := adding.last_added:
                self._last_deck, self._box.value = card.deck, ""
                self._select(Selection(), card.id)

        self.app.push_screen(adding, show_added)
