"""Yes or no in a sentence. A reason may follow, unless it says the opposite."""

import re
from collections.abc import Iterator

from quizzer.answers.tree import UnreadableError
from quizzer.answers.vocabulary import FILLERS, HEDGES, NEGATIONS, word_set, words_in
from quizzer.problem import Part

# "No idea" and "no negative eigenvalues" do not open with an answer.
_OPENING = re.compile(
    r"(?i)(?:answer: )?(?:(?P<yes>yes|yeah|yep|y|true)|no|nope|n|false)"
    r"(?:$| ?[,;:.!(=-]| (?=(?:it|its|they|the|that|this|because|since|as|not|but|\d+)\b))"
)
_CLAUSE_END = re.compile(r"[,;:()]|\b(?:so|but|because|since|and)\b")
_AUXILIARIES = word_set("does do did can could ca wo will would is")


def read_yes_or_no(text: str, part: Part) -> str:
    """Reads normalised text. The part's labels are the words that mean yes, and then no."""
    opening = _OPENING.match(text)
    reason = text[opening.end() :] if opening else text
    said = {opening["yes"] is not None} if opening else set()
    for clause in _CLAUSE_END.split(reason.casefold()):
        said |= set(_claims(words_in(clause), part, is_reason=bool(opening)))
    if len(said) != 1 or HEDGES & set(words_in(reason)) or re.search(r"\?|\bsure\b", reason):
        raise UnreadableError("That is not one clear answer. Type yes or no.")
    return "yes" if said.pop() else "no"


def _claims(words: list[str], part: Part, *, is_reason: bool) -> Iterator[bool]:
    """Yields True for each yes in a clause and False for each no, or both if it is unclear."""
    padding = FILLERS | _AUXILIARIES | NEGATIONS
    is_negated = bool(NEGATIONS & set(words))
    named = [
        (means_yes, word)
        for means_yes, names in zip((True, False), part.labels, strict=False)
        for word in words
        if word.startswith(tuple(names.split(", ")))
    ]
    others = set(words) - padding - {word for _, word in named}
    if others - set(words_in(part.prompt)) and not is_reason:
        yield from (True, False)
    elif named:
        yield from (means_yes != is_negated for means_yes, _ in named)
    elif not others and words[:1] == ["it"] and _AUXILIARIES & set(words[-2:]):
        yield not is_negated  # "it does", "it isn't"
    elif not is_reason:
        yield from (True, False)
    elif "yes" in words:
        yield True
    elif is_negated and not (words[0] == "no" and len(others) > 1):  # "no factor exceeds 1"
        yield False
