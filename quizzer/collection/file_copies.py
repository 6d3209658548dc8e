"""Copies of the learner's files, kept below `backups/files`.

Quizzer copies each version of a deck that it reads, and any file that it is about to replace. A
copy is deleted only when the next version begins with all of it, as when a card is added.
"""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from quizzer.files import digest, safe_name, write_whole
from quizzer.settings import Home

_COPY_NAME = re.compile(r"(?s)(?P<stem>.+)\.v(?P<version>\d+)-(?P<digest>[\da-f]{8})(?P<suffix>.*)")


@dataclass(frozen=True)
class Copy:
    name: str  # the original's, such as decks/mine.md
    version: int
    digest: str
    path: Path


class FileCopies:
    """It reads the list of copies only once, so make a new one for each piece of work."""

    def __init__(self, home: Home, deck_folders: Sequence[Path] = ()) -> None:
        self.folder = home.backups / "files"
        self._home = home
        self._outside = {
            f"folders/{safe_name(folder.name)}-{digest(os.fsencode(folder))[:4]}": folder
            for folder in deck_folders
        }

    @cached_property
    def by_name(self) -> dict[str, list[Copy]]:
        """Each file's copies, oldest first."""
        found = defaultdict(list)
        for path in self.folder.rglob("[!.]*"):
            if parts := _COPY_NAME.fullmatch(path.name):
                original = path.with_name(parts["stem"] + parts["suffix"])
                name = original.relative_to(self.folder).as_posix()
                found[name].append(Copy(name, int(parts["version"]), parts["digest"], path))
        return {
            name: sorted(found[name], key=lambda copy: (copy.version, copy.digest))
            for name in sorted(found)
        }

    def keep(self, original: Path, content: bytes) -> Path:
        copy = self._copy_for(original, content)
        copies = self.by_name.setdefault(copy.name, [])
        if copy not in copies:
            write_whole(copy.path, content)
            copies.append(copy)
        return copy.path

    def keep_present(self, original: Path) -> None:
        """Copies the file as it is now, and deletes the previous copy if the new one extends it."""
        content = original.read_bytes()
        earlier = self.by_name.get(self.name_of(original), [])[-1:]
        kept = self.keep(original, content)
        for copy in earlier:
            if copy.path != kept and content.startswith(copy.path.read_bytes()):
                copy.path.unlink()
                self.by_name[copy.name].remove(copy)

    def place_for(self, original: Path, content: bytes) -> Path:
        """Returns the path at which `keep` would put the copy."""
        return self._copy_for(original, content).path

    def holds(self, original: Path, content: bytes) -> bool:
        copies = self.by_name.get(self.name_of(original), [])
        return any(copy.path.read_bytes().startswith(content) for copy in reversed(copies))

    def name_of(self, original: Path) -> str:
        for prefix, folder in self._outside.items():
            if original.is_relative_to(folder) and not original.is_relative_to(self._home.decks):
                return f"{prefix}/{original.relative_to(folder).as_posix()}"
        if original.is_relative_to(self._home.folder):
            return original.relative_to(self._home.folder).as_posix()
        return f"folders/other/{original.name}"

    def original(self, name: str) -> Path:
        """A file from a folder that is no longer among `deck_folders` belongs in `decks/`."""
        top, *rest = PurePosixPath(name).parts
        if top != "folders":
            return self._home.folder / name
        folder = self._outside.get(f"{top}/{rest[0]}", self._home.decks / rest[0])
        return folder.joinpath(*rest[1:])

    def _copy_for(self, original: Path, content: bytes) -> Copy:
        name, mark = self.name_of(original), digest(content)[:8]
        copies = self.by_name.get(name, [])
        if copies and copies[-1].digest == mark and copies[-1].path.exists():
            return copies[-1]
        version = copies[-1].version + 1 if copies else 1
        path = self.folder / name
        return Copy(name, version, mark, path.with_stem(f"{path.stem}.v{version}-{mark}"))


def content_at_risk(original: Path, replacement: bytes) -> bytes | None:
    """Returns what the file holds, if replacing it would lose any of that."""
    content = original.read_bytes() if original.is_file() else b""
    return None if replacement.startswith(content) else content
