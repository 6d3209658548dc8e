"""Which glossary term a typed name means, and when it is close enough to ask again."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from quizzer.answers.names import Name, as_words, forms, joined, same_capitals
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
    """The first term is the one asked for. It wins a shared name, but never a doubtful typo."""
    if found := _named(typed, glossary):
        return found
    if all(name.is_formula for name in _names(glossary[0])):  # its brackets and signs are maths
        return None
    if pair := _ASIDE.fullmatch(typed):  # "MSE (mean squared error)"
        first, second = (_named(half, glossary) for half in pair.groups())
        if first is not glossary[0]:
            return first
        is_remark = len(pair[2]) > 2 and all(map(str.isalpha, as_words(pair[2])))
        return second or (first if is_remark else None)
    names = _BETWEEN_NAMES.split(typed)  # "recall / TPR"
    if len({as_words(name) for name in names}) > 1:
        others = (t for name in names if (t := _named(name, glossary)) is not glossary[0])
        return next(others, glossary[0])
    return None


def reason_to_ask_again(typed: str, glossary: Sequence[Term], meant: Term | None) -> str:
    """Why an answer that does not name the first term is no miss either. Empty if it is one."""
    names = _names(glossary[0])
    near = [form for name in glossary[0].near_names for form in forms(name)]
    if any(_slips(name.read(typed), name) is not None for name in near):
        return "That is close, but there is a more exact name. Try again."
    if _is_unfinished(typed, glossary):
        return "That is only the start of a name. Type it in full."
    if meant:
        return ""
    if any(_slips(name.read(typed), name) is not None for name in names if name.is_formula):
        return "Capital letters matter in a formula. Check them and try again."
    if any(_nearly_spelt(name.read(typed), name) for name in names):
        return "That is close. Check the spelling and try again."
    words = as_words(typed)
    if any(_slips(_specific(words), name) is not None for name in names if not name.is_formula):
        return "That is close, but the last word is not part of the name. Try again."
    return ""


def _is_unfinished(typed: str, glossary: Sequence[Term]) -> bool:
    """Whether the words only begin a name of the first term, and are no term's main name."""
    letters = joined(as_words(typed))
    in_words = (name.pieces for name in _names(glossary[0]) if not name.is_formula)
    starts = (joined(words[:end]) for words in in_words for end in range(1, len(words)))
    main_names = (joined(name.pieces) for term in glossary for name in forms(term.name))
    return letters in starts and letters not in main_names


def _named(typed: str, glossary: Sequence[Term]) -> Term | None:
    for term in glossary:
        if any(_is_exactly(typed, name) for name in _names(term)):
            return term
    gaps = [(gap, term) for term in glossary if (gap := _gap(typed, term)) is not None]
    nearest = [term for gap, term in gaps if gap == min(each for each, _ in gaps)]
    asked = _spellings(glossary[0])
    rivals = (term for term in nearest if asked.isdisjoint(_spellings(term)))
    return next(rivals, glossary[0] if nearest else None)


def _is_exactly(typed: str, name: Name) -> bool:
    return joined(name.read(typed)) == joined(name.pieces) and same_capitals(typed, name)


@lru_cache(maxsize=20_000)
def _names(term: Term) -> tuple[Name, ...]:
    return tuple(form for name in (term.name, *term.aliases) for form in forms(name))


def _spellings(term: Term) -> set[str]:
    return {joined(name.pieces) for name in _names(term)}


def _gap(typed: str, term: Term) -> int | None:
    """How many small changes lie between the text and the term's nearest name, if only small."""
    gaps = (
        changes + slips
        for name in _names(term)
        for changes, pieces, wanted in _comparisons(name.read(typed), name, term)
        if (slips := _slips(pieces, wanted)) is not None and same_capitals(typed, wanted)
    )
    return min(gaps, default=None)


def _comparisons(
    typed: tuple[str, ...], name: Name, term: Term
) -> Iterator[tuple[int, tuple[str, ...], Name]]:
    """The two as they are, and then at the cost of one change, without a general last word."""
    yield 0, typed, name
    if name.text == term.name and not name.is_formula:
        yield 1, typed, name._replace(pieces=_specific(name.pieces))
    if _specific(typed) != typed:
        endings = _GENERAL_WORDS[american(typed[-1])]
        if any(spelling.endswith(endings) for spelling in _spellings(term)):
            yield 1, _specific(typed), name


def _specific(words: tuple[str, ...]) -> tuple[str, ...]:
    return words[:-1] if len(words) > 1 and american(words[-1]) in _GENERAL_WORDS else words


def _slips(typed: tuple[str, ...], name: Name) -> int | None:
    """How many words are misspelt or inflected, if nothing else differs."""
    if joined(typed) == joined(name.pieces):
        return 0
    if len(typed) != len(name.pieces):
        return 1 if any(_is_slip(*pair, name) for pair in _respaced(typed, name)) else None
    slips = _differences(typed, name)
    if len(slips) <= _MOST_TYPOS and all(_is_slip(*pair, name) for pair in slips):
        return len(slips)
    return None


def _differences(typed: tuple[str, ...], name: Name) -> list[tuple[str, str]]:
    pairs = zip(typed, name.pieces, strict=True)
    return [(ours, theirs) for ours, theirs in pairs if american(ours) != american(theirs)]


def _respaced(typed: tuple[str, ...], name: Name) -> Iterator[tuple[str, str]]:
    """What was typed for one word of the name, where the rest is right but for its spaces."""
    if name.is_formula or any(len(word) < 3 and word not in name.pieces for word in typed):
        return  # the k of "precision k" is no slip
    letters = joined(typed)
    for place, word in enumerate(name.pieces):
        before, after = joined(name.pieces[:place]), joined(name.pieces[place + 1 :])
        if letters.startswith(before) and letters[len(before) :].endswith(after):
            yield letters[len(before) : len(letters) - len(after)], word


def _is_slip(typed: str, wanted: str, name: Name) -> bool:
    """Short words, abbreviations, digits and first letters carry the meaning."""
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


def _is_abbreviation(word: str, name: Name) -> bool:
    written = re.findall(r"\b[A-Za-z]+[A-Z][A-Za-z]*", name.text)
    return len(word) <= _LONGEST_ABBREVIATION and word in map(str.lower, written)


def _nearly_spelt(typed: tuple[str, ...], name: Name) -> bool:
    """Whether only two slips in a long word, or the signs between words, keep it from passing."""
    words = tuple(piece for piece in typed if piece not in ("/", "-", ",", "&"))
    if not name.is_formula and joined(words) == joined(name.pieces):
        return True
    return len(typed) == len(name.pieces) and all(
        _is_slip(ours, theirs, name)
        or (len(theirs) >= _SHORTEST_WITH_TWO_SLIPS and is_misspelling(ours, theirs, slips=2))
        for ours, theirs in _differences(typed, name)
    )
