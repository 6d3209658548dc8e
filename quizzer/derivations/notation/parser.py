"""Parses one expression. Where people read it in two ways, the `Reading` chooses between them."""

import re
from collections.abc import Sequence

from quizzer.answers.spelling import quoted
from quizzer.answers.tree import Binary, Call, Name, Node, Number, Unary, UnreadableError
from quizzer.derivations.notation import calls, derivatives, names, sums
from quizzer.derivations.notation.cursor import Cursor
from quizzer.derivations.notation.readings import Reading
from quizzer.derivations.notation.scope import Scope
from quizzer.derivations.notation.tokens import CLOSING, OPENING, RELATIONS, Token, tokenise
from quizzer.derivations.notation.trees import (
    ONE,
    Index,
    call,
    negated,
    side_by_side,
)

MAX_NESTING = 30
_MOST_OPERATIONS = 120  # in a row, which keeps every walk of the tree within Python's stack


def parse(tokens: Sequence[Token], scope: Scope, reading: Reading) -> Node:
    parser = Parser(tokens, scope, reading)
    node = parser.expression()
    if parser.next.kind != "end":
        raise parser.complaint()
    return node


class Parser(Cursor):
    def __init__(self, tokens: Sequence[Token], scope: Scope, reading: Reading) -> None:
        super().__init__(tokens, reading)
        self.scope = scope
        self.open_bars = ""  # a bar of this kind closes; any other opens
        self._depth = 0

    def complaint(self) -> UnreadableError:
        token = self.next
        if token.kind in ("word", "name", "index"):
            known = ", ".join(sorted(self.scope.symbols))
            return UnreadableError(
                f"{quoted(token.text)} is not known here. The symbols are {known}."
            )
        return self.out_of_place()

    # Sums, products and quotients

    def expression(self) -> Node:
        node, count = self.term(), 0
        while sign := self.accept("+-"):
            node, count = Binary(sign, node, self.term()), self._one_more(count)
        return node

    def term(self) -> Node:
        node, count = self.signed(), 0
        while sign := self.accept("*·@⊙/"):
            node = self._divide(node) if sign == "/" else Binary(sign, node, self.signed())
            count = self._one_more(count)
        return node

    def signed(self) -> Node:
        signs = self.signs()
        return negated(side_by_side([node for node, _ in self.run()]), signs)

    def signs(self) -> str:
        signs = ""
        while sign := self.accept("+-"):
            signs += sign
        return signs

    def run(self) -> list[tuple[Node, Token]]:
        """Reads factors that stand side by side, and returns each with its first token."""
        run: list[tuple[Node, Token]] = []
        while not run or self.starts_factor():
            first = self.next
            is_ones = first.text == "1" and self.scope.has_arrays
            is_stray = first.kind == "number" and not is_ones
            if run and is_stray and self.peek(-1).kind in ("number", "name"):
                pair = quoted(f"{self.peek(-1).text} {first.text}")
                raise UnreadableError(f"{pair} has no operator between. Put * or + there.")
            run.append((self.factor(), first))
            self._one_more(len(run))
        return run

    def _divide(self, dividend: Node) -> Node:
        """In a/2b and 1/n Σx, the divisor may be one factor or several."""
        signs, run = self.signs(), self.run()
        most = next((n for n, (_, first) in enumerate(run) if n and first.is_operator), len(run))
        unspaced = next(
            (n for n, (_, first) in enumerate(run[:most]) if n and first.is_spaced), most
        )
        is_coefficient = isinstance(run[0][0], Number) and run[1:] and run[1][1].is_sign(OPENING)
        ends = [1, unspaced, most] if is_coefficient else [unspaced, 1, most]
        end = self.pick("divisor", list(dict.fromkeys(ends)))
        factors = [node for node, _ in run]
        quotient = Binary("/", dividend, negated(side_by_side(factors[:end]), signs))
        return side_by_side([quotient, *factors[end:]])

    def starts_factor(self) -> bool:
        token = self.next
        if token.is_sign("|‖"):
            return token.text not in self.open_bars
        is_value = token.kind in ("number", "name", "index", "function")
        return is_value or token.is_sign(OPENING + "∂∇ΣΠ")

    def _one_more(self, count: int) -> int:
        if count >= _MOST_OPERATIONS:
            raise UnreadableError(
                f"That has too many operations. Keep to about {_MOST_OPERATIONS} in a row."
            )
        return count + 1

    # Factors

    def factor(self) -> Node:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise UnreadableError(f"Brackets nest too deeply. Keep to {MAX_NESTING} levels.")
        try:
            node, count = self._primary(), 0
            while suffixed := self._suffix(node):
                node, count = suffixed, self._one_more(count)
            return node
        finally:
            self._depth -= 1

    def _suffix(self, node: Node) -> Node | None:
        if (written := self.subscript()) is not None:
            return self.entry(node, written)
        if self.accept("^"):
            return self._power(node)
        if self.accept("'"):
            if (
                (isinstance(node, Name) and not self.scope.sizes)
                or node == Name("loss")
                or node == Name("L")
            ):
                names.skip_own_arguments(self)
            return call("prime", node)
        if self.next.is_sign(".") and self.peek(1).kind == "function":
            self.take()
            name = self.take().text
            return calls.apply(self, name, [node, *calls.read_arguments(self)])
        if self.accept("!"):
            return call("factorial", node)
        return Unary(sign, node) if (sign := self.accept("%°")) else None

    def _power(self, base: Node) -> Node:
        inside = self.bracketed_text()
        spelt = inside or self.next.text + (self.peek(1).text if self.next.is_sign("-") else "")
        is_transpose = spelt in ("T", "-T", "t") and spelt[-1] not in self.scope.known
        is_example = inside in ("i", "j") and self.next.is_sign("(") and self.scope.has_arrays
        if is_transpose or (is_example and isinstance(base, Name) and base.name != "e"):
            self.at += len(spelt) + (2 if inside else 0)
            if not is_transpose:
                return call("entry", base, Index(inside))
            return call("transpose", call("inv", base) if spelt == "-T" else base)
        return Binary("^", base, self.exponent())

    def exponent(self) -> Node:
        """A subscript after a bare exponent is its own in e^z_i, but the base's in x^2_i."""
        signs, first = self.signs(), self.next
        if first.kind == "number":
            node: Node = Number(self.take().text)
        elif first.is_sign(OPENING):
            node = self.group()
        else:
            return negated(self.factor(), signs)
        if self.next.is_sign("^") and not first.is_sign("{") and self.peek(1).text != "T":
            self.take()
            self._depth = self._one_more(self._depth)
            node = Binary("^", node, self.exponent())
        return negated(node, signs)

    def bracketed_text(self) -> str:
        """Returns what a bracket holds, if that is just one or two tokens."""
        for length in (1, 2) if self.next.is_sign("({") else ():
            if self.peek(length + 1).is_sign(")}"):
                return "".join(self.peek(n + 1).text for n in range(length))
        return ""

    def entry(self, base: Node, written: str) -> Node:
        match base:
            case Call("norm", (inside,)) if written in ("1", "2", "F"):
                return call("norm", inside, ONE) if written == "1" else base
            case Binary("^", Call("norm" | "abs") as norm, power):
                return Binary("^", self.entry(norm, written), power)
            case Call("transpose" | "prime" as sign, (Name() as matrix,)) if len(written) == 1:
                return call(sign, self.entry(matrix, written))
            case Name("I") | Number("1") if written in self.scope.sizes:
                return base
        is_array = not isinstance(base, Name) or self.scope.may_be_array(base.name)
        if written == "bar" and is_array:
            return call("mean", base)
        is_index = re.fullmatch(r"\d+|[a-z\d:](?:,? ?[a-z\d:])?", written)
        if not (is_index and is_array and self.scope.has_arrays):
            raise UnreadableError(f"The subscript {quoted(written)} means nothing here. Remove it.")
        indices = [written] if written.isdigit() else re.findall(r"[a-z\d:]", written)
        return call("entry", base, *(Number(it) if it.isdigit() else Index(it) for it in indices))

    def _primary(self) -> Node:
        token = self.next
        if token.text in ("d", "∂") and (derivative := derivatives.read_derivative(self)):
            return derivative
        if token.kind == "name":
            return names.read_name(self)
        if token.kind == "function":
            return calls.read_call(self)
        if token.kind in ("number", "index"):
            self.take()
            return Number(token.text) if token.kind == "number" else Index(token.text)
        if self.accept("∇"):
            return derivatives.read_gradient(self)
        if self.accept("ΣΠ"):
            return sums.read_big_operator(self, "sum" if token.text == "Σ" else "product")
        if token.is_sign(OPENING + "|‖"):
            return self.group()
        raise self.complaint()

    def group(self) -> Node:
        opening, outer_bars = self.take().text, self.open_bars
        self.open_bars = opening if opening in "|‖" else ""
        node = self.expression()
        if opening == "⟨":
            self.expect(",")
            node = call("dot", node, self.expression())
        elif relation := self.accept(RELATIONS):
            node = call("indicator", Binary(relation, node, self.expression()))
        if self.next.kind == "word":
            raise self.complaint()
        self.expect(opening if opening in "|‖" else CLOSING)
        self.open_bars = outer_bars
        return call({"|": "abs", "‖": "norm"}[opening], node) if opening in "|‖" else node

    def parse(self, text: str) -> Node:
        return parse(tokenise(text, self.scope), self.scope, self.reading)
