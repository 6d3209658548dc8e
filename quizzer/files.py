"""Writing a learner's file so that a crash leaves the old one or the new, never half."""

import os
import shutil
from pathlib import Path

from quizzer.errors import QuizzerError


def write_whole(path: Path, content: bytes) -> None:
    path = path.resolve()  # so that a symbolic link stays one
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise QuizzerError(f"Cannot write {path}: {error.strerror}.") from error
