"""The whole plan: its days, what it leaves out, and how ready each topic looks."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date
from statistics import mean

from quizzer.collection import Collection
from quizzer.curriculum import topic_title, topics
from quizzer.errors import QuizzerError
from quizzer.figures import counted
from quizzer.scheduling.recall import recall
from quizzer.study.overview import how_soon
from quizzer.study.plan.inputs import MOST_CARDS, items_of, terms_of
from quizzer.study.plan.planner import Day, Item, Planner, Terms
from quizzer.typeset import escaped, markdown_table

_MINUTES_TRIED = (15, 20, 30, 45, 60, 90, 120, 180, 240, 360, 720)


@dataclass(frozen=True)
class Readiness:
    topic: str
    seen: int
    unseen: int
    dropped: int  # of the unseen
    recall: float | None  # of the seen cards on the day, with no more study


@dataclass(frozen=True)
class Outlook:
    terms: Terms
    days: list[Day]
    topics: list[Readiness]
    dropped: list[str]
    minutes_to_fit: int | None
    is_capped: bool

    @property
    def fits(self) -> bool:
        return not self.dropped and not self.days[-1].postponed

    @property
    def markdown(self) -> str:
        terms = self.terms
        left = how_soon((terms.interview - terms.today).days)
        when = f"{terms.interview:%A} {terms.interview}"
        return "\n\n".join(
            [
                f"**Interview on {when}**, {left}, at {terms.minutes} minutes a day.",
                self._verdict(),
                markdown_table(
                    ["Day", "Minutes", "Due", "New", "Extra", "Mock"], map(_day_row, self.days)
                ),
                markdown_table(
                    ["Readiness", "Seen", "Unseen", "Dropped", "Recall of the seen"],
                    map(_topic_row, self.topics),
                ),
                "Recall is an estimate for the day if you studied no more. It says nothing of "
                "unseen cards.",
            ]
        )

    def _verdict(self) -> str:
        cap = f" It weighs {MOST_CARDS:,} started and {MOST_CARDS:,} unseen cards at most."
        if self.fits:
            return "Everything fits." + cap * self.is_capped
        postponed = self.days[-1].postponed
        left_out = [counted(len(self.dropped), "unseen card")] * bool(self.dropped)
        left_out += [counted(postponed, "due review")] * bool(postponed)
        said = [f"**Not everything fits.** The plan drops {' and '.join(left_out)}."]
        if untouched := sum(not t.seen and t.dropped == t.unseen for t in self.topics):
            said.append(f"It leaves {counted(untouched, 'topic')} unstarted.")
        if self.minutes_to_fit:
            said.append(f"About {self.minutes_to_fit} minutes a day would cover it all.")
        else:
            said.append("It would take more days, not only longer ones, to cover it all.")
        said.append("You can switch off decks that you can do without.")
        return " ".join(said) + cap * self.is_capped


def outlook(collection: Collection) -> Outlook:
    if (terms := terms_of(collection)) is None:
        cause = "No interview date is set"
        if stale := collection.settings.interview_date:
            fault = "has passed" if stale < collection.today else "is over a year away"
            cause = f"Your interview date, {stale}, {fault}"
        raise QuizzerError(f"{cause}. Set one with `quizzer plan --date YYYY-MM-DD`.")
    items = items_of(collection)
    planner = Planner(items, terms)
    days = list(planner.days())
    dropped = [item.id for item in planner.items if item.state.is_new]
    unseen = sum(item.state.is_new for item in items)
    more = (minutes for minutes in _MINUTES_TRIED if minutes > terms.minutes)
    short = dropped or days[-1].postponed
    enough = next((m for m in more if short and _fits(items, replace(terms, minutes=m))), None)
    topics = _readiness(items, planner.items, terms.interview)
    return Outlook(
        terms, days, topics, dropped, enough, MOST_CARDS in (unseen, len(items) - unseen)
    )


def _fits(items: list[Item], terms: Terms) -> bool:
    planner = Planner(items, terms)
    *_, last = planner.days(extras=False)
    return not last.postponed and not any(item.state.is_new for item in planner.items)


def _readiness(now: list[Item], then: list[Item], day: date) -> list[Readiness]:
    def estimate(items: list[Item]) -> float | None:
        seen = [recall(item.memory, day) for item in items if not item.state.is_new]
        return mean(seen) if seen else None

    by_topic: dict[str, list[tuple[Item, Item]]] = defaultdict(list, {t: [] for t in topics()})
    for pair in zip(now, then, strict=True):
        by_topic[pair[0].topic].append(pair)
    rows = []
    for topic, pairs in by_topic.items():
        before, after = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        unseen, dropped = (sum(item.state.is_new for item in each) for each in (before, after))
        if pairs:
            seen = len(pairs) - unseen
            rows.append(Readiness(topic, seen, unseen, dropped, estimate(before)))
    return rows


def _day_row(day: Day) -> list[str]:
    counts = [day.minutes, len(day.due), len(day.new), len(day.extra)]
    mock = f"{day.mock_minutes} min" if day.mock_minutes else ""
    return [f"{day.day:%a %d %b}", *(str(count or "·") for count in counts), mock]


def _topic_row(topic: Readiness) -> list[str]:
    estimate = "unseen" if topic.recall is None else f"about {topic.recall:.0%}"
    counts = map(str, (topic.seen, topic.unseen, topic.dropped))
    return [escaped(topic_title(topic.topic)), *counts, estimate]
