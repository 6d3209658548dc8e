"""Notices the copies that a sync tool leaves when two machines have changed the same file."""

import re
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path

from quizzer.settings import Home

# Dropbox and Nextcloud, Syncthing, ownCloud, Seafile and Obsidian all put the word in the name.
_CONFLICT = re.compile(
    r"(?i)\s*\([^()]*conflict(?:ed\b|\s*\d|\)).*|\s*\(SFConflict .*"
    r"|\.sync-conflict-\d.*|_conflict-\d.*"
)


def original_of(path: Path) -> Path | None:
    stem = _CONFLICT.sub("", path.stem, count=1)
    return path.with_stem(stem) if stem and stem != path.stem else None


def conflict_copies(home: Home, deck_files: Iterable[Path]) -> Iterator[tuple[Path, str]]:
    """Yields each conflict copy, with advice on what to do about it."""
    # Other tools only add a number or the machine's name, so any second database counts.
    for path in sorted(home.folder.glob("quizzer?*.db")):
        command = shlex.join(["quizzer", "import", str(path)])
        yield path, f"This second database may hold other reviews. Run `{command}`, then delete it."
    for path in [*deck_files, *sorted(home.folder.glob("config?*.toml"))]:
        if (original := original_of(path)) and original.exists():
            advice = "Move what you want to keep into that file, then delete this one."
            yield path, f"This is a sync tool's conflict copy of {original.name}. {advice}"
