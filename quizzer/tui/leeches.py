"""A list of the cards that keep lapsing, and the keys that treat the chosen one."""

from typing import TypeVar

from textual import on
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList

from quizzer.collection import Collection
from quizzer.scheduling.state import REST_DAYS
from quizzer.study.leeches import Leech, end_rest, rest
from quizzer.tui import card_actions
from quizzer.tui.page import Page

ResultType = TypeVar("ResultType")

LEECH_KEYS = [
    Binding("l", "lesson", "Lesson", tooltip="Read the lesson of the card that keeps lapsing"),
    Binding("e", "edit", "Edit", tooltip="Edit that card, if it is your own"),
    Binding("r", "rest", f"Rest {REST_DAYS} days", tooltip="Take that card out for a while"),
    Binding("r", "end_rest", "End rest", tooltip="Bring a resting card back now"),
]


class LeechList(OptionList, can_focus=False):
    DEFAULT_CSS = """
    LeechList { height: auto; max-height: 100%; text-wrap: nowrap; text-overflow: ellipsis; }
    """

    def __init__(self, leeches: list[Leech]) -> None:
        super().__init__(*map(_row, leeches))
        self.leeches = list(leeches)
        self.highlighted = 0

    @property
    def chosen(self) -> Leech:
        return self.leeches[self.highlighted or 0]

    def move(self, rows: int) -> None:
        self.highlighted = max(0, min((self.highlighted or 0) + rows, len(self.leeches) - 1))

    def replace_chosen(self, leech: Leech) -> None:
        self.leeches[self.highlighted or 0] = leech
        self.replace_option_prompt_at_index(self.highlighted or 0, _row(leech))


class LeechPage(Page[ResultType]):
    """A page that may show a `LeechList`. Its bindings must include `LEECH_KEYS`."""

    def __init__(self, collection: Collection) -> None:
        super().__init__()
        self._collection = collection

    @property
    def leech_list(self) -> LeechList | None:
        return next(iter(self.query(LeechList)), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action not in (key.action for key in LEECH_KEYS):
            return True
        if self.leech_list is None:
            return False
        leech = self._chosen
        return {
            "lesson": leech.lesson is not None,
            "edit": not leech.card.is_bundled,
            "rest": leech.rests_until is None,
            "end_rest": leech.rests_until is not None,
        }[action]

    def action_lesson(self) -> None:
        from quizzer.tui.lesson import LessonScreen

        if lesson := self._chosen.lesson:
            self.app.push_screen(LessonScreen(lesson))

    def action_edit(self) -> None:
        if edited := card_actions.edit(self, self._collection, self._chosen.card):
            self._show_change(edited.card.id)

    def action_rest(self) -> None:
        with self.saving():
            rest(self._collection, [self._chosen.card.id])
            self._show_change(self._chosen.card.id)

    def action_end_rest(self) -> None:
        with self.saving():
            end_rest(self._collection, [self._chosen.card.id])
            self._show_change(self._chosen.card.id)

    def after_treatment(self) -> None:
        """Brings up to date whatever else the page shows."""

    @on(OptionList.OptionHighlighted)
    def _offer_keys(self) -> None:
        self.refresh_bindings()

    @property
    def _chosen(self) -> Leech:
        return self.query_one(LeechList).chosen

    def _show_change(self, card_id: str) -> None:
        leech = Leech.of(self._collection.entry(card_id), self._collection.today)
        self.query_one(LeechList).replace_chosen(leech)
        self.refresh_bindings()
        self.after_treatment()


def _row(leech: Leech) -> Content:
    style = "$success" if leech.rests_until else "$warning"
    return Content.assemble((f"{leech.standing}  ", style), leech.name)
