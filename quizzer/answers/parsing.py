"""Parses typed text into a tree. Nothing is evaluated here."""

from collections.abc import Collection
from functools import cache, reduce
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

from quizzer.answers.functions import FUNCTIONS
from quizzer.answers.numerals import plain_numerals
from quizzer.answers.spelling import normalise, quoted
from quizzer.answers.tokens import Token, tokenise
from quizzer.answers.tree import Binary, Call, Name, Node, Number, Unary, UnreadableError, write

if TYPE_CHECKING:
    from lark import Lark

MAX_NESTING = 30
MAX_DEPTH = 120  # of the tree, which keeps every recursive walk within Python's stack

_GRAMMAR = """
?start: product | start SIGN product -> binary
?product: signed | product TIMES signed -> binary
?signed: run | SIGN signed -> sign
?run: factor+
?factor: suffixed | suffixed _POWER operand -> power | FUNCTION operand -> bare_call
?operand: factor | SIGN operand -> sign
?suffixed: atom | suffixed SUFFIX -> suffix
?atom: NUMBER -> number
     | NAME -> name
     | _OPEN start _CLOSE -> group
     | _OPEN_BAR start _CLOSE_BAR -> bars
     | CALL start (_NEXT start)* _CLOSE -> call
%declare NUMBER NAME FUNCTION CALL SIGN TIMES SUFFIX
%declare _POWER _OPEN _CLOSE _OPEN_BAR _CLOSE_BAR _NEXT
"""
_NESTS = {"_OPEN": 1, "CALL": 1, "_OPEN_BAR": 1, "_CLOSE": -1, "_CLOSE_BAR": -1}


def parse(text: str, symbols: Collection[str] = (), *, whole: bool = False) -> Node:
    """Parses one expression in the declared `symbols`, or raises UnreadableError.

    `whole` says that a whole number is expected, which settles what 1,448 means.
    """
    tokens = tokenise(plain_numerals(normalise(text), whole=whole), symbols)
    _check_brackets(tokens)
    return _build(_syntax(tokens), 0)


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", lexer="basic")


def _check_brackets(tokens: list[Token]) -> None:
    if not tokens:
        raise UnreadableError("Nothing to read. Type an answer.")
    depths = list(accumulate(_NESTS.get(token.kind, 0) for token in tokens))
    if max(depths) > MAX_NESTING:
        raise UnreadableError(f"Brackets nest too deeply. Keep to {MAX_NESTING} levels.")
    if min(depths) < 0:
        raise UnreadableError("A bracket closes that never opened. Remove it, or add a (.")
    if depths[-1]:
        raise UnreadableError("A bracket is still open. Close it.")


def _syntax(tokens: list[Token]) -> Any:
    import lark

    parser = _parser().parse_interactive()
    try:
        for token in tokens:
            parser.feed_token(lark.Token(*token))
        return parser.feed_token(lark.Token("$END", ""))
    except lark.UnexpectedToken as error:
        if error.token.type == "$END":
            fault = f"Nothing follows {quoted(tokens[-1].text)}. Finish the expression."
        elif error.token.type == "_NEXT":
            fault = "A semicolon makes this a list. Type one value."
        else:
            fault = f"{quoted(error.token)} is out of place. Check what comes before it."
        raise UnreadableError(fault) from None


def _build(syntax: Any, depth: int) -> Node:
    depth += len(syntax.children) if syntax.data == "run" else 1
    if depth > MAX_DEPTH:
        raise UnreadableError(f"That has too many operations. Keep to about {MAX_DEPTH} in a row.")
    text = next((str(child) for child in syntax.children if isinstance(child, str)), "")
    branches = [child for child in syntax.children if not isinstance(child, str)]
    nodes = [_build(branch, depth) for branch in branches]
    if text == "/":
        _check_divisor(nodes[0], branches[1], nodes[1])
    if syntax.data == "run":
        _check_bare_calls(branches, nodes)
    return _node(syntax.data, text, nodes)


def _node(rule: str, text: str, nodes: list[Node]) -> Node:
    match rule, text:
        case (("number" | "name"), _):
            return Number(text) if rule == "number" else Name(text)
        case ("group", _) | ("sign", "+"):
            return nodes[0]
        case "suffix", "!":
            return _call("factorial", nodes)
        case (("sign" | "suffix"), _):
            return Unary(text, nodes[0])
        case (("binary" | "power"), _):
            return Binary(text or "^", *nodes)
        case "run", _:
            return reduce(lambda left, right: Binary("*", left, right), nodes)
        case _:
            return _call("abs" if rule == "bars" else text, nodes)


def _call(name: str, arguments: list[Node]) -> Node:
    if name not in FUNCTIONS:  # log_3(9)
        return _call("log", [*arguments, Number(name.removeprefix("log"))])
    function = FUNCTIONS[name]
    if len(arguments) < function.fewest:
        raise UnreadableError(f"{name} needs two values. Type {name}(a, b).")
    if function.most and len(arguments) > function.most:
        raise UnreadableError(f"{name} has too many values. Give it {function.most}.")
    return Call(name, tuple(arguments))


def _check_divisor(dividend: Node, syntax: Any, divisor: Node) -> None:
    """Refuses 1/2√2. People mean it both ways, so a guess would mark half of them wrong."""
    while syntax.data == "sign":
        syntax = syntax.children[1]
    if syntax.data != "run":
        return
    first, *others = (_build(child, 0) for child in syntax.children)
    apart = Binary("*", Binary("/", dividend, first), _node("run", "", others))
    together = Binary("/", dividend, divisor)
    readings = f"{write(apart)} or {write(together)}"
    remedy = f"Type {readings}" if len(readings) <= 44 else "Bracket it, or put * after it"
    raise UnreadableError(f"The divisor is ambiguous. {remedy}.")


def _check_bare_calls(branches: list[Any], nodes: list[Node]) -> None:
    """Refuses `cos 2pi`, whose argument could end at the 2, but allows `ln 2 ln 3`."""
    for (branch, node), (_, following) in pairwise(zip(branches, nodes, strict=True)):
        if branch.data == "bare_call" and not isinstance(following, Call):
            raise UnreadableError(
                f"It is ambiguous where {quoted(write(node))} ends. Bracket its argument."
            )
