from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList, Static

from quizzer.explorers import LISTINGS, Listing
from quizzer.tui.explore.screen import ExplorerScreen
from quizzer.tui.page import Page

# One key opens each explorer, so letters follow when the digits run out.
_KEYS = "123456789abcdef"[: len(LISTINGS)]


class ChooserScreen(Page[None]):
    TITLE = "Explore"
    DEFAULT_CLASSES = "centred"
    BINDINGS = [
        Binding("enter", "start", "Open", tooltip="Open this explorer; the key beside it does too"),
        *(Binding(key, f"open({place})", show=False) for place, key in enumerate(_KEYS)),
        Binding("escape,q", "dismiss", "Back", tooltip="Go back"),
    ]

    def compose_page(self) -> ComposeResult:
        yield Static("Move a control, and watch the maths respond.", classes="headline")
        yield OptionList(
            *(_line(key, listing) for key, listing in zip(_KEYS, LISTINGS, strict=True))
        )

    @on(OptionList.OptionSelected)
    def action_start(self) -> None:
        self.action_open(self.query_one(OptionList).highlighted or 0)

    def action_open(self, place: int) -> None:
        self.query_one(OptionList).highlighted = place
        self.app.push_screen(ExplorerScreen(LISTINGS[place]))


def _line(key: str, listing: Listing) -> Content:
    return Content.assemble(
        (f" {key}  ", "bold $accent"), (listing.name.ljust(12), "bold"), listing.summary
    )
