from contextlib import ExitStack
from random import Random

import pytest

from quizzer.collection import Collection
from quizzer.settings import Home


@pytest.fixture
def machine(tmp_path, clock, no_bundled_cards):
    """Opens the home of that name."""
    with ExitStack() as opened:
        yield lambda name: opened.enter_context(Collection(Home(tmp_path / name), clock, Random(0)))


@pytest.fixture
def no_bundled_cards(monkeypatch, tmp_path):
    """Indexing them would be most of each test's time."""
    monkeypatch.setattr("quizzer.bundled.DECKS", tmp_path / "none")
    monkeypatch.setattr("quizzer.curriculum.skill_files", list)
    monkeypatch.setattr("quizzer.curriculum.derivation_files", list)
