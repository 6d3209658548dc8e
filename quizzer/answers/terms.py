"""Which glossary term a typed name means, and when it is close enough to ask again."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from quizzer.answers.names import TermName, as_words, joined, name_forms, same_capitals
from quizzer.answers.words import american, is_inflection, is_misspelling
from quizzer.problem import Term

_ASIDE = re.compile(r"([^()]+)\(([^()]+)\)\s*")
_BETWEEN_NAMES = re.compile(r"[/,;=]|\s(?:or|aka)\s", re.IGNORECASE)
# A general last word may be left off a main name. It may be added only where one of the term's
# names ends as listed here, since the MSE loss is the MSE but a margin loss is not a margin.
_PROCEDURES = ("method", "algorithm", "optimizer")
_MEASURES = ("score", "metric")
_GENERAL_WORDS = {
    "loss": ("loss", "squarederror", "absoluteerror", "crossentropy"),
    "function": ("function", "loss"),
    **dict.fromkeys(_PROCEDURES, _PROCEDURES),
    **dict.fromkeys(_MEASURES, _MEASURES),
}
_SHORTEST_WITH_TYPO = 5
_SHORTEST_WITH_TWO_SLIPS = 8
_LONGEST_ABBREVIATION = 6
_MOST_TYPOS = 2


def meant_term(typed: str, glossary: Sequence[Term]) -> Term | None:
    """Finds the term meant. The first, which is asked for, wins a shared name but not a tie."""
    if found := _find_term(typed, glossary):
        return found
    if all(name.is_formula for name in _names(glossary[0])):  # its brackets and signs are maths
        return None
    if pair := _ASIDE.fullmatch(typed):  # "MSE (mean squared error)"
        first, second = (_find_term(half, glossary) for half in pair.groups())
        if first is not glossary[0]:
            return first
        is_remark = len(pair[2]) > 2 and all(map(str.isalpha, as_words(pair[2])))
        return second or (first if is_remark else None)
    names = _BETWEEN_NAMES.split(typed)  # "recall / TPR"
    if len({as_words(name) for name in names}) > 1:
        others = (t for name in names if (t := _find_term(name, glossary)) is not glossary[0])
        return next(others, glossary[0])
    return None


def reason_to_ask_again(typed: str, glossary: Sequence[Term], meant: Term | None) -> str:
    """Says why an answer is too close to the first term to mark wrong, or returns ""."""
    names = _names(glossary[0])
    near = [form for name in glossary[0].near_names for form in name_forms(name)]
    if any(_count_slips(name.read(typed), name) is not None for name in near):
        return "That is close, but there is a more exact name. Try again."
    if _is_unfinished(typed, glossary):
        return "That is only the start of a name. Type it in full."
    if meant:
        return ""
    if any(_count_slips(name.read(typed), name) is not None for name in names if name.is_formula):
        return "Capital letters matter in a formula. Check them and try again."
    if any(_nearly_spelt(name.read(typed), name) for name in names):
        return "That is close. Check the spelling and try again."
    words = as_words(typed)
    if any(
        _count_slips(_drop_general_word(words), name) is not None
        for name in names
        if not name.is_formula
    ):
        return "That is close, but the last word is not part of the name. Try again."
    return ""


def _is_unfinished(typed: str, glossary: Sequence[Term]) -> bool:
    """Says whether the words only begin a name of the first term, and are no term's main name."""
    letters = joined(as_words(typed))
    in_words = (name.pieces for name in _names(glossary[0]) if not name.is_formula)
    starts = (joined(words[:end]) for words in in_words for end in range(1, len(words)))
    main_names = (joined(name.pieces) for term in glossary for name in name_forms(term.name))
    return letters in starts and letters not in main_names


def _find_term(typed: str, glossary: Sequence[Term]) -> Term | None:
    for term in glossary:
        if any(_is_exactly(typed, name) for name in _names(term)):
            return term
    distances = [
        (distance, term) for term in glossary if (distance := _distance(typed, term)) is not None
    ]
    nearest = [
        term for distance, term in distances if distance == min(each for each, _ in distances)
    ]
    asked = _spellings(glossary[0])
    rivals = (term for term in nearest if asked.isdisjoint(_spellings(term)))
    return next(rivals, glossary[0] if nearest else None)


def _is_exactly(typed: str, name: TermName) -> bool:
    return joined(name.read(typed)) == joined(name.pieces) and same_capitals(typed, name)


