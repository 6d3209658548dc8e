"""Everything of the learner's in one file, and that file merged into any home."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from quizzer.errors import QuizzerError
from quizzer.exchange import backup
from quizzer.exchange.backup import SETTINGS, File, Record
from quizzer.exchange.incoming import Progress, Remark
from quizzer.exchange.versions import cards_in, settle
from quizzer.files import safe_name, write_whole
from quizzer.scheduling.events import Event
from quizzer.store import Wording
from quizzer.study.collection import Collection
from quizzer.study.transfer.own_files import OwnFiles, shared_settings
from quizzer.study.transfer.report import Report
from quizzer.study.transfer.staging import Staging


def export_backup(collection: Collection, path: Path) -> dict[str, int]:
    own, counts = OwnFiles(collection), Counter(files=0, events=0)

    def everything() -> Iterator[Record]:
        for name, source in own.paths.items():
            if source.resolve() != path.resolve():
                own.note(file := own.read(name))
                counts["files"] += 1
                yield file
        yield from collection.store.wordings.read(collection.now)
        for _, log in collection.store.log.by_card():
            counts["events"] += len(log)
            yield from log

    write_whole(path, backup.lines(everything()))
    # A full disk must not fail the very backup that escapes it. The cost is a needless conflict.
    with suppress(QuizzerError):
        own.save_notes()
    return counts


def import_backup(collection: Collection, path: Path, progress: Progress, dry_run: bool) -> Report:
    with Staging(collection.home, collection.store, dry_run) as staging:
        merger = _Merger(collection, staging)
        records = backup.records(path, progress)
        wordings: list[Wording] = []
        first_event: list[Record] = []
        for record in records:
            if isinstance(record, Event):
                first_event.append(record)
                break
            merger.take(record) if isinstance(record, File) else wordings.append(record)
        with staging.committing():
            merger.own.save_notes()
            collection.store.wordings.merge(wordings)
            merger.report.events = collection.store.log.merge(_events(chain(first_event, records)))
    return merger.report


def _events(records: Iterator[Record]) -> Iterator[Event]:
    for record in records:
        if not isinstance(record, Event):
            raise QuizzerError("The backup's lines are out of order. Export it again.")
        yield record


class _Merger:
    def __init__(self, collection: Collection, staging: Staging) -> None:
        self.report = Report()
        self.own = OwnFiles(collection)
        self._home, self._staging = collection.home, staging
        self._present = collection.store.cards.by_written_id()

    def take(self, theirs: File) -> None:
        name = theirs.path
        if name == SETTINGS:
            self._home.settings_in(theirs.content, "The backup's config.toml")
            theirs = replace(theirs, content=shared_settings(theirs.content))
        ours = self.own.read(name) if name in self.own.paths else None
        if ours is None:
            self._write(theirs)
        elif (settled := settle(ours, theirs)).kept.digest == ours.digest and not settled.lost:
            self.own.note(settled.kept)
            self.report.unchanged += len(cards_in(theirs))
        elif self.own.is_elsewhere(name):
            reason = "The backup's version differs, but an import never writes outside your home."
            self.report.skipped.append(Remark(str(self.own.paths[name]), reason))
        else:
            self._write(settled.kept, is_needed=settled.kept.digest != ours.digest)
            if settled.rescued and settled.rescued.path not in self.own.paths:
                self._write(settled.rescued)
            if settled.lost:
                self._set_aside(settled.lost, settled.rescued)

    def _write(self, file: File, is_needed: bool = True) -> None:
        self.own.note(file)
        if is_needed:
            content = self.own.content_here(file)
            self._staging.write(self._home.folder / file.path, content, file.modified)
        for card in cards_in(file):
            if not (entry := self._present.get(card.id)):
                self.report.added += 1
                self.report.decks += [card.deck] * (card.deck not in self.report.decks)
            elif (entry.card.front, entry.card.back) == (card.front, card.back):
                self.report.unchanged += 1
            else:
                self.report.updated += 1

    def _set_aside(self, lost: File, rescued: File | None) -> None:
        name = Path(lost.path)
        path = self._home.backups / "conflicts" / f"{safe_name(name.stem)} {lost.digest[:8]}"
        path = path.with_name(path.name + name.suffix)
        self._staging.write(path, lost.content, lost.modified)
        reason = "Changed on both machines. The newer stands"
        reason += f", with the other's own cards in {rescued.path}" if rescued else ""
        self.report.warnings.append(Remark(lost.path, f"{reason}; the older is kept as {path}."))
