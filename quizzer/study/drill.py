"""The weekly glossary drill."""

import uuid
from datetime import date
from itertools import cycle

from quizzer.collection import Collection
from quizzer.errors import QuizzerError
from quizzer.problem import Problem
from quizzer.scheduling import sm2
from quizzer.scheduling.events import Activity
from quizzer.store import Entry, Selection
from quizzer.study.drill_record import DrillRecord, WeekScore, monday_of
from quizzer.study.drill_terms import choose_round, drillable_terms
from quizzer.study.rounds import Round
from quizzer.study.turn import Turn

_MULTIPLE_CHOICE = (False, False, True, False)  # one question in four
_WEEKS_SHOWN = 5
_PAIRS_SHOWN = 3
_BAR_CELLS = 20


class Drill(Round):
    activity = Activity.DRILL
    title = "Drill"
    brisk = True

    def __init__(self, collection: Collection, selection: Selection | None = None) -> None:
        record = DrillRecord(collection)
        terms = drillable_terms(collection, selection)
        chosen = choose_round(collection, terms, record.last_missed())
        if not chosen:
            raise QuizzerError(
                "There are no terms to drill here. Write them as T: and D: pairs, or use "
                "`quizzer topics` to bring back a topic that you skip."
            )
        super().__init__(collection, chosen)
        self._sitting = uuid.uuid4().hex
        self._confusions = record.confusions()
        self._to_recognise = {id_ for id_, choice in zip(chosen, cycle(_MULTIPLE_CHOICE)) if choice}

    def skip(self) -> None:
        """This is not recorded, since it must not take the term out of today's review."""
        self.turn = None

    def closing_notes(self) -> dict[str, list[str]]:
        record, terms = DrillRecord(self.collection), self._poser.glossary.terms
        this_week = monday_of(self.collection.today)
        pairs = [
            f"{' and '.join(sorted(terms[id_].name for id_ in pair))} (×{times})"
            for pair, times in record.confusions().most_common()
            if pair <= terms.keys()
        ]
        return {
            "Week by week": [_score_bar(w, this_week) for w in record.weeks()[-_WEEKS_SHOWN:]],
            "Most confused": pairs[:_PAIRS_SHOWN],
        }

    def _owes_repeat(self, turn: Turn) -> bool:
        return turn.result is not None and not sm2.passes(turn.result.grade)

    def _still_wanted(self, entry: Entry) -> bool:
        return not entry.state.suspended

    def _pose(self, entry: Entry) -> Problem:
        card = entry.card
        repeat = any(turn.card.id == card.id for turn in self.answered)
        if repeat or card.id not in self._to_recognise:
            return self._poser.glossary.recall(card)
        confused = {id_ for pair in self._confusions if card.id in pair for id_ in pair}
        return self._poser.glossary.recognise(card, confused, self.collection.rng)


def _score_bar(week: WeekScore, this_week: date) -> str:
    label = "This week" if week.monday == this_week else f"{week.monday:%d %b %Y}"
    filled = round(_BAR_CELLS * week.right / week.asked)
    return f"{label:12} {'█' * filled}{'░' * (_BAR_CELLS - filled)} {week.right}/{week.asked}"
