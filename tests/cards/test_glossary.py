import re
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from rapidfuzz import fuzz, process

from quizzer.answers.marking import Verdict, mark
from quizzer.answers.terms import meant_term
from quizzer.card import CardKind
from quizzer.cards.deck import read_deck
from quizzer.cards.files import deck_files
from quizzer.curriculum import topics
from quizzer.study.glossary import Glossary
from quizzer.typeset import plain

FOLDER = Path(__file__).parents[2] / "decks/glossary"
CARDS = [card for path in deck_files([FOLDER]) for card in read_deck(path).cards]
ENTRIES = [card for card in CARDS if card.kind is CardKind.TERM]
CLUES = {card.id: card.clue for card in ENTRIES}
GLOSSARY = Glossary(ENTRIES)
TERMS = {term.name: term for term in GLOSSARY.terms.values()}

# These say what sort of thing a term is, without saying which.
PLAIN_WORDS = {"of", "function", "model", "error", "score", "data", "set", "point", "problem"}
PLAIN_WORDS |= {"distribution", "theorem", "rule", "matrix", "test", "vector", "layer", "network"}
STEM_LENGTH = 5
SHARED_NAMES = {
    "alpha",
    "bernoulli",
    "conditionalindependence",
    "conditionallyindependent",
    "contamination",
    "datacontamination",
    "dicecoefficient",
    "dicescore",
    "dicesimilaritycoefficient",
    "power",
    "sorensendicecoefficient",
    "testsetcontamination",
    "typeierrorrate",
}

SYLLABUS = """
Accuracy, Adagrad, Adam, AdamW, AUC, Batch size, BCE, Bias, Convex, Cosine annealing, Cross-entropy,
Curse of dimensionality, Data leakage, Empirical risk, Epoch, F1, F-beta, Functional margin,
Generative, Discriminative, Gradient, Hinge loss, Huber loss, Hyperparameter, Kernel, KL divergence,
Laplace smoothing, Lazy learner, Learning rate, Logit, MAE, Margin, MLE, Momentum, MSE,
Naive assumption, One-hot, PR-AUC, Precision, R², Recall, RMSE, RMSProp, ROC curve, Slack variable,
Softmax, Sub-gradient, Support vector, Surrogate loss, Type I error, Type II error, Variance,
Kernel trick, Mercer's condition, Fairness, Accountability, Transparency, Interpretability, LIME,
SHAP
"""


def words(text):
    return re.findall(r"[^\W_]+", text.casefold().replace("'s", ""))


def names(term):
    return (term.name, *term.aliases)


def shown(term):
    """Returns what the learner reads when the term is asked for."""
    return plain(CLUES[term.id] or term.definition, width=1000)


def meant(typed, asked):
    found = meant_term(typed, [TERMS[asked], *TERMS.values()])
    return found and found.name


@cache
def question(asked):
    return GLOSSARY.recall(next(card for card in ENTRIES if card.back == asked))


def verdict_on(typed, asked):
    return mark(question(asked), {"term": typed})[0].verdict


def test_each_file_holds_the_glossary_terms_of_one_topic():
    assert len(ENTRIES) == len(TERMS) >= 130
    assert len(CARDS) == 2 * len(ENTRIES)
    filed = {(card.deck, card.topic, Path(card.path).stem) for card in CARDS}
    assert filed <= {("Glossary", topic, topic) for topic in topics()}


def test_ids_are_permanent_slugs():
    assert [c.id for c in ENTRIES if not re.fullmatch(r"term(-[a-z0-9]+)+/term", c.id)] == []


def test_each_syllabus_term_has_an_entry_of_its_own():
    found = {name: meant(name, "Outlier") for name in re.split(r",\s", SYLLABUS.strip())}
    assert [name for name, entry in found.items() if entry is None] == []
    assert len(set(found.values())) == len(found)


def test_names_can_be_typed_on_any_keyboard():
    every_name = [name for term in TERMS.values() for name in names(term)]
    assert [name for name in every_name if not re.fullmatch(r"[A-Za-z0-9 '/^@-]+", name)] == []


