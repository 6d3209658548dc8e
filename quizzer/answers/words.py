"""Tells a misspelt English word from a different word."""

import re
from functools import cache, lru_cache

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
# The dictionary lacks these, and each is one letter away from another name.
_JARGON = {"adamw", "adamax", "arcsinh", "arccosh", "arctanh", "expit", "probit", "resnext"}
_OPPOSITE_PREFIXES = [{"macro", "micro"}, {"inter", "intra"}]
# These stand for symbols, so a letter more or less is another variable.
_LONG_GREEK_NAMES = {"alpha", "gamma", "delta", "epsilon", "theta", "kappa", "lambda", "sigma"}


@lru_cache(maxsize=20_000)
def american(word: str) -> str:
    for british, spelling in _SPELLINGS:
        word = british.sub(spelling, word)
    return word


def is_inflection(typed: str, wanted: str) -> bool:
    """Says whether one is the other's plural, or they differ as "square" and "squared" do."""
    stem, longer = sorted((american(typed), american(wanted)), key=len)
    if len(stem) < 3 or not stem.isalpha():
        return False
    if stem.endswith(("s", "x", "ch", "sh")):
        return longer == stem + "es"
    if stem.endswith("e") and longer == stem + "d":
        return len(stem) > 4
    return longer in (stem + "s", re.sub("y$", "ies", stem))


def is_misspelling(typed: str, wanted: str, slips: int = 1) -> bool:
    """Says whether the text is no real word, and differs by a few slips after its first letter."""
    if not (typed + wanted).isalpha() or typed[:1] != wanted[:1]:
        return False
    from rapidfuzz.distance import OSA

    pairs = [(typed, wanted), (typed, american(wanted)), (american(typed), american(wanted))]
    return (
        any(OSA.distance(*pair, score_cutoff=slips) <= slips for pair in pairs)
        and {typed[:5], wanted[:5]} not in _OPPOSITE_PREFIXES
        and not (wanted in _LONG_GREEK_NAMES and typed.startswith(wanted))
        and not is_word(typed)
    )


@lru_cache(maxsize=4096)
def is_word(word: str) -> bool:
    return word in _JARGON or any(f"\n{it} " in _dictionary() for it in (word, american(word)))


@cache
def _dictionary() -> str:
    """Returns SymSpell's English word list as text, as searching it beats building a set."""
    from importlib.resources import files

    words = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
    return "\n" + words.read_text(encoding="utf-8-sig")
