from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from quizzer import typeset
from quizzer.collection import Collection
from quizzer.study.interview.debrief import Debrief
from quizzer.study.practice import Practice
from quizzer.tui.page import Page
from quizzer.tui.session import SessionScreen


class DebriefScreen(Page[None]):
    TITLE = "Debrief"
    CSS_PATH = "interview.tcss"
    BINDINGS = [
        Binding("down", "scroll", "Scroll", key_display="↑↓ pgup pgdn", tooltip="Scroll"),
        Binding("p", "practise", "Practise the misses", tooltip="Practise what you missed"),
        Binding("escape,q", "dismiss", "Close", tooltip="Close; the Markdown copy stays"),
    ]

    def __init__(self, collection: Collection, debrief: Debrief) -> None:
        super().__init__()
        self._collection = collection
        self.debrief = debrief
        self._missed = [id_ for id_ in debrief.missed if collection.store.cards.get(id_)]

    def compose_page(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(self.debrief.headline, classes="headline", markup=False)
            if self.debrief.path.exists():
                kept = typeset.safe(f"A copy is in {self.debrief.path}")
                yield Static(kept, id="kept", markup=False)
            for heading, markdown in self.debrief.sections:
                section = Static(typeset.render(markdown), classes="section")
                section.border_title = Content(heading)
                yield section

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "practise" or bool(self._missed)

    def action_practise(self) -> None:
        self.app.push_screen(SessionScreen(Practice(self._collection, self._missed)))
