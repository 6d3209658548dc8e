"""Remarks after an answer, as in "16 (the median)" and "2, since the curvature is 1"."""

import re
from collections.abc import Iterator

from quizzer.answers.spelling import bracket_depths
from quizzer.answers.vocabulary import (
    FILLERS,
    HEDGES,
    LARGE,
    MATHS,
    MODIFIERS,
    SIGNS,
    Question,
    singular,
    word_set,
    words_in,
)
from quizzer.answers.words import is_word

_REASON = r"(?:because|since|same as|as|using|from|given|which|where|when)\b"
_OPENING = re.compile(
    rf"(?i) ?\(|[,;.!:] | -+ | (?:=|->) (?=\D+$)"
    rf"| (?={_REASON}|(?:so|for|at|after|with|to \d ?[a-z]+|i\.e)\b)"
)
_PRECISION = re.compile(
    r"(?i)(?:to )?\d ?(?:d\.? ?p|s\.? ?f|sig[a-z.]* ?fig[a-z]*|decimal(?:s| places?))\.?"
)
# Real words that scale a number, or set it against another, when they follow it directly.
_SCALING = word_set(
    "grand milli micro nano kilo mega giga billionths fifths quarters halves thirds tenth "
    "hundredth thousandth thrice pairs gross down short off extra higher greater larger bigger "
    "until till through onwards upwards downwards against versus minimum maximum mille cent cents"
)
_MOST_OPENINGS = 12


def possible_remarks(text: str) -> Iterator[tuple[str, str]]:
    """Yields each way to split the text into an answer and a remark, shortest answer first."""
    for opening in list(_OPENING.finditer(text))[:_MOST_OPENINGS]:
        answer, remark = text[: opening.start()].strip(), text[opening.end() :].rstrip(". ")
        if not answer or not remark or answer.count("(") != answer.count(")"):
            continue
        if opening[0].endswith("("):
            if not remark.endswith(")") or not _is_balanced(remark[:-1]):
                continue
            remark = remark[:-1]
        elif "-" in opening[0] and answer[-1].isdigit() and _may_subtract(answer, remark):
            continue
        yield answer, remark.strip()


def leaves_value_alone(answer: str, remark: str, question: Question, text: str) -> bool:
    """Says whether the remark only comments on the answer. `text` contains them both."""
    if re.search(r": [-\d]", remark):  # the answer follows a long label
        return False
    if _PRECISION.fullmatch(remark) or re.fullmatch(r"= ?[α-ορ-ω]", remark):
        return True
    words = words_in(remark)
    gives_reason = bool(re.match(f"(?i){_REASON}", remark))
    if not any(len(word) > 1 and word not in MATHS for word in words) or HEDGES & set(words):
        return False
    if gives_reason and len(words) > 1 and words[0] != "as":
        return True
    foreign = {word for word in words if singular(word) not in question.part_words}
    if not foreign and set(words) <= LARGE:  # "(trillions)", where trillions are asked for
        return True
    if foreign & LARGE or (foreign & SIGNS and "-" not in answer):
        return False
    if len(words) <= 2 and any(map(question.expects_another_unit, words)):
        return False
    if re.search(r"(?<![^\W\d])\d", remark):
        is_aside = f"({remark})" in text and _is_about_something_else(remark, words, question)
        return gives_reason or is_aside or _numbers_are_context(remark, words, question)
    is_signed = bool(foreign & SIGNS)
    return is_signed or not set(words) <= MODIFIERS | FILLERS | {"really", "sure", "sign"}


def only_describes(phrase: str, question: Question) -> bool:
    """Says whether words that run on from a number, as in "93% accurate", leave its value alone."""
    words = words_in(
        re.sub(r"(?i)\babove the (?:mean|average)\b|\bthe (?:cube|square)\b", "the", phrase)
    )
    return bool(words) and all(
        word not in MODIFIERS | _SCALING
        and not question.expects_another_unit(word)
        and (word in FILLERS or (len(word) > 2 and (question.knows(word) or is_word(word))))
        for word in words
    )


def _is_about_something_else(remark: str, words: list[str], question: Question) -> bool:
    """Accepts "cost 35" and "29 full and 1 partial", but not "I mean 17" or "make that 17"."""
    if (MODIFIERS - {"between"} | {"i"}) & set(words):
        return False
    subjects = {singular(word) for word in words if word not in FILLERS} - question.part_words
    has_working = len(re.findall(r"\d[\d.]*", remark)) > 1
    return bool(subjects) and (has_working or any(map(question.knows, subjects)))


def _numbers_are_context(remark: str, words: list[str], question: Question) -> bool:
    """Accepts "after 3 updates" and "2 votes to 1", but not "the mean is 17" or "so w = 5"."""
    if not all(question.knows(word) or word in {"up", "vs", "out"} for word in words):
        return False
    if re.match(r"(?i)(?:for|at|after|with|rounded up from)\b", remark):
        return not MODIFIERS & set(words) - question.part_words
    return bool(re.search(r"(?i)^[\d.,]+ rounded up$|\b(?:votes?|neighbou?rs)\b", remark))


def _is_balanced(text: str) -> bool:
    return text.count("(") == text.count(")") and min(bracket_depths(text), default=0) >= 0


def _may_subtract(answer: str, remark: str) -> bool:
    """Says whether a dash could be a minus sign, as it is in "1 - the recall" and "5 - mean"."""
    return len(words_in(remark)) < 2 or bool(re.search(r"(?<![\w.-])1$", answer))