def test_a_name_belongs_to_two_entries_only_if_it_does_in_the_literature():
    owners = defaultdict(set)
    for term in TERMS.values():
        for name in names(term):
            owners["".join(words(name)).removesuffix("s")].add(term.name)
    assert {name for name, entries in owners.items() if len(entries) > 1} == SHARED_NAMES


def test_no_definition_contains_a_name_of_its_term():
    giveaways = [
        (term.name, name)
        for term in TERMS.values()
        for name in names(term)
        if re.search(rf"\b{' ?'.join(words(name))}s?\b", " ".join(words(shown(term))))
    ]
    assert giveaways == []


def test_no_definition_contains_a_stem_of_its_term():
    def stems(text):
        telling = [word for word in words(text) if len(word) > 1 and word not in PLAIN_WORDS]
        return {word.removesuffix("s")[:STEM_LENGTH] for word in telling}

    shared = {term.name: stems(term.name) & stems(shown(term)) for term in TERMS.values()}
    assert {name: found for name, found in shared.items() if found} == {}


def test_definitions_are_one_or_two_sentences_on_one_line():
    for term in TERMS.values():
        assert "\n" not in term.definition, term.name
        assert term.definition.endswith("."), term.name
        assert len(re.findall(r"\.(?: |$)", term.definition)) <= 2, term.name
        assert len(shown(term)) <= 200, term.name


def test_no_two_definitions_read_almost_alike():
    pairs = combinations(TERMS.values(), 2)
    assert [(a.name, b.name) for a, b in pairs if fuzz.ratio(a.definition, b.definition) > 85] == []


@pytest.mark.parametrize(
    ("typed", "asked"),
    [
        ("TPR", "Recall"),
        ("log-loss", "Binary cross-entropy"),
        ("geometric margin", "Margin"),
        ("L2 regularization", "L2 regularisation"),
        ("k nearest neighbors", "K-nearest neighbours"),
        ("Naïve Bayes", "Naive Bayes"),
        ("Fβ", "F-beta score"),
        ("the normal equations", "Normal equation"),
        ("0-1 loss", "0/1 loss"),
        ("Mercers theorem", "Mercer's condition"),
        ("ROC AUC score", "ROC-AUC"),
    ],
)
def test_names_pass_as_people_type_them(typed, asked):
    assert meant(typed, asked) == asked


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Adam", "AdamW"),
        ("Binary cross-entropy", "Cross-entropy"),
        ("Slack variable", "Hinge loss"),
        ("Functional margin", "Margin"),
        ("L1 regularisation", "L2 regularisation"),
        ("False positive", "False positive rate"),
        ("Support vector", "Support vector machine"),
    ],
)
def test_near_neighbours_never_pass_for_each_other(one, other):
    assert meant(one, asked=other) == one
    assert meant(other, asked=one) == other


@pytest.mark.parametrize(
    ("typed", "asked", "verdict"),
    [
        ("Gaussian", "RBF kernel", Verdict.IMPRECISE),
        ("Laplace", "Laplace smoothing", Verdict.IMPRECISE),
        ("cosine", "Cosine similarity", Verdict.IMPRECISE),
        ("L2", "Euclidean distance", Verdict.IMPRECISE),
        ("normalization", "Min-max scaling", Verdict.IMPRECISE),
        ("F score", "F-beta score", Verdict.IMPRECISE),
        ("minibatch", "Batch size", Verdict.IMPRECISE),
        ("mean squared", "Mean squared error", Verdict.IMPRECISE),
        ("Gaussian", "Gaussian distribution", Verdict.RIGHT),
        ("Gaussian", "Laplace smoothing", Verdict.MISTAKE),
        ("Adam", "AdamW", Verdict.MISTAKE),
        ("gradient", "Gradient descent", Verdict.MISTAKE),
        ("the kernel", "Kernel trick", Verdict.MISTAKE),
        ("Lap", "Laplace smoothing", Verdict.WRONG),
        ("?!", "Laplace smoothing", Verdict.WRONG),
    ],
)
def test_half_a_name_is_asked_again_unless_it_is_another_term(typed, asked, verdict):
    assert verdict_on(typed, asked) is verdict


