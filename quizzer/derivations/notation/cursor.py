"""A place in a list of tokens."""

from collections.abc import Sequence
from typing import TypeVar

from quizzer.answers.spelling import quoted
from quizzer.answers.tree import UnreadableError
from quizzer.derivations.notation.readings import Reading
from quizzer.derivations.notation.tokens import CLOSING, Token

_END = Token("end", "", is_spaced=True)
_MOST_STEPS = 20_000  # nested sums make the parser go back, and this bounds that
_Option = TypeVar("_Option")


class Cursor:
    def __init__(self, tokens: Sequence[Token], reading: Reading) -> None:
        self.tokens, self.reading = tuple(tokens), reading
        self.at = 0
        self._steps = 0

    @property
    def next(self) -> Token:
        return self.peek(0)

    def peek(self, ahead: int) -> Token:
        place = self.at + ahead
        return self.tokens[place] if 0 <= place < len(self.tokens) else _END

    def take(self) -> Token:
        token = self.next
        self.at += 1
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise UnreadableError("That has too many sums inside one another. Add brackets.")
        return token

    def accept(self, signs: str) -> str:
        """Takes the next token if it is one of these signs, and returns it or ""."""
        return self.take().text if self.next.is_sign(signs) else ""

    def subscript(self) -> str | None:
        return self.take().text if self.next.kind == "subscript" else None

    def expect(self, signs: str) -> None:
        if not self.accept(signs):
            raise self.out_of_place(expected=signs)

    def pick(self, doubt: str, options: Sequence[_Option]) -> _Option:
        """Makes the same choice each time that the parser comes back to this place."""
        return self.reading.pick((self.tokens, self.at, doubt), options)

    def out_of_place(self, expected: str = "") -> UnreadableError:
        token = self.next
        if token is _END and expected:
            return UnreadableError("A bracket is still open. Close it.")
        if token is _END:
            last = quoted(self.tokens[-1].text) if self.tokens else "the sign"
            return UnreadableError(f"Nothing follows {last}. Finish the expression.")
        if token.is_sign(CLOSING) and not expected:
            return UnreadableError(f"{quoted(token.text)} closes nothing here. Check the brackets.")
        return UnreadableError(f"{quoted(token.text)} is out of place. Check what comes before it.")
