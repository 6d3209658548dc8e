"""Whether a learner is new enough to be asked for a track and an interview date."""

from contextlib import suppress

from quizzer.collection import Collection
from quizzer.errors import QuizzerError

_ASKED = "first-run-asked"


def is_first_run(collection: Collection) -> bool:
    settings, store = collection.settings, collection.store
    if settings.track or settings.levels:
        return False
    return store.log.is_empty() and not store.key_values.get(_ASKED)


def end_first_run(collection: Collection) -> None:
    with suppress(QuizzerError):  # on a full disk, the learner is simply asked again next time
        collection.store.key_values.save(_ASKED, True)
