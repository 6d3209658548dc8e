"""Pairs each card that has gone with its edited version, when the match is beyond doubt."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from quizzer.card import CardKind
from quizzer.cards.similarity import CardText, Similarity, differ_by_typos, similarity

# A clue shared by more cards than this identifies none of them. The cap keeps the search linear.
_CROWD = 8
_RAREST_WORDS = 3


class CardVersion(NamedTuple):
    text: CardText
    label: str  # the id written under its note, if any
    left_at: int = 0


def pair_edits(
    old: Sequence[CardVersion], new: Sequence[CardVersion], unchanged: Iterable[CardText]
) -> dict[int, int]:
    """Maps positions in `new` to positions in `old`, where each is the other's best match."""
    shared = _shared_sides([v.text for v in old], [v.text for v in new], list(unchanged))
    clues = _Clues(new)
    for_old: dict[int, list[tuple[Similarity, int, int]]] = defaultdict(list)
    for_new: dict[int, list[tuple[Similarity, int, int]]] = defaultdict(list)
    for i, was in enumerate(old):
        for j in clues.candidates(was):
            if alike := _compare(was, new[j], shared):
                for_old[i].append((alike, was.left_at, j))
                for_new[j].append((alike, was.left_at, i))
    favourites = {j: _clear_best(matches) for j, matches in for_new.items()}
    return {j: i for j, i in favourites.items() if i is not None and _clear_best(for_old[i]) == j}


def _compare(old: CardVersion, new: CardVersion, shared: set[Hashable]) -> Similarity:
    if old.label and new.label and old.label != new.label:
        return Similarity.NONE
    cue, answer = _sides(old.text)
    alike = similarity(old.text, new.text, shared_cue=cue in shared, shared_answer=answer in shared)
    if not alike and old.label and new.label:  # spans of one note
        same_blank = differ_by_typos(old.text.cue, new.text.cue)
        if same_blank or differ_by_typos(old.text.answer, new.text.answer):
            return Similarity.REWORDED
    return alike


def _clear_best(matches: list[tuple[Similarity, int, int]]) -> int | None:
    *others, best = sorted(matches)
    return None if others and others[-1][:2] == best[:2] else best[2]


def _sides(text: CardText) -> tuple[Hashable, Hashable]:
    return (text.kind, "cue", text.cue.text), (text.kind, "answer", text.answer.text)


def _shared_sides(
    old: list[CardText], new: list[CardText], unchanged: list[CardText]
) -> set[Hashable]:
    """Returns the sides that two cards had at the same time, either before or after the edit."""
    before, after, always = (
        Counter(side for text in texts for side in _sides(text)) for texts in (old, new, unchanged)
    )
    return {side for side, count in ((before | after) + always).items() if count > 1}


class _Clues:
    """Finds the few new cards that share a whole side or a rare word with an old one."""

    def __init__(self, versions: Sequence[CardVersion]) -> None:
        counts: dict[CardKind, Counter[str]] = defaultdict(Counter)
        for version in versions:
            counts[version.text.kind].update(_words(version.text))
        # Counting first avoids listing every card of a long cloze note under each of its words.
        self._rare = {
            kind: {word for word, count in counts[kind].items() if count <= _CROWD}
            for kind in CardKind
        }
        self._bearers: dict[Hashable, list[int]] = defaultdict(list)
        for position, version in enumerate(versions):
            for clue in (*_wholes(version), *self._rare_words(version.text)):
                self._bearers[clue].append(position)

    def candidates(self, version: CardVersion) -> set[int]:
        by_word = self._few(self._rare_words(version.text))
        rarest = sorted(by_word, key=lambda found: (len(found), found))[:_RAREST_WORDS]
        return {position for group in (*self._few(_wholes(version)), *rarest) for position in group}

    def _few(self, clues: Iterable[Hashable]) -> Iterator[list[int]]:
        groups = (self._bearers.get(clue, []) for clue in clues)
        return (group for group in groups if 0 < len(group) <= _CROWD)

    def _rare_words(self, text: CardText) -> list[tuple[CardKind, str]]:
        return [(text.kind, word) for word in self._rare[text.kind] & _words(text)]


def _wholes(version: CardVersion) -> list[Hashable]:
    text = version.text
    symbols = hash(text.cue.symbols)  # the set itself is too large to keep for every card
    return [*_sides(text), (text.kind, symbols), (text.kind, "label", version.label)]


def _words(text: CardText) -> frozenset[str]:
    return text.cue.content | text.answer.content
