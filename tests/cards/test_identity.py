import cProfile
import tracemalloc

import pytest

from quizzer.cards import edits
from quizzer.cards.identity import identify
from quizzer.store import Wording
from tests.cards.reading import cards


def continued(old, new):
    """For each new card, the position of the old card whose history it has, or None."""
    before = [Wording(c.id, c.id, c.kind, c.front, c.back, "", 0, 1) for c in cards(old)]
    positions = {wording.history_id: n for n, wording in enumerate(before)}
    return [positions.get(name) for name in identify(cards(new), before, [], (), positions).ids]


def deck(short):
    """`question | answer ; question | answer`, unless it starts with a marker."""
    if short[1] == ":":
        return short
    return "".join("Q: {}\nA: {}\n\n".format(*card.split(" | ")) for card in short.split(" ; "))


X = "\n<!-- id: x -->"
WHY = "It stops units from relying on each other"
DECAY = "It shrinks every weight towards zero"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Is the hinje loss convex? | Yes", "Is the hinge loss convex? | Yes", [0]),
        ("What is hinje loss? | A hinje at 1", "What is hinge loss? | A hinge at 1", [0]),
        ("Is teh loss convex | yes", "Is the loss convex? | Yes.", [0]),
        ("What is over fitting? | Noise", "What is overfitting? | Noise", [0]),
        ("Why use dropout? | Less variance", f"Why use dropout? | {WHY}", [0]),
        (f"Why use dropout? | {WHY}", f"How does masking neurons help? | {WHY}", [0]),
        ("What is the capital of France? | Paris", "Which city is France's capital? | Paris", [0]),
        ("What is 2 + 2? | 5", "What is 2 + 2? | 4", [0]),
        ("What is L1? | A penalty on weights", "What is L2? | A penalty on weights", [None]),
        (f"What is L1? | {DECAY}", f"What is L2? | {DECAY}", [None]),
        ("What is MSE? | Mean squared error", "What is MAE? | Mean absolute error", [None]),
        ("Is hinge loss convex? | Yes", "Is log loss convex? | Yes", [None]),
        ("Is hinge loss convex? | Yes", "Is squared hinge loss convex? | Yes", [None]),
        ("AUC of a random ranker? | 0.5", "Sigmoid of zero? | 0.5", [None]),
        ("Is it symmetric? | No", "Is it asymmetric? | No", [None]),
        ("Loss of logistic regression? | Entropy", "Loss of softmax regression? | Entropy", [None]),
        ("What is 12 + 30? | 42", "What is 13 + 29? | 42", [None]),
        ("What is 6 - 0? | 6", "What is 6 + 0? | 6", [None]),
        ("What is $a-bc$? | 0", "What is $a+bc$? | 0", [None]),
        ("What is Σ? | A Greek letter", "What is σ? | A Greek letter", [None]),
        ("True or false? | Ridge is sparse ; True or false? | Trees overfit",
         "True or false? | Adam adapts ; True or false? | Trees overfit", [None, 1]),
        (f"Why dropout? | {WHY} ; Why decay? | {DECAY}",
         f"Why dropout? | {DECAY} ; Why decay? | {WHY}", [None, None]),
        (f"Why dropout? | {WHY}", f"Why add dropout? | {WHY} ; Why dropout? | {WHY}", [None, 0]),
        (f"Why dropout? | {WHY}", f"Why add dropout? | {WHY} ; Why try dropout? | {WHY}",
         [None, None]),
        ("C: F1 joins [precision] and [recall]",
         "C: [F1] joins [precision] and [recall]", [None, 0, 1]),
        ("C: F1 joins [precision] and [recall]",
         "C: As a [harmonic] mean, F1 joins [precision] and [recall]", [None, 0, 1]),
        ("C: F1 joins [precison] and [recall]", "C: F1 joins [precision] and [recall]", [0, 1]),
        (f"C: F1 joins [precison] and [recall]{X}",
         f"C: F1 joins [precision] and [recall]{X}", [0, 1]),
        (f"C: [TP] over TP + FN{X}", f"C: [TP] over [TP] + FN{X}", [0, None]),
        ("C: F1 joins [precision] and recall", "C: F1 joins precision and [recall]", [None]),
        ("C: [L1] is a penalty", "C: [L2] is a penalty", [None]),
        ("C: Layer 1 has [64] units", "C: Layer 2 has [64] units", [None]),
        ("T: Recal\nD: Positives found", "T: Recall\nD: Positives found", [0, 1]),
        ("T: Recall\nD: Positives found", "T: Recall\nD: TP over TP + FN", [0, 1]),
        ("T: Recall\nD: Positives found", f"T: Recall\nD: Positives found{X}", [0, 1]),
        ("T: Adam\nD: An optimiser", "T: AdamW\nD: An optimiser", [None, None]),
        (f"Q: One\nA: Two{X}", f"Q: Three\nA: Four{X}", [0]),
        (f"Q: One\nA: Two{X}", "Q: One\nA: Three\n<!-- id: y -->", [None]),
    ],
)  # fmt: skip
def test_history_follows_an_edit_and_never_a_replacement(old, new, expected):
    assert continued(deck(old), deck(new)) == expected


def test_rewriting_every_card_compares_each_with_only_a_few(monkeypatch):
    compared, real = [], edits.similarity
    monkeypatch.setattr(edits, "similarity", lambda *a, **k: compared.append(a) or real(*a, **k))
    old = "".join(f"Q: Squaer of {n}?\nA: It is {n * n}\n\n" for n in range(1000))
    assert continued(old, old.replace("Squaer", "Square")) == list(range(1000))
    assert len(compared) < 5000


def long_cloze(spans):
    return "C: A lsit: " + ", ".join(f"item{n} of kind{n} is [thing{n}]" for n in range(spans))


def follow_a_typo(spans):
    old = long_cloze(spans)
    assert continued(old, old.replace("lsit", "list")) == list(range(spans))


def test_the_calls_to_follow_an_edit_grow_in_proportion_to_a_cloze_note():
    def calls(spans):
        profile = cProfile.Profile()
        profile.runcall(follow_a_typo, spans)
        return sum(entry.callcount for entry in profile.getstats())

    assert calls(100) < 5 * calls(25)


def test_following_an_edit_takes_little_more_memory_than_a_cloze_notes_cards():
    characters = sum(len(card.front + card.back) for card in cards(long_cloze(100)))
    tracemalloc.start()
    try:
        follow_a_typo(100)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 15 * characters
