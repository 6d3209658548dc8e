"""Where the decks and data that ship with quizzer are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries both folders inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "decks").is_dir() else _PACKAGE.parent

DECKS = _ROOT / "decks"
DATA = _ROOT / "data"
TOPICS_FILE = DATA / "topics.toml"


def contents(folder: Path) -> list[Path]:
    """Lists a folder, apart from the hidden files and backups that editors leave in it."""
    return sorted(path for path in folder.glob("[!.#]*") if not path.name.endswith("~"))
