from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from quizzer.study import notation_guide


class NotationScreen(ModalScreen[bool]):
    """Shows the guide to the whiteboard's notation. Its result is whether to list the keys next."""

    BINDINGS = [
        Binding("escape,enter,space,q", "dismiss(False)"),
        Binding("question_mark,f1", "dismiss(True)"),
    ]

    def compose(self) -> ComposeResult:
        rows = (
            Content.assemble((heading, "bold"), rest) for heading, rest in notation_guide.rows()
        )
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_title = notation_guide.TITLE
            dialog.border_subtitle = "? lists the keys · esc closes"
            yield Static(Content("\n").join(rows))
            yield Static("\n".join(notation_guide.NOTES), classes="note", markup=False)
