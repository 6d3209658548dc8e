"""Brings back a deck, or another file of the learner's, from the copies in the backups."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from quizzer.cards.deck import read_deck
from quizzer.collection.file_copies import Copy, FileCopies, content_at_risk
from quizzer.errors import QuizzerError
from quizzer.files import write_whole
from quizzer.settings import Home
from quizzer.store import Store


@dataclass(frozen=True)
class Recovered:
    copy: Path
    path: Path
    set_aside: Path | None  # the copy of what it replaced


def copies_in(home: Home) -> FileCopies:
    try:
        return FileCopies(home, home.settings().deck_folders)
    except QuizzerError:  # the settings may be the very file to bring back
        return FileCopies(home)


def find_copy(copies: FileCopies, typed: str) -> Copy | None:
    """Finds a copy by its own name. A file's name finds the latest copy that differs from it."""
    every = (copy for versions in copies.by_name.values() for copy in versions)
    if exact := [copy for copy in every if Path(typed).name == copy.path.name]:
        return exact[0]
    names = [name for name in copies.by_name if _is_called(name, typed)]
    if typed in names:
        names = [typed]
    if len(names) > 1:
        raise QuizzerError(f"{typed} could be {' or '.join(names[:5])}. Give one of those.")
    if not names:
        return None
    original, versions = copies.original(names[0]), copies.by_name[names[0]]
    present = original.read_bytes() if original.is_file() else None
    if earlier := [copy for copy in versions if copy.path.read_bytes() != present]:
        return earlier[-1]
    raise QuizzerError(f"{original} is the same as its only copy, so there is nothing to restore.")


def recover(copies: FileCopies, copy: Copy) -> Recovered:
    original, content = copies.original(copy.name), copy.path.read_bytes()
    replaced = content_at_risk(original, content)
    set_aside = copies.keep(original, replaced) if replaced else None
    write_whole(original, content)
    return Recovered(copy.path, original, set_aside)


def recover_lost_decks(home: Home) -> list[Recovered]:
    """Brings back the decks that a newly restored database knew, and that are now gone or empty."""
    copies, recovered = copies_in(home), []
    with closing(Store(home.database)) as store:
        known = [Path(path) for _, path in store.cards.files()]
    for path in known:
        versions = copies.by_name.get(copies.name_of(path))
        # An absent folder outside the home is more likely an unplugged disk than a loss.
        is_reachable = path.is_relative_to(home.folder) or path.parent.is_dir()
        if versions and is_reachable and not read_deck(path).cards:
            recovered.append(recover(copies, versions[-1]))
    return recovered


def _is_called(name: str, typed: str) -> bool:
    ending = f"/{PurePosixPath(typed)}".casefold()
    return f"/{name}".casefold().endswith((ending, f"{ending}.md"))
