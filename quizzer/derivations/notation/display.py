"""Algebra in plain Unicode, spelt so that it can be typed or pasted back."""

import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum

from quizzer.answers.tree import Binary, Call, Name, Node, Number, Unary
from quizzer.derivations.notation.chains import Chain
from quizzer.derivations.notation.spelling import GREEK
from quizzer.derivations.notation.trees import ADJACENT, ONE, PRODUCTS, Index

_RAISED = dict(zip("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", strict=True))
_LOWERED = dict(zip("0123456789+-=ijklmnt", "₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₗₘₙₜ", strict=True))
_ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}
_FUNCTION_NAMES = {"sqrt": "√", "sigmoid": "σ", "limit": "lim", "product": "prod"}


class _Binding(IntEnum):
    SUM = 0
    OPEN = 1  # it ends in something that would take in a further factor, as Σ does
    PRODUCT = 2
    RUN = 3
    POWER = 4
    ATOM = 5


_Shown = tuple[str, _Binding]


def show_symbol(name: str) -> str:
    stem, tail = re.findall(r"(.[^_\d]*)_?(.*)", name)[0]
    stem = GREEK.get(stem, stem)
    if tail in _ACCENTS:
        return unicodedata.normalize("NFC", stem + _ACCENTS[tail])
    return stem + _lowered(tail)


def _lowered(text: str) -> str:
    return (
        "".join(map(_LOWERED.__getitem__, text)) if set(text) <= _LOWERED.keys() else f"_{{{text}}}"
    )


