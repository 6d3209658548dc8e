"""Judges whether one card is an edit of another, by the rules in docs/reference/decks.md."""

import re
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import chain, compress, groupby
from operator import ne

from rapidfuzz.distance import OSA, Postfix, Prefix

from quizzer.card import CardKind

_TOKEN = re.compile(
    r"\d+(?:\.\d+)+|\w+|[+=<>^/|]"
    r"|(?<![^\W\d]{2})-|-(?![^\W\d]{2})"  # a minus, but not a hyphen
    r"|[^\w\s!-~\u2010-\u2026]"  # any other sign, but not punctuation
)
_ARTICLES = frozenset({"a", "an", "the"})
_FILLER = _ARTICLES | frozenset(
    re.findall(
        r"\w+",
        """is are was were be been do does did has have of in on at to for by with from as and it
        its s this that these what which one you we your our there called name define explain
        describe state give mean means meant use uses used briefly exactly please""",
    )
)
_VERDICTS = frozenset({"yes", "no", "true", "false", "always", "never", "none", "both", "neither"})
_NEGATIONS = frozenset({"not", "no", "never", "cannot", "without", "t"})
_ONE_LETTER_APART = ({"micro", "macro"}, {"based", "biased"}, {"mode", "model"}, {"min", "bin"})
# An answer with this many content words identifies its card if the question is related.
_TELLING_WORDS = 3
# An answer with this many identifies its card whatever the question is.
_UNMISTAKABLE_WORDS = 5
_WORDS_REMEMBERED = 20_000


class Similarity(IntEnum):
    NONE = 0
    REWORDED = 1
    TYPO = 2


class Side:
    """Each card of a cloze note repeats the whole note. To save memory, sides share the tokens of
    each word, and none stores a set of its words."""

    def __init__(self, text: str) -> None:
        tidy = " ".join(text.split())
        self.text = text if tidy == text else tidy  # holds no second copy

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        return tuple(chain.from_iterable(map(_tokens, self.text.split())))

    @property
    def content(self) -> frozenset[str]:
        return _content(self)

    @property
    def symbols(self) -> frozenset[str]:
        return frozenset(filter(_is_symbol, self.content))

    @property
    def frame(self) -> list[str]:
        """The filler words in order, with a gap for each run of other words."""
        kept = (t if t in _FILLER else "" for t in self.tokens if t not in _ARTICLES)
        return [token for token, _ in groupby(kept)]

    @property
    def is_generic(self) -> bool:
        return all(token.lower() in _VERDICTS or not _has_word(token) for token in self.content)


class CardText:
    """A card as a cue and an answer. Both cards of a term have the term as their cue."""

    def __init__(self, kind: CardKind, front: str, back: str) -> None:
        if kind is CardKind.TERM:
            front, back = back, front
        elif kind is CardKind.CLOZE:
            back = _hidden_words(front, back)
        self.kind, self.cue, self.answer = kind, Side(front), Side(back)


def similarity(
    old: CardText, new: CardText, *, shared_cue: bool, shared_answer: bool
) -> Similarity:
    """Judges how alike two cards are. A side that other cards share is weaker evidence."""
    same_answer = differ_by_typos(old.answer, new.answer)
    if same_answer and differ_by_typos(old.cue, new.cue):
        return Similarity.TYPO
    if same_answer:
        reworded = _same_question(old, new, shared_answer)
    elif old.cue.tokens != new.cue.tokens:
        reworded = False
    elif shared_cue or old.kind is CardKind.CLOZE:
        reworded = _overlaps(old.answer, new.answer) or (
            not shared_cue and not any(map(str.isalpha, old.answer.text + new.answer.text))
        )
    else:
        reworded = bool(old.cue.tokens) or old.cue.text == new.cue.text
    return Similarity.REWORDED if reworded else Similarity.NONE


def differ_by_typos(old: Side, new: Side) -> bool:
    if len(old.tokens) != len(new.tokens):  # a space or a hyphen may be the typo
        return "".join(old.tokens) == "".join(new.tokens) and old.symbols == new.symbols
    pairs = zip(old.tokens, new.tokens, strict=True)
    return all(_is_typo(a, b) for a, b in compress(pairs, map(ne, old.tokens, new.tokens)))


@lru_cache(maxsize=_WORDS_REMEMBERED)
def _tokens(word: str) -> tuple[str, ...]:
    """Splits a word into tokens, and keeps the case where it may matter: `AdamW`, `Σ`, `X`."""
    return tuple(
        token.lower() if token[1:].islower() or token == "A" else token
        for token in _TOKEN.findall(word)
    )


@lru_cache(maxsize=8)  # enough for the sides of the two cards being compared
def _content(side: Side) -> frozenset[str]:
    return frozenset(side.tokens) - _FILLER


def _same_question(old: CardText, new: CardText, shared_answer: bool) -> bool:
    """Says whether two cues that have the same answer ask the same thing."""
    lost, gained = _changes(old.cue, new.cue)
    kept = len(old.cue.content) - len(lost)
    if any(map(_is_symbol, lost)) and any(map(_is_symbol, gained)):
        return False
    if old.answer.is_generic and len(old.answer.content) < _TELLING_WORDS:
        return bool(kept) and not (lost or gained)
    telling = 0 if shared_answer else len(old.answer.content)
    if telling >= (_TELLING_WORDS if kept else _UNMISTAKABLE_WORDS):
        return True
    if _NEGATIONS & (lost | gained):
        return False
    if lost and gained:
        return kept >= max(2, min(len(lost), len(gained))) and old.cue.frame != new.cue.frame
    return kept >= max(1, min(2, len(lost | gained)))


def _overlaps(old: Side, new: Side) -> bool:
    lost, gained = _changes(old, new)
    kept = len(old.content) - len(lost)
    return kept > len(lost if gained else ()) and not any(map(_is_symbol, lost))


def _changes(old: Side, new: Side) -> tuple[set[str], set[str]]:
    """Returns the content words lost and gained, ignoring typos and inflections."""
    lost, gained = old.content - new.content, new.content - old.content
    if len(lost) * len(gained) > 400:  # a rewrite, in which a typo hardly counts
        return set(lost), set(gained)
    pairs = [(a, b) for a in lost for b in gained if _is_typo(a, b) or _stem(a) == _stem(b)]
    return set(lost) - {a for a, _ in pairs}, set(gained) - {b for _, b in pairs}


def _is_typo(a: str, b: str) -> bool:
    if _is_symbol(a) or _is_symbol(b):
        return len(a) > 1 and a.lower() == b.lower()
    if OSA.distance(a, b, score_cutoff=1) > 1 or {a, b} in _ONE_LETTER_APART:
        return False
    if "a" + a == b or "a" + b == a:  # symmetric, asymmetric
        return False
    return max(len(a), len(b)) > 3 or sorted(a) == sorted(b) or a in _FILLER or b in _FILLER


@lru_cache(maxsize=_WORDS_REMEMBERED)
def _is_symbol(token: str) -> bool:
    """A symbol is a number, variable, operator or acronym, in which every character matters."""
    return len(token) == 1 or not (token.isalpha() and token.islower())


def _has_word(token: str) -> bool:
    return sum(map(str.isalpha, token)) > 1


def _stem(token: str) -> str:
    return token if _is_symbol(token) else re.sub(r"(?<=...)(?:ing|ed|es|e|s)$", "", token)


def _hidden_words(front: str, back: str) -> str:
    start = Prefix.similarity(front, back)
    end = Postfix.similarity(front[start:], back[start:])
    return back[start : len(back) - end].replace(r"\boldsymbol", "")
