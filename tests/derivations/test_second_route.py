"""Checks derivations with sizes or random symbols in NumPy, without the whiteboard's checker.

Each topic has a module in second_route/. For each derivation, it has a function that maps every
model step's text to two values that must agree, and an entry in MISTAKES.
"""

from importlib import import_module

import numpy as np
import pytest

from quizzer.derivations.board import Whiteboard
from quizzer.derivations.catalogue import derivations, find_derivation
from quizzer.derivations.rulings import LineVerdict

SEEDS = range(3)


def has_sizes_or_random_symbols(name):
    scopes = [stage.scope for stage in find_derivation(name).stages]
    return any(scope.sizes or any(it.law for it in scope.variables.values()) for scope in scopes)


NAMES = list(filter(has_sizes_or_random_symbols, derivations()))


def topic_module(name):
    topic = derivations()[name].topic.replace("-", "_")
    return import_module(f"tests.derivations.second_route.{topic}")


@pytest.mark.parametrize("name", NAMES)
def test_every_model_step_holds_in_numpy(name):
    work_out = getattr(topic_module(name), name.replace("-", "_"))
    typed = [step.typed for stage in find_derivation(name).stages for step in stage.steps]
    for seed in SEEDS:
        steps = work_out(np.random.default_rng(seed))
        assert list(steps) == typed
        for text, (written, expected) in steps.items():
            assert np.shape(written) == np.shape(expected), text
            np.testing.assert_allclose(written, expected, rtol=1e-6, atol=1e-7, err_msg=text)


@pytest.mark.parametrize("name", NAMES)
def test_the_whiteboard_catches_common_mistakes(name):
    mistakes = topic_module(name).MISTAKES[name]
    assert {"flipped sign", "dropped factor"} <= {kind for kind, _, _ in mistakes}
    for kind, stage_number, text in mistakes:
        board = Whiteboard(name)
        board.stage_index = stage_number - 1
        line = board.write(text)
        assert line.verdict is LineVerdict.DOES_NOT_FOLLOW, f"{kind}, {text}: {line.message}"
