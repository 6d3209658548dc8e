"""Which glossary term a typed name means."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from quizzer.answers.spelling import greek_name
from quizzer.problem import Term

_SPELLINGS = [
    (re.compile(british), american)
    for british, american in [
        (r"(?<=\w\w\w)is(?=e\b|ed\b|ers?\b|es\b|ing\b|ations?\b)", "iz"),
        (r"(?<=\w\w\w)our", "or"),
        (r"ys(?=e|ing)", "yz"),
        (r"tre\b", "ter"),
        (r"tred\b", "tered"),
        (r"ell(?=ed|ing)", "el"),
    ]
]
_ARTICLE = re.compile(r"^(the|an?) (?=\w\w)")
_ASIDE = re.compile(r"([^()]+)\(([^()]+)\)\s*")
_BETWEEN_NAMES = re.compile(r"[/,;=]|\s(?:or|aka)\s", re.IGNORECASE)
# "Hinge" is the hinge loss, unless the glossary has something else by that name.
_GENERIC = {"loss", "function", "score", "method", "algorithm", "metric", "optimizer"}
_ONE_LETTER_APART = [{"macro", "micro"}, {"adam", "adamw"}]
_SHORTEST_WITH_TYPO = 5
_MOST_TYPOS = 2


def meant_term(typed: str, glossary: Sequence[Term]) -> Term | None:
    """The first term is the one asked for. It wins a shared name, but never a doubtful typo."""
    found = _named(typed, glossary)
    if found is None and (pair := _ASIDE.fullmatch(typed)):  # "MSE (mean squared error)"
        first, second = (_named(half, glossary) for half in pair.groups())
        return second if first is glossary[0] and second else first
    if found is None and len(names := _BETWEEN_NAMES.split(typed)) > 1:  # "recall / TPR"
        others = (t for name in names if (t := _named(name, glossary)) is not glossary[0])
        return next(others, glossary[0])
    return found


def is_unfinished(typed: str, glossary: Sequence[Term]) -> bool:
    """Whether the words only begin a name of the first term, and are no term's main name."""
    letters = "".join(_words(typed))
    begins = any(letters in accumulate(name[:-1]) for name in _names(glossary[0]))
    main_names = ("".join(name) for term in glossary for name in _spellings(term.name))
    return begins and letters not in main_names


def _named(typed: str, glossary: Sequence[Term]) -> Term | None:
    if typed.strip() == glossary[0].name:  # even one made of signs alone
        return glossary[0]
    words = _words(typed)
    if not words:
        return None
    for term in glossary:
        if any("".join(words) == "".join(name) for name in _names(term)):
            return term
    gaps = [(gap, term) for term in glossary if (gap := _gap(words, term)) is not None]
    nearest = [term for gap, term in gaps if gap == min(each for each, _ in gaps)]
    asked = set(_names(glossary[0]))
    rivals = (term for term in nearest if asked.isdisjoint(_names(term)))
    return next(rivals, glossary[0] if nearest else None)


@lru_cache(maxsize=20_000)
def _names(term: Term) -> tuple[tuple[str, ...], ...]:
    return tuple(words for name in (term.name, *term.aliases) for words in _spellings(name))


def _spellings(name: str) -> Iterator[tuple[str, ...]]:
    yield _words(name)
    if pair := _ASIDE.fullmatch(name):  # "Bias (statistical)", "Mean squared error (MSE)"
        halves = pair.groups() if pair[2].isupper() or pair[1].isupper() else [pair[1]]
        yield from map(_words, halves)


def _words(name: str) -> tuple[str, ...]:
    letters = (_spelt(c) for c in unicodedata.normalize("NFKD", name.casefold()))
    text = " ".join(re.findall(r"[^\W_]+|[+#]+", re.sub(r"['’]", "", "".join(letters))))
    for british, american in _SPELLINGS:
        text = british.sub(american, text)
    return tuple(_ARTICLE.sub("", text).split())


def _spelt(character: str) -> str:
    if "α" <= character <= "ω":
        return f" {greek_name(character)} "
    return "" if unicodedata.combining(character) else character


def _gap(words: tuple[str, ...], term: Term) -> int | None:
    """How many small slips lie between the words and the term's nearest name, if only small."""
    gaps = []
    for name in _names(term):
        forms = [(words, name), (_specific(words), name), (words, _specific(name))]
        for dropped, (typed, wanted) in enumerate(forms):
            if (typos := _typos(typed, wanted)) is not None:
                gaps.append(typos + bool(dropped))
    return min(gaps, default=None)


def _specific(words: tuple[str, ...]) -> tuple[str, ...]:
    return words[:-1] if len(words) > 1 and words[-1] in _GENERIC else words


def _typos(typed: tuple[str, ...], wanted: tuple[str, ...]) -> int | None:
    if "".join(typed) == "".join(wanted):
        return 0
    if len(typed) != len(wanted):
        if not all(len(word) > 3 for word in wanted):
            return None
        typed, wanted = ("".join(typed),), ("".join(wanted),)
    slips = [pair for pair in zip(typed, wanted, strict=True) if pair[0] != pair[1]]
    long_name = len("".join(wanted)) > 2 * _SHORTEST_WITH_TYPO
    small = all(_is_typo(*pair, 4 if long_name else _SHORTEST_WITH_TYPO) for pair in slips)
    return len(slips) if small and len(slips) <= _MOST_TYPOS else None


def _is_typo(typed: str, wanted: str, shortest: int) -> bool:
    """One letter of a longer word. Short words, digits and first letters carry the meaning."""
    from rapidfuzz.distance import OSA

    if len(wanted) >= 3 and typed == wanted + "s":
        return True
    return (
        len(wanted) >= shortest
        and (typed + wanted).isalpha()
        and typed[0] == wanted[0]
        and {typed, wanted} not in _ONE_LETTER_APART
        and OSA.distance(typed, wanted, score_cutoff=1) == 1
    )