@pytest.mark.parametrize(
    ("asked", "line"),
    [
        ("Recall", "Recall. Also: sensitivity, true positive rate, TPR."),
        ("Hinge loss", "Hinge loss. Also: SVM loss, max-margin loss, maximum-margin loss."),
    ],
)
def test_the_solution_gives_at_most_three_other_names(asked, line):
    assert question(asked).steps[-1].text == line


@pytest.mark.parametrize(
    ("typed", "asked"),
    [
        ("margin loss", "Margin"),
        ("marginal loss", "Evidence"),
        ("cosine loss", "Cosine annealing"),
        ("entropy loss", "Entropy"),
        ("kernel method", "Kernel"),
        ("minimal point", "Saddle point"),
        ("login", "Logit"),
        ("logic", "Logit"),
        ("convey", "Convex function"),
        ("log", "Binary cross-entropy"),
        ("micro recall", "Balanced accuracy"),
        ("microaveraged recall", "Balanced accuracy"),
        ("precision k", "Precision"),
        ("Adam with weight decay", "AdamW"),
    ],
)
def test_a_real_word_or_the_name_of_something_else_is_no_typo(typed, asked):
    assert verdict_on(typed, asked) is not Verdict.RIGHT


@pytest.mark.parametrize(
    ("typed", "asked", "verdict"),
    [
        ("KL div", "KL divergence", Verdict.RIGHT),
        ("1-hot encoding", "One-hot encoding", Verdict.RIGHT),
        ("L2 reg", "L2 regularisation", Verdict.RIGHT),
        ("L2 regularisaton", "L2 regularisation", Verdict.RIGHT),
        ("Adam optimizer", "Adam", Verdict.RIGHT),
        ("1-specificity", "False positive rate", Verdict.RIGHT),
        ("R²", "R-squared", Verdict.RIGHT),
        ("ROC/AUC", "ROC-AUC", Verdict.RIGHT),
        ("Dice coefficient", "F1 score", Verdict.RIGHT),
        ("Sørensen-Dice coefficient", "Dice score", Verdict.RIGHT),
        ("F1", "Dice score", Verdict.IMPRECISE),
        ("specifity", "Specificity", Verdict.IMPRECISE),
        ("holdout set", "Test set", Verdict.IMPRECISE),
        ("smooth L1", "Huber loss", Verdict.IMPRECISE),
        ("cost function", "Loss function", Verdict.IMPRECISE),
        ("log loss", "Cross-entropy", Verdict.IMPRECISE),
        ("class prior", "Base rate", Verdict.IMPRECISE),
        ("cross/entropy", "Cross-entropy", Verdict.IMPRECISE),
    ],
)
def test_a_synonym_passes_and_a_close_answer_is_asked_again(typed, asked, verdict):
    assert verdict_on(typed, asked) is verdict


def test_near_names_are_asked_again():
    assert "holdout set" in TERMS["Test set"].near_names
    for term in TERMS.values():
        alone = replace(question(term.name).parts[0], terms=(term,))
        problem = replace(question(term.name), parts=(alone,))
        for name in term.near_names:
            assert mark(problem, {"term": name})[0].verdict is Verdict.IMPRECISE, (term.name, name)


def test_no_name_passes_for_a_different_term():
    """Each name is tried on the owners of the names most like it, and on one term at random."""
    rng = Random(1)
    owners = {name: term.name for term in TERMS.values() for name in names(term)}
    for name in [it for it in owners if "".join(words(it)).removesuffix("s") in SHARED_NAMES]:
        del owners[name]
    for name, owner in owners.items():
        alike = process.extract(name, owners.keys(), scorer=fuzz.ratio, limit=6)
        others = {owners[other] for other, *_ in alike} | {rng.choice(list(TERMS))}
        for asked in others - {owner}:
            assert meant_term(name, [TERMS[asked], TERMS[owner]]) is TERMS[owner], (name, asked)
