import pytest

from quizzer.derivations.checker import checking


@pytest.fixture
def unhurried(monkeypatch):
    """Verdicts that do not depend on how busy the machine is."""
    monkeypatch.setattr(checking, "SAMPLING_SECONDS", 30)
    monkeypatch.setattr(checking, "PROVING_SECONDS", 30)


@pytest.fixture
def without_sympy(monkeypatch, unhurried):
    monkeypatch.setattr(checking.PROVER, "proves", lambda claim, deadline: False)
