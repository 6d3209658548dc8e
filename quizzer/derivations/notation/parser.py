"""Parses one expression. Where people read it in two ways, the `Reading` chooses between them."""

import re
from collections.abc import Sequence
from functools import reduce

from quizzer.answers.functions import FUNCTIONS
from quizzer.answers.spelling import quoted
from quizzer.answers.tree import Binary, Call, Name, Node, Number, Unary, UnreadableError
from quizzer.derivations.notation.cursor import Cursor
from quizzer.derivations.notation.readings import Reading
from quizzer.derivations.notation.scope import Scope
from quizzer.derivations.notation.tokens import CLOSING, OPENING, RELATIONS, Token, tokenise
from quizzer.derivations.notation.trees import (
    ADJACENT,
    ONE,
    TWO,
    Index,
    call,
    free_indices,
)

MAX_NESTING = 30
_MOST_OPERATIONS = 120  # in a row, which keeps every walk of the tree within Python's stack
_TWO_ARGUMENTS = ("outer", "dot", "solve", "Cov")
_LOGS = ("ln", "log")
_SQUARE = re.compile(r"\^(?:2|\{2\})")


def parse(tokens: Sequence[Token], scope: Scope, reading: Reading) -> Node:
    parser = _Parser(tokens, scope, reading)
    node = parser.expression()
    if parser.next.kind != "end":
        raise parser.complaint()
    return node


def _multiply(factors: Sequence[Node]) -> Node:
    return reduce(lambda left, right: Binary(ADJACENT, left, right), factors)