@lru_cache(maxsize=20_000)
def _names(term: Term) -> tuple[TermName, ...]:
    return tuple(form for name in (term.name, *term.aliases) for form in name_forms(name))


def _spellings(term: Term) -> set[str]:
    return {joined(name.pieces) for name in _names(term)}


def _distance(typed: str, term: Term) -> int | None:
    """Counts the small changes from the text to the term's nearest name, or returns None."""
    distances = (
        changes + slips
        for name in _names(term)
        for changes, pieces, wanted in _comparisons(name.read(typed), name, term)
        if (slips := _count_slips(pieces, wanted)) is not None and same_capitals(typed, wanted)
    )
    return min(distances, default=None)


def _comparisons(
    typed: tuple[str, ...], name: TermName, term: Term
) -> Iterator[tuple[int, tuple[str, ...], TermName]]:
    """Yields the pairs to compare, each with a cost. Dropping a general last word costs 1."""
    yield 0, typed, name
    if name.text == term.name and not name.is_formula:
        yield 1, typed, name._replace(pieces=_drop_general_word(name.pieces))
    if _drop_general_word(typed) != typed:
        endings = _GENERAL_WORDS[american(typed[-1])]
        if any(spelling.endswith(endings) for spelling in _spellings(term)):
            yield 1, _drop_general_word(typed), name


def _drop_general_word(words: tuple[str, ...]) -> tuple[str, ...]:
    return words[:-1] if len(words) > 1 and american(words[-1]) in _GENERAL_WORDS else words


def _count_slips(typed: tuple[str, ...], name: TermName) -> int | None:
    """Counts the misspelt or inflected words, or returns None if anything else differs."""
    if joined(typed) == joined(name.pieces):
        return 0
    if len(typed) != len(name.pieces):
        return 1 if any(_is_slip(*pair, name) for pair in _respaced(typed, name)) else None
    slips = _differences(typed, name)
    if len(slips) <= _MOST_TYPOS and all(_is_slip(*pair, name) for pair in slips):
        return len(slips)
    return None


def _differences(typed: tuple[str, ...], name: TermName) -> list[tuple[str, str]]:
    pairs = zip(typed, name.pieces, strict=True)
    return [(ours, theirs) for ours, theirs in pairs if american(ours) != american(theirs)]


def _respaced(typed: tuple[str, ...], name: TermName) -> Iterator[tuple[str, str]]:
    """Yields each word of the name with what was typed for it, if the rest differs in spacing."""
    if name.is_formula or any(len(word) < 3 and word not in name.pieces for word in typed):
        return  # the k of "precision k" is no slip
    letters = joined(typed)
    for place, word in enumerate(name.pieces):
        before, after = joined(name.pieces[:place]), joined(name.pieces[place + 1 :])
        if letters.startswith(before) and letters[len(before) :].endswith(after):
            yield letters[len(before) : len(letters) - len(after)], word


def _is_slip(typed: str, wanted: str, name: TermName) -> bool:
    """Accepts a typo, except in a short word, an abbreviation, a digit or a first letter."""
    if typed[:1] != wanted[:1]:
        return False
    if not name.is_formula and is_inflection(typed, wanted):
        return True
    is_long_name = not name.is_formula and len(joined(name.pieces)) > 2 * _SHORTEST_WITH_TYPO
    shortest = _SHORTEST_WITH_TYPO - 1 if is_long_name else _SHORTEST_WITH_TYPO
    return (
        len(wanted) >= shortest
        and not _is_abbreviation(wanted, name)
        and is_misspelling(typed, wanted)
    )


def _is_abbreviation(word: str, name: TermName) -> bool:
    written = re.findall(r"\b[A-Za-z]+[A-Z][A-Za-z]*", name.text)
    return len(word) <= _LONGEST_ABBREVIATION and word in map(str.lower, written)


def _nearly_spelt(typed: tuple[str, ...], name: TermName) -> bool:
    """Says whether the only faults are two slips in a long word, or signs between words."""
    words = tuple(piece for piece in typed if piece not in ("/", "-", ",", "&"))
    if not name.is_formula and joined(words) == joined(name.pieces):
        return True
    return len(typed) == len(name.pieces) and all(
        _is_slip(ours, theirs, name)
        or (len(theirs) >= _SHORTEST_WITH_TWO_SLIPS and is_misspelling(ours, theirs, slips=2))
        for ours, theirs in _differences(typed, name)
    )
