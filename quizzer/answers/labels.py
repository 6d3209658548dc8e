"""Names typed beside a vector's entries. A name decides which entry its value is."""

import re
from collections.abc import Sequence

from quizzer.answers.reading import Reading
from quizzer.answers.tree import UnreadableError
from quizzer.answers.vocabulary import HEDGES, MATHS, MODIFIERS, NEGATIONS, Question, words_in

_TOKEN = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?")
_NAME_FIRST = re.compile(r"(?P<label>[^\d(.+-].*?) (?:is )?(?P<value>[-+£€]?(?:\.?\d|√|sqrt)\S*)")
_NAME_LAST = re.compile(r"(?P<value>\S*[\d%)]) (?:\((?P<aside>.+)\)|(?:for |at )?(?P<label>\w.*))")
_AXES = ("x", "y", "z")


def split_label(entry: str, question: Question) -> tuple[str, str]:
    """Splits an entry into its name, which is empty if it has none, and its value."""
    for sign in ":=":
        label, found, value = entry.partition(sign)
        is_working = not _has_word(label) and _entry_index(label, question) is None
        if found and not (sign == "=" and is_working) and not re.search(r" (?:for|at) ", label):
            return label.strip(), value.strip()
    if first := _NAME_FIRST.fullmatch(entry):
        label = first["label"]
        is_indexed = re.search(r"\d$", label) or label in _AXES
        if _entry_index(label, question) is not None or (is_indexed and _is_plain(label)):
            return label, first["value"]
    if last := _NAME_LAST.fullmatch(entry):
        label = last["aside"] or last["label"]
        is_named = _has_word(label) or " at " in entry
        if is_named and _entry_index(label, question) is not None:
            return label, last["value"]
    return "", entry


def mentions_entry(text: str, question: Question) -> bool:
    words = set(words_in(text)) - MATHS
    return any(
        name <= _tokens(text) and name & words for names in _names(question) for name in names
    )


def in_order(
    labels: Sequence[str], readings: Sequence[Reading], question: Question
) -> tuple[Reading, ...]:
    places = _entry_indices(labels, question)
    if places is None:
        known = ", ".join(names.split(", ")[0] for names in question.part.labels)
        remedy = f"Name them {known}, or type" if known else "Type"
        raise UnreadableError(f"It is unclear which entry is which. {remedy} the values alone.")
    return tuple(readings[places.index(place)] for place in range(len(readings)))


def _entry_indices(labels: Sequence[str], question: Question) -> list[int] | None:
    """Returns the index at which each label's value belongs, or None if that is in doubt."""
    typed_order = list(range(len(labels)))
    named = [_entry_index(label, question) for label in labels]
    if set(named) == set(typed_order):
        return [place for place in named if place is not None]
    if any(HEDGES.union(NEGATIONS) & set(words_in(label)) for label in labels):
        return None
    indices = [re.findall(r"\d{1,3}", label)[-1:] for label in labels]
    numbers = [int(index[0]) for index in indices if index]
    axes = [_AXES.index(label[-1]) for label in labels if re.search(r"(?:^|[w_])[xyz]$", label)]
    for places in ([number - 1 for number in numbers], numbers, axes):
        if sorted(places) == typed_order:
            return places
    if question.part.labels and named.count(None) > 1 and len(set(labels)) > 1:
        return None
    if not question.part.labels and len(numbers) == len(labels) and numbers != sorted(set(numbers)):
        return None
    in_place = all(place in {None, typed} for typed, place in enumerate(named))
    return typed_order if in_place else None


def _entry_index(label: str, question: Question) -> int | None:
    """Finds the entry with the longest name in the label, so "not spam" is not "spam"."""
    tokens = _tokens(label)
    fits = sorted(
        (len(name), place)
        for place, names in enumerate(_names(question))
        for name in names
        if name <= tokens and not (tokens - name) & MODIFIERS - question.part_words
    )
    best = {place for length, place in fits if length == fits[-1][0]}
    return best.pop() if len(best) == 1 else None


def _names(question: Question) -> list[list[set[str]]]:
    return [
        [tokens for name in names.split(", ") if (tokens := _tokens(name))]
        for names in question.part.labels
    ]


def _tokens(text: str) -> set[str]:
    return set(_TOKEN.findall(re.sub(r"\bd(?=[A-Z]\b)", "d ", text).casefold()))


def _has_word(text: str) -> bool:
    return bool(set(words_in(text)) - (MATHS - {"c", "e", "x"}))


def _is_plain(label: str) -> bool:
    return not MODIFIERS & set(words_in(label))
