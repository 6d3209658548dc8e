import json
import subprocess
import sys
from datetime import date, timedelta

import pytest

from quizzer import __version__, generators
from tests.helpers import numbered_cards, write_deck

AUC = {"scores": [0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.2], "labels": [1, 1, 0, 1, 0, 1, 0, 0]}


def test_version(quizzer):
    assert quizzer("--version").out == f"quizzer {__version__}\n"


def test_skills_lists_each_with_its_topic(quizzer):
    listed = {record["id"]: record for record in quizzer("skills", "--json").records}
    assert (listed["roc-auc"]["kind"], listed["roc-auc"]["topic"]) == (
        "skill",
        "classification-metrics",
    )
    assert listed["roc-auc"]["title"] in quizzer("skills").out


def test_problem_prints_running_seeds_whose_keys_grade_accepts(quizzer, home):
    problems = quizzer("problem", "softmax-ce", "--seed", 4, "--count", 2, "--json").records
    assert [problem["seed"] for problem in problems] == [4, 5]
    assert set(problems[1]["steps"][0]) >= {"text", "expression", "value"}
    answers = [f"--answer={part['id']}={part['shown']}" for part in problems[1]["parts"]]
    [marked] = quizzer("grade", "softmax-ce", "--seed", 5, *answers, "--json").records
    assert [part["verdict"] for part in marked["parts"]] == ["right", "right"]
    assert not home.exists()


def test_problem_hides_the_solution_until_asked(quizzer):
    assert "Solution" not in quizzer("problem", "hinge", "--seed", 1).out
    assert "Solution" in quizzer("problem", "hinge", "--seed", 1, "--solution").out
    assert "0.8125" in quizzer("problem", "roc-auc", "--given", json.dumps(AUC)).out


@pytest.mark.parametrize(
    ("text", "verdict"),
    [("13/16", "right"), ("0.8", "imprecise"), ("0.1875", "mistake"), ("", "unreadable")],
)
def test_grade_marks_only_the_parts_answered(quizzer, text, verdict):
    run = quizzer(
        "grade", "roc-auc", "--given", json.dumps(AUC), "--answer", f"roc_auc={text}", "--json"
    )
    [part] = run.records[0]["parts"]
    assert (part["id"], part["verdict"], bool(part["mistake"])) == (
        "roc_auc",
        verdict,
        verdict == "mistake",
    )


def test_rate_moves_a_card_and_cards_and_due_show_it(quizzer, home):
    write_deck(home, "mine", numbered_cards(2))
    [before] = quizzer("due", "--json").records
    assert "in 1 day" in quizzer("rate", "c1", 5).out
    [card] = quizzer("cards", "front", "c1", "--deck", "MINE", "--json").records
    tomorrow = date.fromisoformat(before["day"]) + timedelta(1)
    assert (card["reviews"], card["interval"], card["ease"], card["due"]) == (
        1,
        1,
        2.6,
        str(tomorrow),
    )
    assert quizzer("due").out == f"0 due, {before['new'] - 1} new\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["problem", "hinj"], "hinge"),
        (["practice", "smv"], "svm"),
        (["review", "--deck", "Concept"], "Concepts"),
        (["review", "--topic", "bays"], "bayes"),
        (["rate", "hinge", "6"], "0<=x<=5"),
        (["rate", "hinje", "4"], "hinge"),
        (["problem", "hinge", "--given", "{"], "not JSON"),
        (["problem", "hinge", "--given", '{"y": [1], "score": [1, 2]}'], "lengths differ"),
        (["problem", "roc-auc", "--given", '{"scores": [1, 2], "labels": [1, 1]}'], "one class"),
        (["problem", "svm-margin", "--given", '{"w": [0, 0]}'], "zero vector"),
        (["grade", "hinge", "--answer", "hinge=1"], "--seed or --given"),
        (["grade", "hinge", "--seed", "1", "--answer", "loss=1"], "per_example, hinge"),
        (["reveiw"], "review"),
        ([], "--plain"),
    ],
)
def test_bad_input_gets_a_line_or_two_naming_the_cause(quizzer, arguments, cause):
    run = quizzer(*arguments)
    assert (run.status != 0, run.out) == (True, "")
    assert cause in run.err
    assert len(run.err.splitlines()) <= 2


def test_a_plain_review_asks_line_by_line(quizzer, home):
    write_deck(home, "mine", numbered_cards(2))
    typed = ["", "1", ":undo", "", "9", "4", ":skip"]
    run = quizzer("review", "--plain", "--deck", "mine", typed=typed)
    assert "Back 0" in run.out
    assert "1 of 1 passed" in run.out
    first, second = quizzer("cards", "--deck", "mine", "--json").records
    assert (first["reviews"], first["ease"], second["reviews"]) == (1, 2.6, 0)


def test_plain_practice_asks_again_hints_and_saves_before_input_ends(quizzer):
    norm, width = generators.generate("svm-margin", 3).parts
    typed = ["", "banana", ":hint", norm.shown, width.shown]
    events = quizzer("practice", "svm-margin", "--seed", 3, "--json", typed=typed).records
    assert [event["grade"] for event in events if event["event"] == "saved"] == [3]
    assert events[-1]["answers"] == 1


def test_output_to_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "quizzer", "problem", "hinge", "--count", "5000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_derive_checks_each_line_and_says_whether_it_is_finished(quizzer, home):
    lines = ["(-y/p + (1-y)/(1-p)) * p*(1-p)", "y - p", "p +", "p - y"]
    options = [f"--line={line}" for line in lines]
    [checked] = quizzer("derive", "bce-gradient", *options, "--json").records
    assert [(line["verdict"], bool(line["counterexample"])) for line in checked["lines"]] == [
        ("follows", False),
        ("does-not-follow", True),
        ("unreadable", False),
        ("follows", False),
    ]
    assert checked["finished"]
    assert "Not finished" in quizzer("derive", "bce-gradient", options[0]).out
    assert not home.exists()


def test_a_derivation_can_be_done_line_by_line(quizzer):
    events = quizzer("practice", "bce-gradient", "--json", typed=[":hint", "p - y"]).records
    assert [event["grade"] for event in events if event["event"] == "saved"] == [3]


def test_plan_is_set_shown_again_and_cleared(quizzer):
    day = date.fromisoformat(quizzer("due", "--json").records[0]["day"]) + timedelta(3)
    [plan] = quizzer("plan", "--date", day, "--minutes", 20, "--json").records
    assert (plan["date"], len(plan["days"])) == (str(day), 3)
    assert all(each["cards"] and each["minutes"] <= 20 for each in plan["days"])
    assert "Not everything fits" in quizzer("plan").out
    quizzer("plan", "--clear")
    assert "No interview date" in quizzer("plan").err
