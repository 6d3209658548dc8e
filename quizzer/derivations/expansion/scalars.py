"""Scalar trees in which equal subtrees are one object, so that each is worked out only once."""

from collections.abc import Callable, Hashable, Mapping, Sequence

from quizzer.answers.tree import Binary, Call, Name, Node, Number, Unary, UnreadableError
from quizzer.derivations.limits import UndecidedError, Work
from quizzer.derivations.notation.trees import children, distinct, names_in

_COST = 0.3  # of building a node, in units of work


class Scalars:
    def __init__(self, work: Work) -> None:
        self.work = work
        self._nodes: dict[Hashable, Node] = {}
        self._derivatives: dict[int, dict[int, Node]] = {}
        self.zero, self.one, self.two = (self.number(digit) for digit in "012")

    def number(self, digits: object) -> Node:
        return self._share(("number", str(digits)), Number(str(digits)))

    def name(self, name: str) -> Node:
        return self._share(("name", name), Name(name))

    def unary(self, sign: str, operand: Node) -> Node:
        return self._share((sign, id(operand)), Unary(sign, operand))

    def binary(self, sign: str, left: Node, right: Node) -> Node:
        operands = frozenset([id(left), id(right)]) if sign in "+*" else (id(left), id(right))
        return self._share((sign, operands), Binary(sign, left, right))

    def call(self, function: str, *arguments: Node) -> Node:
        return self._share((function, *map(id, arguments)), Call(function, arguments))

    def combine(self, sign: str, nodes: Sequence[Node]) -> Node:
        """Adds or multiplies them by halves, which keeps the tree shallow."""
        if len(nodes) < 2:
            return nodes[0] if nodes else self.zero if sign == "+" else self.one
        half = (len(nodes) + 1) // 2
        return self.binary(sign, self.combine(sign, nodes[:half]), self.combine(sign, nodes[half:]))

    def total(self, nodes: Sequence[Node]) -> Node:
        return self.combine("+", nodes)

    def mean(self, nodes: Sequence[Node]) -> Node:
        return self.binary("/", self.total(nodes), self.number(len(nodes)))

    def square(self, node: Node) -> Node:
        return self.binary("^", node, self.two)

    def is_positive(self, node: Node) -> Node:
        """Returns 1 where the node is positive, and 0 elsewhere."""
        return self.call("max", self.call("sign", node), self.zero)

    def plus(self, left: Node, right: Node) -> Node:
        """Adds, leaving out a zero. A learner's own zeros stay, since 0·ln(−1) is undefined."""
        return (
            right
            if left is self.zero
            else left
            if right is self.zero
            else self.binary("+", left, right)
        )

    def times(self, left: Node, right: Node) -> Node:
        if left is self.zero or right is self.zero:
            return self.zero
        return (
            right
            if left is self.one
            else left
            if right is self.one
            else self.binary("*", left, right)
        )

    def negative(self, node: Node) -> Node:
        return node if node is self.zero else self.unary("-", node)

    def replacer(self, values: Mapping[int, Node]) -> Callable[[Node], Node]:
        """Returns a function that replaces the nodes with these ids, wherever they occur."""
        done = dict(values)

        def replaced(node: Node) -> Node:
            if id(node) not in done:
                done[id(node)] = self._rebuild(node, [replaced(child) for child in children(node)])
            return done[id(node)]

        return replaced

    def derivatives(self, nodes: Sequence[Node], variables: Sequence[Node]) -> list[Node]:
        """Differentiates each node with respect to each variable, which may itself be a formula."""
        inside = {id(piece) for piece in distinct(*nodes)}
        self.work.spend(len(inside) * _COST)
        is_used = any(id(variable) in inside for variable in variables)
        columns = []
        for variable in variables:
            symbols = names_in(variable)
            if not symbols:
                raise UnreadableError("That is a constant here, so nothing varies with it.")
            if len(symbols) == 1 and not isinstance(variable, Name):  # as dL/dp = (dL/dz)/(dp/dz)
                base = self.name(symbols.pop())
                inverse = self.binary("/", self.one, self.derivative(variable, base))
                columns.append([self.times(self.derivative(it, base), inverse) for it in nodes])
            elif is_used or isinstance(variable, Name) or symbols.isdisjoint(names_in(*nodes)):
                columns.append([self.derivative(node, variable) for node in nodes])
            else:
                raise UndecidedError(
                    "That is not written in terms of what it is differentiated by."
                )
        return [entry for row in zip(*columns, strict=True) for entry in row]

    def derivative(self, node: Node, variable: Node) -> Node:
        known = self._derivatives.setdefault(id(variable), {id(variable): self.one})
        if id(node) not in known:
            self.work.spend(_COST / 2)
            slopes = [self.derivative(child, variable) for child in children(node)]
            is_constant = all(slope is self.zero for slope in slopes)
            known[id(node)] = self.zero if is_constant else self._chain_rule(node, slopes)
        return known[id(node)]

    def _chain_rule(self, node: Node, slopes: list[Node]) -> Node:
        times, plus, negative = self.times, self.plus, self.negative
        first, last = slopes[0], slopes[-1]
        match node:
            case Unary(sign, _):
                return self.unary(sign, first)
            case Binary("+" | "-" as sign):
                return plus(first, last if sign == "+" else negative(last))
            case Binary("*", left, right):
                return plus(times(first, right), times(left, last))
            case Binary("/", _, right):
                return self.binary("/", plus(first, negative(times(node, last))), right)
            case Binary("^", base, power):
                lower = self.binary("^", base, self.binary("-", power, self.one))
                through_base = times(times(power, base if power is self.two else lower), first)
                if last is self.zero:
                    return through_base
                return plus(through_base, times(times(node, self.call("ln", base)), last))
            case Call("max" | "min" as name, (left, right)):
                gap = (left, right) if name == "max" else (right, left)
                share = self.is_positive(self.binary("-", *gap))
                return plus(times(share, first), times(self.binary("-", self.one, share), last))
            case Call(name, (operand,)):
                return times(self._slope(name, operand, node), first)
        raise UnreadableError("That derivative cannot be checked as it stands. Work it out.")

    def _slope(self, function: str, operand: Node, value: Node) -> Node:
        one, binary, call = self.one, self.binary, self.call
        rules: dict[str, Callable[[], Node]] = {
            "exp": lambda: value,
            "ln": lambda: binary("/", one, operand),
            "log": lambda: binary("/", one, operand),
            "sqrt": lambda: binary("/", one, binary("*", self.two, value)),
            "sigmoid": lambda: binary("*", value, binary("-", one, value)),
            "tanh": lambda: binary("-", one, self.square(value)),
            "sin": lambda: call("cos", operand),
            "cos": lambda: self.negative(call("sin", operand)),
            "abs": lambda: call("sign", operand),
            "sign": lambda: self.zero,
        }
        if function not in rules:
            raise UnreadableError(f"The derivative of {function} cannot be checked. Work it out.")
        return rules[function]()

    def _rebuild(self, node: Node, parts: list[Node]) -> Node:
        match node:
            case Unary(sign, _):
                return self.unary(sign, *parts)
            case Binary(sign, _, _):
                return self.binary(sign, *parts)
            case Call(function, _):
                return self.call(function, *parts)
        return node

    def _share(self, key: Hashable, node: Node) -> Node:
        self.work.spend(_COST)
        return self._nodes.setdefault(key, node)
