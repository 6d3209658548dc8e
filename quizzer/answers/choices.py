"""Reads a choice that is typed as its key or as its text."""

import re
from collections.abc import Collection
from contextlib import suppress

from quizzer.answers.remarks import possible_remarks
from quizzer.answers.spelling import listed, normalise, quoted
from quizzer.answers.tree import UnreadableError
from quizzer.answers.vocabulary import FILLERS, HEDGES, MODIFIERS, NEGATIONS, words_in
from quizzer.answers.yes_no import read_yes_or_no
from quizzer.problem import Part

NONE = "none"
_SYNONYMS = {"y": "yes", "n": "no", "t": "true", "f": "false"}
_NO_CHOICES = {NONE, "none of them", "none of these", "none of the above", "neither", "nothing"}
_NEGATION = re.compile(r"(?i)\b(not?|never|neither|without)\b|n['’]t")
_NOUNS = ("option", "line", "step", "point", "class")
# Words around a key that pick nothing: "only T", "it's flatter", "K = 1 and K = 3".
_PADDING = re.compile(
    r"(?i)^(?:(?:the |my )?answer(?: is|:)|it'?s|it (?:is|gets|becomes)|i think) "
    r"|\b(?:only|just|both|points?|options?|lines?|choice)\b|\bk ?= ?"
    r"| is (?:the )?(?:nearest|closest)$"
)
_SEPARATOR = re.compile(r"[,;&/+]|\band\b")


def read_choice(text: str, part: Part, setting: Collection[str] = ()) -> str:
    """Returns the keys picked, in the order offered, and joined as in `Part.answer`.

    `setting` holds the question's words, one of which may come before a key.
    """
    try:
        return _read_keys(text, part)
    except UnreadableError:
        plain = normalise(text)
        if [choice.key for choice in part.choices] == ["yes", "no"]:
            return read_yes_or_no(plain, part)
        plain = re.sub(r"^\(?(\w)\) ", r"\1, ", plain)
        nouns = set(setting) - MODIFIERS - FILLERS
        if (noun := re.match(r"([a-z]{3,}) (?=[A-Z]\b)", plain)) and noun[1] in nouns:
            plain = plain[noun.end() :]  # "car C"
        for answer, remark in [(plain, ""), *possible_remarks(plain)]:
            with suppress(UnreadableError):
                picked = _read_keys(_PADDING.sub("", answer), part)
                if not _names_another(remark, picked, part):
                    return picked
        raise


def _names_another(remark: str, picked: str, part: Part) -> bool:
    """Says whether a remark hedges, takes the choice back, or names one that was not picked."""
    words = set(words_in(remark))
    if words & HEDGES or (words & NEGATIONS and len(words - FILLERS) < 3):
        return True
    keys = picked.split(", ")
    own = {word[:6] for key in keys for word in words_in(f"{key} {_text_of(part, key)}")}
    foreign = {word[:6] for word in words - FILLERS if len(word) > 3} - own
    tokens = set(re.findall(r"\d+(?:\.\d+)?|\w+", remark))
    if len(tokens) > 1 and "a" in tokens and not re.search(r"\ba\W*$", remark):
        tokens.remove("a")  # the article
    return any(
        choice.key in tokens
        or remark.casefold() == choice.key.casefold()
        or foreign & {word[:6] for word in words_in(f"{choice.key} {choice.text}")}
        for choice in part.choices
        if choice.key not in keys
    )


def _read_keys(text: str, part: Part) -> str:
    keys = [choice.key for choice in part.choices]
    names = _keys_by_name(part)
    typed = _fold(text)
    if typed in names:
        return names[typed]
    holding = [choice.key for choice in part.choices if f" {typed} " in f" {_fold(choice.text)} "]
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
    return next((choice.text for choice in part.choices if choice.key == key), "")


def _fold(text: str) -> str:
    """Drops case, brackets and closing punctuation, so that "(B)." becomes "b"."""
    text = re.sub(r"[()\"“”]|[.:!](?!\d)", " ", normalise(text).casefold())
    return " ".join(text.split()).replace("forever", "for ever")


def _keys_by_name(part: Part) -> dict[str, str]:
    """Maps each way to name a choice to its key. A key wins over another choice's text."""
    texts = [_fold(choice.text) for choice in part.choices]
    names = {}
    for choice, text in zip(part.choices, texts, strict=True):
        if texts.count(text) == 1:  # Σ and σ fold alike, and then name neither
            names[text] = choice.key
        for name in (f"{choice.key} {choice.text}", *(f"{n} {choice.key}" for n in _NOUNS)):
            names[_fold(name)] = choice.key
    names |= {_fold(choice.key): choice.key for choice in part.choices}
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
