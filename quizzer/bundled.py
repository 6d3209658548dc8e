"""Where the decks and data that ship with quizzer are."""

from pathlib import Path

from quizzer.topics import TOPICS

_PACKAGE = Path(__file__).parent
# A wheel carries both folders inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "decks").is_dir() else _PACKAGE.parent

DECKS = _ROOT / "decks"
DATA = _ROOT / "data"


def skill_files() -> list[Path]:
    return _by_topic(DATA / "skills")


def derivation_files() -> list[Path]:
    return _by_topic(DATA / "derivations")


def _by_topic(folder: Path) -> list[Path]:
    return [path for topic in TOPICS if (path := folder / f"{topic}.toml").is_file()]
