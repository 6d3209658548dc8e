"""The contract and the sweep must notice bugs that are put into a skill on purpose."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from quizzer.generators import generate, solve_given
from quizzer.generators.kit import Sheet, figures
from quizzer.generators.optimisers import updates_per_epoch
from quizzer.generators.svm import svm_margin
from tests.generators import sweep
from tests.generators.contract import breaches
from tests.generators.visible_givens import givens_are_visible


def test_a_prompt_that_prints_other_weights_breaks_the_contract(monkeypatch):
    monkeypatch.setattr(svm_margin, "figures", lambda w, digits: figures(w + 1, digits))
    assert "cannot see w" in breaches("svm-margin")["givens_are_visible"]


def test_a_prompt_that_leaves_out_gamma_breaks_the_contract(monkeypatch):
    say = Sheet.say
    monkeypatch.setattr(
        Sheet, "say", lambda sheet, *lines: say(sheet, *(it for it in lines if "γ =" not in it))
    )
    assert "cannot see gamma" in breaches("rbf-kernel")["givens_are_visible"]


def test_a_mistake_with_the_wrong_formula_breaks_the_contract(monkeypatch):
    mistake = Sheet.mistake

    def with_a_wrong_formula(sheet, mistake_id, answer, *rest):
        mistake(sheet, mistake_id, answer / 2 if mistake_id == "half-width" else answer, *rest)

    monkeypatch.setattr(Sheet, "mistake", with_a_wrong_formula)
    found = breaches("svm-margin")
    assert list(found) == ["mistakes_agree_with_the_oracle"]
    assert "half-width" in found["mistakes_agree_with_the_oracle"]


RBF = ("rbf-kernel", {"x": [2, 1], "z": [3, 5], "gamma": 0.5})
ERRORS = ("mse-mae", {"y": [4, 5], "y_hat": [6, 8]})
SCALING = ("z-score", {"values": [42, 25, 37], "x": 25, "ddof": 0})
BOWL = ("gradient-descent", {"a": 2, "target": 3, "w0": 7, "eta": 0.1, "steps": 4})
EPOCHS = ("updates-per-epoch", {"examples": 7900, "batch": 64, "epochs": 3, "keep_last": False})
VOTE = ("knn-vote", {"points": [[5, 9], [7, 2]], "labels": [0, 1], "query": [4, 6], "k": 1})


@pytest.mark.parametrize(
    ("case", "edits"),
    [
        pytest.param(RBF, {"(2, 1)": "(1, 2)"}, id="entries reversed"),
        pytest.param(RBF, {"x = (2": "z = (2", "z = (3": "x = (3"}, id="vectors swapped"),
        pytest.param(RBF, {"= 0.5": "= -0.5"}, id="sign changed"),
        pytest.param(RBF, {"= 0.5": "= 0.51"}, id="digit added"),
        pytest.param(ERRORS, {"4 | 5": "6 | 8", "ŷ | 6 | 8": "ŷ | 4 | 5"}, id="rows swapped"),
        pytest.param(VOTE, {"(5, 9) | (7, 2)": "(7, 2) | (5, 9)"}, id="points reordered"),
        pytest.param(SCALING, {"of 25": "of it"}, id="left out but in a list too"),
        pytest.param(BOWL, {"w - 3": "w + 3"}, id="wrong declared number"),
        pytest.param(EPOCHS, {"dropped": "kept"}, id="wrong declared words"),
    ],
)
def test_a_misprinted_given_is_noticed(case, edits):
    def misprint(text):
        for old, new in edits.items():
            text = text.replace(old, new)
        return text

    problem = solve_given(*case, seed=0)
    givens_are_visible(problem)
    parts = tuple(replace(part, prompt=misprint(part.prompt)) for part in problem.parts)
    with pytest.raises(AssertionError, match="The learner sees"):
        givens_are_visible(replace(problem, prompt=misprint(problem.prompt), parts=parts))


@pytest.mark.parametrize(
    ("told_as", "message"),
    [
        ({}, "cannot see keep_last"),
        ({"keep_last": lambda: "batch"}, "must take keep_last"),
        ({"keep_last": lambda keep_last: ""}, "cannot see keep_last"),
        ({"keep_lats": lambda keep_last: "batch"}, "does not take"),
    ],
)
def test_a_declaration_that_says_nothing_is_refused(monkeypatch, told_as, message):
    monkeypatch.setattr(updates_per_epoch, "TOLD_AS", told_as)
    with pytest.raises(AssertionError, match=message):
        givens_are_visible(generate("updates-per-epoch", 0))


def test_the_sweep_names_a_wrong_key_and_fails(monkeypatch, capsys):
    monkeypatch.setattr(sweep, "ProcessPoolExecutor", ThreadPoolExecutor)  # to share the bug
    monkeypatch.setattr(os, "environ", dict(os.environ))
    arguments = ["--only", "svm-margin", "--count", "3", "--processes", "1"]
    assert sweep.main(arguments) == 0

    margin = svm_margin.margin
    monkeypatch.setattr(svm_margin, "margin", lambda w: margin(w * 1.001))
    assert sweep.main(arguments) == 1
    assert "FAILED svm-margin --seed 2: AssertionError: norm is" in capsys.readouterr().out


@pytest.mark.parametrize("skill_ids", [["a"], ["a", "b", "c"]])
def test_the_sweep_draws_as_many_different_problems_as_it_was_asked_for(skill_ids):
    batches = sweep.share_out(skill_ids, count=101, first_seed=0, processes=2)
    draws = [(skill_id, seed) for skill_id, seeds in batches for seed in seeds]
    assert len(draws) == len(set(draws)) == 101
