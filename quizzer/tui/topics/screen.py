"""Every topic with its level and progress. A topic opens to show its lessons."""

from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList, Static

from quizzer.collection import Collection, changes
from quizzer.collection.changes import Action, Change
from quizzer.collection.levels import set_levels, set_track, want_lesson
from quizzer.settings import Level, Track
from quizzer.study.syllabus import Syllabus
from quizzer.tui.changer import Changer
from quizzer.tui.lesson import LessonScreen, Reading
from quizzer.tui.page import Page
from quizzer.tui.topics.rows import LessonRow, Row, TopicRow, heading
from quizzer.tui.tracks import TrackDialog, track_title
from quizzer.tui.widgets.bars import TitleBar

_hidden = partial(Binding, show=False)
_ON_A_TOPIC = ("unfold", "level")
_ON_A_LESSON = ("read", "want", "know", "suspend", "reset")


class TopicsScreen(Page[None]):
    TITLE = "Topics"
    BINDINGS = [
        Binding("enter", "unfold", "Lessons", tooltip="Show or hide this topic's lessons"),
        _hidden("right", "set_open(True)", key_display="→ ←", tooltip="Show or hide them too"),
        _hidden("left", "set_open(False)"),
        Binding("f", "level('focus')", "Focus", tooltip="Give this topic three times the time"),
        Binding("n", "level('normal')", "Normal", tooltip="Give this topic the usual time"),
        Binding("k", "level('known')", "Known", tooltip="Only spot-check this topic"),
        Binding("s", "level('skip')", "Skip", tooltip="Leave this topic out"),
        Binding("enter", "read", "Read", tooltip="Read this lesson"),
        Binding("l", "want", "Learn next", tooltip="Put this lesson first, or take that back"),
        Binding("k", "know", "Know", tooltip="Mark this lesson's unseen cards as known"),
        Binding("s", "suspend", "Suspend", tooltip="Suspend or unsuspend this lesson's cards"),
        Binding("r", "reset", "Reset", tooltip="Make this lesson's cards new again"),
        _hidden("ctrl+z,u", "undo", "Undo", tooltip="Undo the last know, suspend or reset"),
        _hidden("t", "track", "Track", tooltip="Set every level at once, by choosing a track"),
        _hidden("p", "place", "Placement", tooltip="Find your levels with a placement check"),
        Binding("escape,q", "dismiss", "Back", tooltip="Go back"),
    ]

    def __init__(self, collection: Collection) -> None:
        super().__init__()
        self._collection = collection
        self._syllabus = Syllabus(collection)
        self._changer = Changer(self, collection, self._reload)
        self._open: set[str] = set()
        self._rows: list[Row] = []
        self._list = OptionList(classes="listing")
        self._heading = Static(id="columns")
        self._about = Static(id="about", classes="section", markup=False)

    def compose_page(self) -> ComposeResult:
        yield Static(
            Content.assemble(
                ("t", "bold $accent"),
                " Change the track   ",
                ("p", "bold $accent"),
                " Find your levels with a placement check",
            ),
            id="setup",
        )
        yield from (self._heading, self._list, self._about)

    def on_mount(self) -> None:
        self._draw()

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    @property
    def _chosen(self) -> Row | None:
        return self._rows[self._list.highlighted or 0] if self._rows else None

    @property
    def _lesson(self) -> LessonRow:
        assert isinstance(self._chosen, LessonRow)
        return self._chosen

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _ON_A_TOPIC:
            return isinstance(self._chosen, TopicRow)
        if action in _ON_A_LESSON:
            return isinstance(self._chosen, LessonRow)
        return self._changer.can_undo if action == "undo" else True

    def _reload(self) -> None:
        self._syllabus = Syllabus(self._collection)
        self._draw()

    def _draw(self) -> None:
        """Lists the rows again. If the chosen lesson is now hidden, its topic is chosen."""
        chosen, settings, top = self._chosen, self._collection.settings, self._list.scroll_y
        self._rows = []
        for topic in self._syllabus.topics():
            self._rows.append(TopicRow(topic, topic.id in self._open))
            for lesson in topic.lessons if topic.id in self._open else ():
                entries = self._syllabus.cards_of(lesson)
                is_wanted = lesson.id in settings.lessons_wanted
                self._rows.append(LessonRow(topic, lesson, entries, is_wanted))
        width = self._list.size.width - 1  # which leaves room for the scroll bar
        self._heading.update(heading(width))
        self._list.set_options(row.line(width) for row in self._rows)
        self._list.scroll_to(y=top, animate=False, immediate=True)
        places = {row.key: place for place, row in enumerate(self._rows)}
        self._list.highlighted = places.get(chosen.key, places[chosen.topic.id]) if chosen else 0
        track = track_title(settings.track or Track.EVERYTHING)
        changed = ", with your changes" if settings.levels else ""
        self.query_one(TitleBar).show("Topics", right=f"Track: {track}{changed}")

    @on(OptionList.OptionHighlighted)
    def _describe(self) -> None:
        self._about.update(self._chosen.description if self._chosen else "")
        self.refresh_bindings()

    @on(OptionList.OptionSelected)
    def _select(self) -> None:
        if isinstance(self._chosen, LessonRow):
            self.action_read()
        else:
            self.action_unfold()

    def action_unfold(self) -> None:
        if row := self._chosen:
            self.action_set_open(row.topic.id not in self._open)

    def action_set_open(self, is_open: bool) -> None:
        if not (row := self._chosen):
            return
        self._open = self._open | {row.topic.id} if is_open else self._open - {row.topic.id}
        self._draw()
        if is_open and isinstance(row, TopicRow):
            place = self._list.highlighted or 0
            last_in_view = place + len(row.topic.lessons) + 1 - self._list.size.height
            top = min(place, max(self._list.scroll_y, last_in_view))
            self._list.scroll_to(y=top, animate=False)

    def action_level(self, level: str) -> None:
        if row := self._chosen:
            with self.saving():
                set_levels(self._collection, {row.topic.id: Level(level)})
            self._draw()

    def action_track(self) -> None:
        def follow(track: Track | None) -> None:
            if track:
                with self.saving():
                    set_track(self._collection, track)
                self._draw()

        self.app.push_screen(TrackDialog(self._collection.settings), follow)

    def action_place(self) -> None:
        from quizzer.tui.placement import start_placement

        start_placement(self.app, self._collection, self._reload)

    def action_read(self) -> None:
        row = self._lesson
        knowing = Change.to_lesson(changes.KNOW, row.entries)

        def close(reading: Reading | None) -> None:
            if reading is Reading.KNOWN:
                self._changer.make(knowing)

        self.app.push_screen(LessonScreen(row.lesson, can_know=bool(knowing.card_ids)), close)

    def action_want(self) -> None:
        row = self._lesson
        if not row.is_wanted and row.status in ("suspended", "known", "covered"):
            remedy = "s to unsuspend it" if row.status == "suspended" else "r to start it again"
            self.notify(f"This lesson has no card left to teach. Press {remedy}.")
            return
        with self.saving():
            want_lesson(self._collection, row.lesson.id, is_wanted=not row.is_wanted)
        self._draw()

    def action_know(self) -> None:
        self._change_lesson(changes.KNOW)

    def action_suspend(self) -> None:
        self._change_lesson(changes.suspension_for(self._lesson.entries))

    def action_reset(self) -> None:
        self._change_lesson(changes.RESET)

    def action_undo(self) -> None:
        self._changer.undo()

    def _change_lesson(self, action: Action) -> None:
        row = self._lesson
        self._changer.confirm(Change.to_lesson(action, row.entries), f"Lesson: {row.lesson.title}")
