"""Today's share of the plan."""

from quizzer.collection import Collection
from quizzer.study.plan.inputs import items_of, terms_of
from quizzer.study.plan.planner import Day, Planner


def plan_today(collection: Collection) -> Day:
    """Only the agenda calls this. Everything else asks the agenda."""
    terms = terms_of(collection)
    assert terms is not None
    return next(Planner(items_of(collection), terms).days())