class Display:
    def __init__(self, *, has_matrices: bool = False, sigma_is_taken: bool = False) -> None:
        """Among matrices a dot means the dot product, so factors there stand side by side."""
        self._has_matrices = has_matrices
        self._functions = _FUNCTION_NAMES | ({"sigmoid": "sigmoid"} if sigma_is_taken else {})

    def chains(self, chains: Sequence[Chain]) -> str:
        return " and ".join(map(self.chain, chains))

    def chain(self, chain: Chain) -> str:
        text, *others = map(self.expression, chain.sides)
        for relation, side in zip(chain.relations, others, strict=True):
            text += f" {relation} {side}"
        if definition := chain.defines:
            sign = ":=" if definition.is_explicit else "="
            text = f"{self.expression(definition.node)} {sign} {text}"
        elif chain.lead not in ("", "="):
            text = f"{chain.lead} {text}"
        return text + "".join(f" if {self.expression(each)}" for each in chain.conditions)

    def expression(self, node: Node) -> str:
        return self._show(node)[0]

    def _within(self, node: Node, needed: _Binding) -> str:
        text, binding = self._show(node)
        return f"({text})" if binding < needed or isinstance(node, Unary) else text

    def _show(self, node: Node) -> _Shown:
        match node:
            case Number(digits):
                return digits.replace("-", "−"), _Binding.ATOM
            case Name(name):
                return show_symbol(name), _Binding.ATOM
            case Unary("-", operand):
                text, binding = self._show(operand)
                if binding is _Binding.SUM or text.startswith("−"):
                    return f"−({text})", _Binding.PRODUCT
                return f"−{text}", min(binding, _Binding.RUN)
            case Unary(sign, operand):
                return self._within(operand, _Binding.ATOM) + sign, _Binding.POWER
            case Binary("^", base, exponent):
                return self._power(base, exponent), _Binding.POWER
            case Binary(sign, left, right) if sign in (*PRODUCTS, "/"):
                return self._product(sign, left, right)
            case Binary(sign, left, right):
                second = self._within(right, _Binding.OPEN if sign in "+-" else _Binding.SUM)
                second = f"({second})" if second.startswith("−") else second
                return f"{self.expression(left)} {sign.replace('-', '−')} {second}", _Binding.SUM
            case Call():
                return self._call(node)

    def _power(self, base: Node, exponent: Node) -> str:
        shown, power = self._within(base, _Binding.ATOM), self.expression(exponent)
        if isinstance(base, Call) and base.function in ("ln", "log"):
            shown = f"({shown})"  # or the power could be read as inside the logarithm
        if re.fullmatch(r"−?\d+", power):
            return shown + "".join(_RAISED[digit] for digit in power)
        return f"{shown}^{self._within(exponent, _Binding.ATOM)}"

    def _product(self, sign: str, left: Node, right: Node) -> _Shown:
        is_run = sign == ADJACENT and self._has_matrices
        first, binding = self._show(left)
        if binding < (_Binding.RUN if is_run else _Binding.PRODUCT):
            first = f"({first})"
        second, right_binding = self._show(right)
        is_open = right_binding is _Binding.OPEN and sign != "/"
        is_flat = sign != "/" and right_binding is _Binding.RUN and not is_run
        if (right_binding < _Binding.POWER and not (is_open or is_flat)) or second.startswith("−"):
            second, is_open = f"({second})", False
        if not is_run:
            joint = {ADJACENT: "·", "*": "·", "@": " @ ", "⊙": " ⊙ "}.get(sign, sign)
            return first + joint + second, _Binding.OPEN if is_open else _Binding.PRODUCT
        return first + _gap(first, second) + second, _Binding.OPEN if is_open else _Binding.RUN

    def _call(self, node: Call) -> _Shown:  # noqa: C901 (one case for each notation)
        match node:
            case Call("entry", (base, *indices)):
                written = [self.expression(index) for index in indices]
                joint = "" if set("".join(written)) <= _LOWERED.keys() else ","
                return self._within(base, _Binding.ATOM) + _lowered(
                    joint.join(written)
                ), _Binding.ATOM
            case Call("delta", indices):
                return "δ" + _lowered("".join(map(self.expression, indices))), _Binding.ATOM
            case Call("transpose" | "prime" as sign, (operand,)):
                mark = "ᵀ" if sign == "transpose" else "'"
                return self._within(operand, _Binding.ATOM) + mark, _Binding.POWER
            case Call("inv", (operand,)):
                return self._within(operand, _Binding.ATOM) + "⁻¹", _Binding.POWER
            case Call("abs", (operand,)) if "|" not in (text := self.expression(operand)):
                return f"|{text}|", _Binding.ATOM
            case Call("norm", (operand, *order)) if order in ([], [ONE]):
                return f"‖{self.expression(operand)}‖{'₁' if order else ''}", _Binding.ATOM
            case Call("sum" | "product" as name, (body, *ranges)):
                signs = "".join(self._range(name, each) for each in ranges or [body])
                return f"{signs} {self._within(body, _Binding.OPEN)}", _Binding.OPEN
            case Call("derivative", (operand, variable)):
                return self._derivative(operand, variable)
            case Call("slope", (Call(name, arguments),)):
                shown = ", ".join(map(self.expression, arguments))
                return f"{self._functions.get(name, name)}'({shown})", _Binding.ATOM
            case Call("indicator", (comparison,)):
                return f"[{self.expression(comparison)}]", _Binding.ATOM
            case Call("E" | "limit" as name, (operand,)):
                return (
                    f"{self._functions.get(name, name)}[{self.expression(operand)}]",
                    _Binding.ATOM,
                )
        name = node.function.removesuffix(" along")
        name = self._functions.get(name) or (name if name.islower() else show_symbol(name))
        return f"{name}({', '.join(map(self.expression, node.arguments))})", _Binding.ATOM

    def _range(self, name: str, node: Node) -> str:
        sign = "Σ" if name == "sum" else "Π"
        match node:
            case Call("range", (Index(letter), low, *high)):
                above = "".join(f"^{self._within(each, _Binding.ATOM)}" for each in high)
                return sign + _lowered(f"{letter}={self.expression(low)}") + above
            case Call("range", (Index(letter),)):
                return sign + _lowered(letter)
        return sign

    def _derivative(self, operand: Node, variable: Node) -> _Shown:
        d = "∂" if self._has_matrices else "d"
        below = self._within(variable, _Binding.ATOM)
        is_named = isinstance(operand, Name) or (
            isinstance(operand, Call) and operand.function == "entry"
        )
        if is_named:
            above = "L" if operand == Name("loss") else self.expression(operand)
            return f"{d}{above}/{d}{below}", _Binding.PRODUCT
        return f"{d}/{d}{below} [{self.expression(operand)}]", _Binding.OPEN


def _gap(first: str, second: str) -> str:
    """Factors touch unless they would then read as one word or one number."""
    if second[0].isdigit():
        return "·"
    if second[0] in "ΣΠ∂[" or re.match(r"[A-Za-z]{2}", second):
        return " "
    is_letter = first[-1].isascii() and first[-1].isalpha()
    is_matrix = first[-1].isupper() and first[-2:-1] != "^"
    return " " if (is_letter and not is_matrix and second[0] != "(") or first[-2:-1] == "^" else ""