class _Parser(Cursor):
    def __init__(self, tokens: Sequence[Token], scope: Scope, reading: Reading) -> None:
        super().__init__(tokens, reading)
        self._scope = scope
        self._open_bars = ""  # a bar of this kind closes; any other opens
        self._depth = 0

    def complaint(self) -> UnreadableError:
        token = self.next
        if token.kind in ("word", "name", "index"):
            known = ", ".join(sorted(self._scope.symbols))
            return UnreadableError(
                f"{quoted(token.text)} is not known here. The symbols are {known}."
            )
        return self.out_of_place()

    # Sums, products and quotients

    def expression(self) -> Node:
        node, count = self._term(), 0
        while sign := self.accept("+-"):
            node, count = Binary(sign, node, self._term()), self._one_more(count)
        return node

    def _term(self) -> Node:
        node, count = self._signed(), 0
        while sign := self.accept("*·@⊙/"):
            node = self._divide(node) if sign == "/" else Binary(sign, node, self._signed())
            count = self._one_more(count)
        return node

    def _signed(self) -> Node:
        signs = self._signs()
        return _negate(_multiply([node for node, _ in self._run()]), signs)

    def _signs(self) -> str:
        signs = ""
        while sign := self.accept("+-"):
            signs += sign
        return signs

    def _run(self) -> list[tuple[Node, Token]]:
        """Reads factors that stand side by side, and returns each with its first token."""
        run: list[tuple[Node, Token]] = []
        while not run or self._starts_factor():
            first = self.next
            if run and first.kind == "number" and self.peek(-1).kind in ("number", "name"):
                if not (first.text == "1" and self._scope.has_arrays):  # a vector of ones
                    pair = quoted(f"{self.peek(-1).text} {first.text}")
                    raise UnreadableError(f"{pair} has no operator between. Put * or + there.")
            run.append((self._factor(), first))
            self._one_more(len(run))
        return run

    def _divide(self, dividend: Node) -> Node:
        """In a/2b and 1/n Σx, the divisor may be one factor or several."""
        signs, run = self._signs(), self._run()
        most = next((n for n, (_, first) in enumerate(run) if n and _is_operator(first)), len(run))
        unspaced = next(
            (n for n, (_, first) in enumerate(run[:most]) if n and first.is_spaced), most
        )
        is_coefficient = isinstance(run[0][0], Number) and run[1:] and run[1][1].is_sign(OPENING)
        ends = [1, unspaced, most] if is_coefficient else [unspaced, 1, most]
        end = self.pick("divisor", list(dict.fromkeys(ends)))
        factors = [node for node, _ in run]
        quotient = Binary("/", dividend, _negate(_multiply(factors[:end]), signs))
        return _multiply([quotient, *factors[end:]])

    def _starts_factor(self) -> bool:
        token = self.next
        if token.is_sign("|‖"):
            return token.text not in self._open_bars
        is_value = token.kind in ("number", "name", "index", "function")
        return is_value or token.is_sign(OPENING + "∂∇ΣΠ")

    def _one_more(self, count: int) -> int:
        if count >= _MOST_OPERATIONS:
            raise UnreadableError(
                f"That has too many operations. Keep to about {_MOST_OPERATIONS} in a row."
            )
        return count + 1

    # Factors

    def _factor(self) -> Node:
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
            return self._entry(node, written)
        if self.accept("^"):
            return self._power(node)
        if self.accept("'"):
            if (
                (isinstance(node, Name) and not self._scope.sizes)
                or node == Name("loss")
                or node == Name("L")
            ):
                self._skip_own_arguments()
            return call("prime", node)
        if self.next.is_sign(".") and self.peek(1).kind == "function":
            self.take()
            name = self.take().text
            return self._apply(name, [node, *self._arguments()])
        if self.accept("!"):
            return call("factorial", node)
        return Unary(sign, node) if (sign := self.accept("%°")) else None

    def _power(self, base: Node) -> Node:
        inside = self._bracketed_text()
        spelt = inside or self.next.text + (self.peek(1).text if self.next.is_sign("-") else "")
        is_transpose = spelt in ("T", "-T", "t") and spelt[-1] not in self._scope.known
        is_example = inside in ("i", "j") and self.next.is_sign("(") and self._scope.has_arrays
        if is_transpose or (is_example and isinstance(base, Name) and base.name != "e"):
            self.at += len(spelt) + (2 if inside else 0)
            if not is_transpose:
                return call("entry", base, Index(inside))
            return call("transpose", call("inv", base) if spelt == "-T" else base)
        return Binary("^", base, self._exponent())

    def _exponent(self) -> Node:
        """A subscript after a bare exponent is its own in e^z_i, but the base's in x^2_i."""
        signs, first = self._signs(), self.next
        if first.kind == "number":
            node: Node = Number(self.take().text)
        elif first.is_sign(OPENING):
            node = self._group()
        else:
            return _negate(self._factor(), signs)
        if self.next.is_sign("^") and not first.is_sign("{") and self.peek(1).text != "T":
            self.take()
            self._depth = self._one_more(self._depth)
            node = Binary("^", node, self._exponent())
        return _negate(node, signs)

    def _bracketed_text(self) -> str:
        """Returns what a bracket holds, if that is just one or two tokens."""
        for length in (1, 2) if self.next.is_sign("({") else ():
            if self.peek(length + 1).is_sign(")}"):
                return "".join(self.peek(n + 1).text for n in range(length))
        return ""

    def _entry(self, base: Node, written: str) -> Node:
        match base:
            case Call("norm", (inside,)) if written in ("1", "2", "F"):
                return call("norm", inside, ONE) if written == "1" else base
            case Binary("^", Call("norm" | "abs") as norm, power):
                return Binary("^", self._entry(norm, written), power)
            case Call("transpose" | "prime" as sign, (Name() as matrix,)) if len(written) == 1:
                return call(sign, self._entry(matrix, written))
            case Name("I") | Number("1") if written in self._scope.sizes:
                return base
        is_array = not isinstance(base, Name) or self._scope.may_be_array(base.name)
        if written == "bar" and is_array:
            return call("mean", base)
        is_index = re.fullmatch(r"\d+|[a-z\d:](?:,? ?[a-z\d:])?", written)
        if not (is_index and is_array and self._scope.has_arrays):
            raise UnreadableError(f"The subscript {quoted(written)} means nothing here. Remove it.")
        indices = [written] if written.isdigit() else re.findall(r"[a-z\d:]", written)
        return call("entry", base, *(Number(it) if it.isdigit() else Index(it) for it in indices))

    def _primary(self) -> Node:
        token = self.next
        if token.text in ("d", "∂") and (derivative := self._derivative()):
            return derivative
        if token.kind == "name":
            return self._name()
        if token.kind == "function":
            return self._function()
        if token.kind in ("number", "index"):
            self.take()
            return Number(token.text) if token.kind == "number" else Index(token.text)
        if self.accept("∇"):
            return self._gradient()
        if self.accept("ΣΠ"):
            return self._big_operator("sum" if token.text == "Σ" else "product")
        if token.is_sign(OPENING + "|‖"):
            return self._group()
        raise self.complaint()

    def _group(self) -> Node:
        opening, outer_bars = self.take().text, self._open_bars
        self._open_bars = opening if opening in "|‖" else ""
        node = self.expression()
        if opening == "⟨":
            self.expect(",")
            node = call("dot", node, self.expression())
        elif relation := self.accept(RELATIONS):
            node = call("indicator", Binary(relation, node, self.expression()))
        if self.next.kind == "word":
            raise self.complaint()
        self.expect(opening if opening in "|‖" else CLOSING)
        self._open_bars = outer_bars
        return call({"|": "abs", "‖": "norm"}[opening], node) if opening in "|‖" else node

    # Names

    def _name(self) -> Node:
        scope, name = self._scope, self.next.text
        if name not in scope.known | {"e", "pi"} and not (name == "I" and scope.has_arrays):
            raise self.complaint()
        self.take()
        if name == "pi" and "p" in scope.known and scope.may_be_array("p"):
            return self.pick("pi", [call("entry", Name("p"), Index("i")), Name("pi")])
        if name in scope.either:
            name = self.pick("either", scope.either[name])
        if applied := self._application(name):
            return applied
        if name in scope.names and not scope.meaning(name) and name not in scope.symbols:
            raise UnreadableError(f"{name} is a function. Give its arguments in brackets.")
        if scope.may_be_array(name) and name not in ("e", "pi") and (index := self._bare_index()):
            return self._entry(Name(name), index)
        return Name(name)

    def _bare_index(self) -> str:
        """Reads the index of xi, x1, Xij or X[i, j]."""
        written = ""
        while not self.next.is_spaced and self.next.kind in ("index", "number") and not written[1:]:
            written += self.take().text
        if written or self.next.is_spaced or not self.next.is_sign("["):
            return written
        inside = "".join(self.peek(ahead).text for ahead in range(1, 5))
        if not (found := re.match(r"([ijkl\d:](?:,[ijkl\d:])?)\]", inside)):
            return ""
        self.at += len(found[1]) + 2
        return found[1]

    def _application(self, name: str) -> Node | None:
        """Reads H(p, q), for a name with parameters, and L(w), for one without."""
        scope = self._scope
        if self.next.is_spaced or not self.next.is_sign("(["):
            return None
        is_value = name in scope.symbols or scope.meaning(name) is not None
        if any(meaning.parameters for meaning in scope.names.get(name, ())):
            start = self.at
            arguments = self._arguments(separators=",;|‖")
            if scope.meaning(name, len(arguments)):
                if not is_value or self.pick("applied", [True, False]):
                    return Call(name, tuple(arguments))
            self.at = start
        if name in scope.names or name in scope.defined:
            start = self.at
            if self._skip_own_arguments() and self.pick("arguments", [True, False]):
                return Name(name) if is_value else None
            self.at = start
        return None

    def _skip_own_arguments(self) -> bool:
        """Passes over the (w, b) of L(w, b), which only says what L depends on."""
        if self.next.is_spaced or not self.next.is_sign("("):
            return False
        ahead = 1
        while self.peek(ahead).kind == "name":
            after = "".join(self.peek(ahead + n).text for n in range(1, 5))
            ahead += 1 + (len(square[0]) if (square := _SQUARE.match(after)) else 0)
            if self.peek(ahead).is_sign(")"):
                self.at += ahead + 1
                return True
            if not self.peek(ahead).is_sign(",;|"):
                break
            ahead += 1
        return False

    # Functions

    def _function(self) -> Node:
        name = self.take().text
        if name in ("sum", "product"):
            is_call = self.next.is_sign("(") and not self.next.is_spaced
            if not (is_call and self.pick("call", [True, False])):
                return self._big_operator(name)
        written = self.subscript()
        if name == "delta":
            indices = self._entry(ONE, written) if written else call("", ONE, *self._arguments())
            assert isinstance(indices, Call)
            return self._apply(name, list(indices.arguments[1:]))
        if written is not None and name in _LOGS and written != "e":
            return call("log", self._operand(), self._parse(written))
        is_derivative = self.accept("'")
        power = self._exponent() if self.accept("^") else None
        if power == Unary("-", ONE) and name == "sigmoid":
            name, power = "logit", None
        node = self._apply(name, self._arguments_of(name))
        node = call("slope", node) if is_derivative else node
        return Binary("^", node, power) if power else node

    def _arguments_of(self, name: str) -> list[Node]:
        if name == "limit":
            return [self._term()]
        if not self.next.is_sign("([{"):
            return [self._operand(takes_quotient=name in _LOGS)]
        arguments = self._arguments()
        if name in _LOGS and self.next.is_sign("^") and not arguments[1:]:
            is_numeral = self.peek(1).kind == "number" or self._is_numeral_in_braces()
            if self.pick("power", [not is_numeral, is_numeral]):  # as in ln(1 − p)^y
                self.take()
                return [Binary("^", arguments[0], self._exponent())]
        return arguments

    def _is_numeral_in_braces(self) -> bool:
        return self.peek(2).kind == "number" and self.peek(3).is_sign(CLOSING)

    def _arguments(self, separators: str = ",;") -> list[Node]:
        self.expect("([{")
        outer_bars, self._open_bars = self._open_bars, separators
        arguments: list[Node] = []
        while not self.next.is_sign(CLOSING) and (not arguments or self.accept(separators)):
            if self.next.text == "axis" and self.peek(1).is_sign("="):
                self.at += 2
            arguments.append(self.expression())
        if self.next.kind == "word":
            raise self.complaint()
        self.expect(CLOSING)
        self._open_bars = outer_bars
        return arguments

    def _operand(self, *, takes_quotient: bool = False) -> Node:
        """Reads an argument that has no brackets, and so may end after any of its factors."""
        signs, factors = self._signs(), [self._factor()]
        while self._starts_factor() and not _is_operator(self.next):
            goes_on = not self.next.is_spaced and not self.next.is_sign(OPENING)
            if not self.pick("operand", [goes_on, not goes_on]):
                break
            factors.append(self._factor())
        node = _multiply(factors)
        is_tight = self.next.is_sign("/") and not self.next.is_spaced
        if takes_quotient and is_tight and not _is_differential(self.peek(1)):
            if self.pick("quotient", [False, True]):
                self.take()
                node = Binary("/", node, self._factor())
        return _negate(node, signs)

    def _apply(self, name: str, arguments: list[Node]) -> Node:
        if name in ("sum", "product") and len(arguments) == 1:
            return self._over(name, arguments[0], [])
        if name == "eye":
            return Name("I")
        if name in ("sum", "mean") and len(arguments) == 2:
            return call(f"{name} along", *arguments)
        most = {"norm": 2, "log": 2, "max": 8, "min": 8}.get(name, 1)
        fewest = FUNCTIONS[name].fewest if name in FUNCTIONS else 1
        if name in (*_TWO_ARGUMENTS, "delta", "binomial"):
            fewest = most = 2
        if not fewest <= len(arguments) <= most:
            raise UnreadableError(f"{name} cannot take {len(arguments)} values. Give it {fewest}.")
        return Call(name, tuple(arguments))

    # Sums and products

    def _big_operator(self, name: str) -> Node:
        below = self.subscript() or ""
        high = self._upper_limit() if self.accept("^") else None
        ranges, condition = self._ranges(below or self.subscript() or "", high)
        body = self._term()
        letters = {letter for each in ranges for letter in free_indices(each)}
        letters = letters or set(free_indices(body))
        while name == "sum" and self.next.is_sign(
            "+-"
        ):  # it runs on over terms that hold its index
            start, sign, term = self.at, self.take().text, self._term()
            if not (letters & set(free_indices(term)) and self.pick("runs on", [True, False])):
                self.at = start
                break
            body = Binary(sign, body, term)
        if condition and name == "product":
            raise UnreadableError("A product cannot have a condition. Write it as a quotient.")
        body = Binary(ADJACENT, call("indicator", condition), body) if condition else body
        return self._over(name, body, ranges)

    def _upper_limit(self) -> Node | None:
        """A letter that is not known here can only mean the number of terms."""
        bracketed = self._bracketed_text()
        letter = bracketed or self.next.text
        if len(letter) == 1 and letter.isalpha() and letter not in self._scope.known:
            self.at += 3 if bracketed else 1
            return None
        if self.next.kind == "name":
            return Name(self.take().text)
        return self._exponent()

    def _ranges(self, below: str, high: Node | None) -> tuple[list[Node], Node | None]:
        below = below.replace(" ", "")
        if found := re.fullmatch(r"([a-z])([≠<>≤≥])(\w)", below):
            letter, relation, other = found.groups()
            condition = Binary(
                relation, Index(letter), Number(other) if other.isdigit() else Index(other)
            )
            letters = letter + other if relation == "<" and other.isalpha() else letter
            return [call("range", Index(each)) for each in letters], condition
        found = re.fullmatch(r"([a-z](?:,?[a-z])?)?(?:=([^.:]+?)(?:(?:\.\.+|:|to)(.+))?)?", below)
        if not found:
            raise UnreadableError(f"The sum's range {quoted(below)} cannot be read. Try i=1.")
        high = self._parse(found[3]) if found[3] else high
        limits = (self._parse(found[2]) if found[2] else ONE, *([high] if high else []))
        limits = () if limits == (ONE,) else limits
        return [call("range", Index(it), *limits) for it in (found[1] or "").replace(",", "")], None

    def _over(self, name: str, body: Node, ranges: list[Node]) -> Node:
        """With no index named, it runs over those in its body, or else over a vector's entries."""
        if not ranges and (letters := free_indices(body)):
            options = [letters, *([letter] for letter in letters)] if letters[1:] else [letters]
            ranges = [call("range", Index(letter)) for letter in self.pick("indices", options)]
        return call(name, body, *ranges)

    # Derivatives

    def _derivative(self) -> Node | None:
        if not self._is_fraction_of_differentials():
            return self._short_gradient()
        self.take()
        is_second = bool(self.accept("^")) and self._exponent() == TWO
        operand = None if self.next.is_sign("/") else self._signed()
        self.expect("/")
        self.take()
        variables, is_row = [self._variable()], False
        if self.next.is_sign("^") and self.peek(1).text == "T":
            self.at, is_row = self.at + 2, not is_second
        elif self.accept("^"):
            squared = Binary("^", variables[0], self._exponent())
            variables = variables * 2 if is_second else [squared]
        if is_second and not variables[1:]:
            self.take()
            variables.append(self._variable())
            if self.next.is_sign("^") and self.peek(1).text == "T":
                self.at += 2
        node = reduce(
            lambda it, by: call("derivative", it, by), variables, operand or self._target()
        )
        return call("transpose", node) if is_row else node

    def _is_fraction_of_differentials(self) -> bool:
        depth = 0
        for ahead in range(1, len(self.tokens) - self.at):
            token = self.peek(ahead)
            depth += 1 if token.is_sign(OPENING) else -1 if token.is_sign(CLOSING) else 0
            if depth < 0 or (not depth and (token.is_sign("+-*·,") or _is_differential(token))):
                return False
            if not depth and token.is_sign("/"):
                variable = self.peek(ahead + 2)
                is_variable = variable.kind in ("name", "word") or variable.is_sign("({")
                return _is_differential(self.peek(ahead + 1)) and is_variable
        return False

    def _short_gradient(self) -> Node | None:
        """In backpropagation, dW is short for ∂L/∂W."""
        scope, name = self._scope, self.peek(1)
        if not (scope.subject and scope.sizes and name.kind == "name" and not name.is_spaced):
            return None
        if "d" in scope.known and not self.pick("gradient", [True, False]):
            return None
        if scope.inline(Name(name.text)) == scope.subject:
            raise UnreadableError("Differentials cannot be checked. Write a derivative, as dL/dw.")
        self.take()
        return call("derivative", Name("loss"), self._variable())

    def _variable(self) -> Node:
        if self.next.is_sign("({"):
            return self._group()
        if self.next.text not in self._scope.known:
            raise self.complaint()
        node: Node = Name(self.take().text)
        written = self.subscript()
        if written is None and self._scope.may_be_array(node.name) and not self.next.is_sign("["):
            written = self._bare_index() or None
        return node if written is None else self._entry(node, written)

    def _gradient(self) -> Node:
        written = self.subscript()
        is_second = bool(self.accept("^")) and self._exponent() == TWO
        written = written or self.subscript()
        if not written and self.next.text in self._scope.unknowns:  # ∇w, or ∇w L
            written = self.take().text
        if not (written or self._scope.variable):
            raise UnreadableError("Say what the gradient is with respect to, as in ∇_w.")
        variable = self._parse(written) if written else Name(self._scope.variable)
        node = call(
            "derivative", self._target() if self._starts_factor() else self._loss(), variable
        )
        return call("derivative", node, variable) if is_second else node

    def _target(self) -> Node:
        """Reads what d/dw or ∇ applies to: the next factor, or the whole product."""
        signs, factors = self._signs(), [self._factor()]
        goes_on = not isinstance(factors[0], Name) and not self.peek(-1).is_sign("]")
        if self._starts_factor() and self.pick("target", [goes_on, not goes_on]):
            factors += (node for node, _ in self._run())
        return _negate(_multiply(factors), signs)

    def _loss(self) -> Node:
        if not self._scope.subject:
            raise self.out_of_place()
        return Name("loss")

    def _parse(self, text: str) -> Node:
        return parse(tokenise(text, self._scope), self._scope, self.reading)


def _negate(node: Node, signs: str) -> Node:
    return Unary("-", node) if signs.count("-") % 2 else node


def _is_operator(token: Token) -> bool:
    """Says whether the token starts something that an unbracketed argument would not include."""
    return token.is_sign("ΣΠ∇∂") or (token.kind == "function" and token.text != "sqrt")


def _is_differential(token: Token) -> bool:
    return token.text in ("d", "∂")
