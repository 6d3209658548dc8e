import shutil
import signal
import sys

import pytest

from tests.helpers import numbered_cards, write_deck

if sys.platform == "linux":
    from tests.faults import processes
else:
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture(scope="session")
def model_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("model")
    write_deck(home, "mine", numbered_cards(40))
    (home / "config.toml").write_text("new_per_day = 40\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QUIZZER_HOME", str(home))
        processes.run("due").succeeds()
    return home


@pytest.fixture(autouse=True)
def _learner(model_home, home, monkeypatch):
    """A home with 40 new flashcards, c0 to c39, in the deck `mine`."""
    shutil.copytree(model_home, home)
    for name in ("COLUMNS", "LINES", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    yield
    while processes.running:
        process = processes.running.pop().end_input()
        if process.status() is None:
            process.signal(signal.SIGKILL)


@pytest.fixture
def set_clock(tmp_path):
    """Returns the file to give a process as its `clock`."""

    def set_(moment):
        (draft := tmp_path / "clock.new").write_text(moment)
        return draft.replace(tmp_path / "clock")

    return set_
