"""The list of tracks, for the first run and for the topics screen."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from quizzer.curriculum import topics
from quizzer.figures import counted
from quizzer.settings import Level, Settings, Track

_SUITS = {
    Track.EVERYTHING: "You are not sure yet, or want it all",
    Track.CLASSICAL: "You need the basics, without deep learning",
    Track.DATA_SCIENTIST: "You will analyse data and run experiments",
    Track.ML_ENGINEER: "You will train models and deploy them",
    Track.LLM_ENGINEER: "You will work on large language models",
}


def track_title(track: Track) -> str:
    first, *rest = track.split("-")
    return " ".join([first.upper() if first in ("ml", "llm") else first.capitalize(), *rest])


class TrackList(OptionList):
    def __init__(self, current: Track | None = None) -> None:
        super().__init__(*(_line(track, is_chosen=False) for track in _SUITS))
        self.highlighted = list(_SUITS).index(current or Track.EVERYTHING)

    @property
    def chosen(self) -> Track:
        return list(_SUITS)[self.highlighted or 0]

    @on(OptionList.OptionHighlighted)
    def _move_the_dot(self) -> None:
        for place, track in enumerate(_SUITS):
            self.replace_option_prompt_at_index(place, _line(track, is_chosen=track is self.chosen))


class TrackDialog(ModalScreen[Track]):
    BINDINGS = [Binding("escape,q", "dismiss")]

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._tracks = TrackList(settings.track)
        self._note = "A track sets every topic's level. Your progress is kept."
        if settings.levels or settings.lessons_wanted:
            self._note += " It replaces the levels and the next lessons that you have chosen."

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Track"
            dialog.border_subtitle = "enter chooses · esc closes"
            yield from (self._tracks, Static(self._note, classes="note"))

    @on(OptionList.OptionSelected)
    def _choose(self) -> None:
        self.dismiss(self._tracks.chosen)


def _line(track: Track, *, is_chosen: bool) -> Content:
    studied = sum(topic.level_on(track) is not Level.SKIP for topic in topics().values())
    return Content.assemble(
        (" ● ", "$accent") if is_chosen else (" ○ ", "$muted"),
        (f"{track_title(track):16}", "bold"),
        f"{_SUITS[track]:43}",
        (f"{counted(studied, 'topic'):>10}", "$muted"),
    )
