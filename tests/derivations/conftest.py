import pytest

from quizzer.derivations import board
from quizzer.derivations.checker.process import PROVER


@pytest.fixture(autouse=True)
def without_sympy(request, monkeypatch):
    """SymPy never decides a verdict, so only a test that asks for it waits for its proofs."""
    if "with_sympy" not in request.fixturenames:
        monkeypatch.setattr(PROVER, "proves", lambda claim, deadline: False)
        monkeypatch.setattr(PROVER, "warm_up", lambda: None)


@pytest.fixture
def with_sympy(monkeypatch):
    """Gives proofs enough time, however busy the machine is."""
    monkeypatch.setattr(board, "PROVING_SECONDS", 60)
