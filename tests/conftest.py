from contextlib import ExitStack
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, settings

from quizzer.collection import Collection
from quizzer.settings import Home
from tests.helpers import FakeClock

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],  # shrinking a failure can take minutes
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can reach the real data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("QUIZZER_HOME", str(folder))
    return folder


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def open_collection(home, clock):
    """Opens the test's home, with any settings given."""
    with ExitStack() as opened:

        def open_(**chosen):
            for name, value in chosen.items():
                Home(home).remember(name, value)
            return opened.enter_context(Collection(Home(home), clock, Random(0)))

        yield open_
