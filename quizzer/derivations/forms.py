"""Whether a true line is in the form that its stage asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from quizzer.answers.spelling import listed
from quizzer.answers.tree import Binary, Call, Name, Node, Number, Unary
from quizzer.derivations.notation.display import show_symbol
from quizzer.derivations.notation.trees import calls_in, children, factors, symbols_in, terms, walk

_LOGS = {"ln", "log", "log2", "log10"}
_MOMENTS = {"E", "Var", "Cov", "std"}
# What a goal calls each operation. Those that are the same thing in other words share a name.
_KINDS = {
    "std": "Var",
    "mean": "sum",
    "sum along": "sum",
    "mean along": "sum",
    "array": "entry",
    "delta": "entry",
}
_NOUNS = {
    "sum": "a sum",
    "product": "a product sign",
    "norm": "a norm",
    "entry": "an index",
    "ln": "a logarithm",
    "exp": "an exponential",
    "abs": "an absolute value",
    "E": "an expectation",
    "inv": "an inverse",
}


@dataclass(frozen=True)
class Form:
    at_most: Mapping[str, int] = field(default_factory=dict)  # how often each symbol may appear
    without: Sequence[str] = ()  # the symbols and functions that must be gone
    expanded: int = 0  # the most terms allowed once it is multiplied out; 0 if it need not be
    outside_logs: Sequence[str] = ()  # the symbols that no logarithm may contain
    split_logs: bool = False
    one_fraction: bool = False
    only: Sequence[str] = ()  # the symbols that may remain, if not all may
    nested_expectations: bool = True

    def shortfall(self, node: Node) -> str:
        """Says why the expression is not in this form, or returns "" if it is."""
        counts = symbols_in(node)
        present = {*counts, *filter(None, map(_function_name, walk(node)))}
        unwanted = [
            *self.without,
            *(name for name in counts if self.only and name not in self.only),
        ]
        if left := [
            _NOUNS.get(it) or show_symbol(it) for it in dict.fromkeys(unwanted) if it in present
        ]:
            return f"it still has {listed(left, 'and')}"
        if not self.nested_expectations and any(map(_nests_expectations, walk(node))):
            return "one expectation is still inside another"
        logged = symbols_in(*(piece for piece in walk(node) if _function_name(piece) == "ln"))
        if inside := [show_symbol(name) for name in self.outside_logs if name in logged]:
            return f"a logarithm still holds {listed(inside, 'and')}"
        if self.split_logs and not all(map(_is_split, walk(node))):
            return "a logarithm still holds a product, quotient or power"
        if self.expanded and not all(map(_is_monomial, terms(node))):
            return "there is still something to multiply out"
        if self.expanded and len(terms(node)) > self.expanded:
            return "there are like terms to collect"
        if self.one_fraction and not _is_one_fraction(node):
            return "it is not yet one simple fraction"
        for name, most in self.at_most.items():
            if counts[name] > most:
                return f"{show_symbol(name)} still appears {counts[name]} times"
        return ""


def _nests_expectations(node: Node) -> bool:
    return (
        isinstance(node, Call)
        and node.function in _MOMENTS
        and bool(calls_in(*node.arguments) & _MOMENTS)
    )


def _function_name(node: Node) -> str | None:
    """Names the function that this node applies to symbols. Every logarithm is called "ln"."""
    match node:
        case Call(function, _) if symbols_in(node):
            return "ln" if function in _LOGS else _KINDS.get(function, function)
        case Binary(_, Call("transpose" | "prime", (Number("1"),)), _):
            return "sum"
        case Binary("^", _, exponent) if symbols_in(exponent):
            return "exp"
    return None


def _is_split(node: Node) -> bool:
    """Rejects a logarithm of a product, quotient or power, but allows one like ln(2·b)."""
    if not isinstance(node, Call) or node.function not in _LOGS:
        return True
    varying = [factor for factor in factors(node.arguments[0]) if symbols_in(factor)]
    return len(varying) <= 1 and all(map(_is_plain_sum, varying))


def _is_plain_sum(node: Node) -> bool:
    """Accepts 1 − p or a sum of exponentials, but not a product or a single power."""
    pieces = [term for term in terms(node) if symbols_in(term)]
    exponentials = len(pieces) > 1 and all(_function_name(term) == "exp" for term in pieces)
    return exponentials or all(
        isinstance(term, Name) or _function_name(term) == "entry" for term in pieces
    )


def _is_monomial(node: Node) -> bool:
    if not symbols_in(node):
        return True
    if isinstance(node, Binary) and node.operator in "+-":
        return False
    return all(map(_is_monomial, children(node)))


def _is_one_fraction(node: Node) -> bool:
    while isinstance(node, Unary):
        node = node.operand
    return len(terms(node)) == 1 and not any(map(_divides_by_symbol, walk(*factors(node))))


def _divides_by_symbol(node: Node) -> bool:
    match node:
        case Binary("/", _, divisor):
            return bool(symbols_in(divisor))
        case Binary("^", base, Unary("-", _)):
            return len(terms(base)) == 1 and bool(symbols_in(base))
    return False
