"""Typed choices, by key or by text."""

import re

from quizzer.answers.spelling import listed, normalise, quoted
from quizzer.answers.tree import UnreadableError
from quizzer.problem import Part

NONE = "none"
_SYNONYMS = {"y": "yes", "n": "no", "t": "true", "f": "false"}
_NO_CHOICES = {NONE, "none of them", "none of these", "none of the above", "neither", "nothing"}
_NEGATION = re.compile(r"(?i)\b(not?|never|neither|without)\b|n['’]t")
_NOUNS = ("option", "line", "step", "point", "class")
_SEPARATOR = re.compile(r"[,;&/+]|\band\b")


def read_choice(text: str, part: Part) -> str:
    """The keys picked, in the order offered and joined as a Part's answer is."""
    keys = [choice.key for choice in part.choices]
    names = _names(part)
    typed = _folded(text)
    if typed in names:
        return names[typed]
    holding = [choice.key for choice in part.choices if f" {typed} " in f" {_folded(choice.text)} "]
    if len(typed) > 4 and len(holding) == 1 and not _NEGATION.search(_text_of(part, holding[0])):
        return holding[0]  # a telling word of one option, such as "diverges"
    if part.several and typed in _NO_CHOICES:
        return NONE
    if part.several and typed in {"all", "all of them", "all of the above"}:
        return ", ".join(keys)
    picked = {key for piece in _SEPARATOR.split(typed) for key in _keys_in(piece, names, keys)}
    if not picked or (len(picked) > 1 and not part.several):
        raise UnreadableError(f"Pick one. Type {listed(keys, 'or')}.")
    return ", ".join(key for key in keys if key in picked)


def same_choice(a: str, b: str) -> bool:
    return set(a.casefold().split(", ")) == set(b.casefold().split(", "))


def _text_of(part: Part, key: str) -> str:
    return next(choice.text for choice in part.choices if choice.key == key)


def _folded(text: str) -> str:
    """Without case, brackets or closing punctuation, so "(B)." is "b"."""
    text = re.sub(r"[()\"“”]|[.:!](?!\d)", " ", normalise(text).casefold())
    return " ".join(text.split())


def _names(part: Part) -> dict[str, str]:
    """Each way to name a choice. A key outranks another choice's text."""
    texts = [_folded(choice.text) for choice in part.choices]
    names = {}
    for choice, text in zip(part.choices, texts, strict=True):
        if texts.count(text) == 1:  # Σ and σ fold alike, and then name neither
            names[text] = choice.key
        for name in (f"{choice.key} {choice.text}", *(f"{n} {choice.key}" for n in _NOUNS)):
            names[_folded(name)] = choice.key
    names |= {_folded(choice.key): choice.key for choice in part.choices}
    short = {letter: names[word] for letter, word in _SYNONYMS.items() if word in names}
    signed = {f"+{name}": key for name, key in names.items() if name.isdigit()}
    signed |= {name[1:]: key for name, key in names.items() if name.startswith("+")}
    return {name: key for name, key in (short | signed | names).items() if name}


def _keys_in(piece: str, names: dict[str, str], keys: list[str]) -> list[str]:
    piece = piece.strip()
    if piece in names:
        return [names[piece]]
    letters = {key.casefold(): key for key in keys if len(key) == 1}
    found = []
    for word in piece.split():
        if word in names:
            found.append(names[word])
        elif len(letters) == len(keys) and len(set(word) & set(letters)) == len(word):
            found += [letters[letter] for letter in word]
        else:
            raise UnreadableError(f"{quoted(piece)} is not a choice. Type {listed(keys, 'or')}.")
    return found
