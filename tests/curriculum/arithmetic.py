r"""Checks the arithmetic in LaTeX formulas, with a reader that shares nothing with quizzer's own.

A formula holds chains of sides joined by `=` or `\approx`. Sides that contain a variable are passed
over, and each numeric side is compared with the next. `=` must be exact. `\approx` must hold to
half a unit in the last digit of the figure shown.
"""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

NUMBER = r"\d+(?:\{,\}\d{3})*(?:\.\d+)?|\.\d+"
TOKEN = re.compile(
    rf"{NUMBER}|\\(?:begin|end|text\w*|mathrm|operatorname)\{{[^{{}}]*\}}|\\[a-zA-Z]+|\\.|\S"
)
FIGURE = re.compile(rf"-?({NUMBER})(?:\\times10\^\{{?(-?\d+)\}}?)?(\\%)?")
EQUALS = {"=", r"\approx"}
LAYOUT = re.compile(r"\\(left|right|[bB]igg?[lr]?|displaystyle|[,;:! ]|(begin|end)\{aligned\})|~")
# Other relations, punctuation and words set off by a space all end a chain.
BREAK = re.compile(
    r"[,;:<>]|\\\\|\\text\{( .*|.* )\}"
    r"|\\(q?quad|[lg]eq?|neq?|ll|gg|in|sim|propto|to|gets|mapsto|implies|iff|\w*arrow)"
)
# A command that is not listed here counts as arithmetic, so an unknown one fails loudly.
VARIABLE = re.compile(
    r"[a-df-zA-Z\u0370-\u03ff]|\\(text\w*|mathrm)\{.*\}"
    r"|\\((var)?(?i:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi"
    r"|rho|sigma|tau|upsilon|phi|chi|psi|omega)|Pi|ell|nabla|partial|infty|hat|bar|tilde)"
)
CONSTANTS = {"e": math.e, r"\pi": math.pi}
FUNCTIONS = {
    r"\ln": np.log,
    r"\exp": np.exp,
    r"\sin": np.sin,
    r"\cos": np.cos,
    r"\tanh": np.tanh,
    r"\max": np.max,
    r"\min": np.min,
    r"\det": np.linalg.det,
}
FRACTIONS = {r"\frac", r"\tfrac", r"\dfrac"}
BRACKETS = {"(": ")", "[": "]", "{": "}"}
ENCLOSURES = {
    "|": ("|", np.abs),
    r"\lvert": (r"\rvert", np.abs),
    r"\|": (r"\|", np.linalg.norm),
    r"\lVert": (r"\rVert", np.linalg.norm),
    r"\lfloor": (r"\rfloor", np.floor),
    r"\lceil": (r"\rceil", np.ceil),
}
MATRICES = {r"\begin{pmatrix}", r"\begin{bmatrix}"}
FACTOR_STARTS = {*CONSTANTS, *FUNCTIONS, *FRACTIONS, *MATRICES, *"([", r"\log", r"\sqrt", r"\binom"}


class UnreadableError(ValueError):
    pass


class Reader:
    """Evaluates the tokens of one side, by recursive descent, to a number, vector or matrix."""

    def __init__(self, tokens):
        self.tokens = list(tokens)

    def peek(self):
        return self.tokens[0] if self.tokens else ""

    def accept(self, *wanted):
        return self.tokens.pop(0) if self.peek() in wanted else None

    def expect(self, wanted):
        if not self.accept(wanted):
            raise UnreadableError(f"expected {wanted}")

    def whole(self):
        value = self.sum()
        if self.tokens:
            raise UnreadableError(f"unexpected {self.peek()}")
        return value

    def sum(self):
        value = self.product()
        while sign := self.accept("+", "-"):
            term = self.product()
            value = value + term if sign == "+" else value - term
        return value

    def product(self):
        value = self.signed()
        while True:
            if self.accept("/", r"\div"):
                value = value / self.signed()
                if self.peek() in FACTOR_STARTS:
                    raise UnreadableError("the divisor is ambiguous without brackets")
            elif self.accept(r"\times", r"\cdot") or self.peek() in FACTOR_STARTS:
                value = np.dot(value, self.signed())
            else:
                return value

    def signed(self):
        if self.accept("-"):
            return -self.signed()
        self.accept("+")
        value = self.atom()
        if self.accept("!"):
            value = float(math.factorial(whole_number(value)))
        if self.accept("^"):
            exponent = self.argument()
            if np.ndim(value) == 2:
                return np.linalg.matrix_power(value, whole_number(exponent))
            value = value**exponent
        return value / 100 if self.accept(r"\%") else value

    def argument(self):
        """A braced group or, as in LaTeX, a single digit."""
        if re.fullmatch(r"\d\d+", self.peek()):
            self.tokens[:1] = [self.peek()[0], self.peek()[1:]]
        return self.atom()

    def atom(self):
        if not self.tokens:
            raise UnreadableError("it ends too soon")
        token = self.tokens.pop(0)
        if re.fullmatch(NUMBER, token):
            return np.float64(token.replace("{,}", ""))
        if token in CONSTANTS:
            return CONSTANTS[token]
        if token in BRACKETS:
            entries = self.separated(",", self.sum)
            self.expect(BRACKETS[token])
            return entries[0] if len(entries) == 1 else np.array(entries)
        if token in ENCLOSURES:
            closing, function = ENCLOSURES[token]
            value = self.sum()
            self.expect(closing)
            return function(value)
        if token in MATRICES:
            rows = self.separated(r"\\", lambda: self.separated("&", self.sum))
            self.expect(token.replace("begin", "end"))
            return np.array(rows)
        return self.command(token)

    def command(self, name):
        if name in FRACTIONS:
            return self.argument() / self.argument()
        if name == r"\binom":
            return float(math.comb(whole_number(self.argument()), whole_number(self.argument())))
        if name == r"\sqrt":
            degree = self.atom() if self.peek() == "[" else 2
            return self.argument() ** (1 / degree)
        if name == r"\log":
            self.expect("_")  # A logarithm without a base is ambiguous.
            base = self.argument()
            return np.log(self.operand()) / np.log(base)
        if name in FUNCTIONS:
            return FUNCTIONS[name](self.operand())
        raise UnreadableError(f"unexpected {name}")

    def operand(self):
        return self.atom() if self.peek() in BRACKETS else self.signed()

    def separated(self, separator, read):
        entries = [read()]
        while self.accept(separator):
            entries.append(read())
        return entries


def whole_number(value):
    if value != int(value):
        raise UnreadableError(f"{value} is not a whole number")
    return int(value)


@dataclass
class Side:
    relation: str  # what joins it to the side before
    tokens: list[str]

    def __str__(self):
        return " ".join(self.tokens)

    @property
    def is_numeric(self):
        return bool(self.tokens) and not any(map(VARIABLE.fullmatch, self.tokens))

    def value(self):
        try:
            with np.errstate(all="raise", under="ignore"):
                return Reader(self.tokens).whole()
        except (ValueError, TypeError, ArithmeticError) as error:
            raise UnreadableError(f"Cannot read {self}: {error}.") from error

    def leeway(self):
        """Half a unit in the last digit of each entry, or None if this is not a plain figure."""
        text = "".join(self.tokens)
        if re.search(r"[^()\[\],&]", re.sub(r"\\\\|\\\w+\{.matrix\}", "", FIGURE.sub("", text))):
            return None
        halves = [
            0.5 * 10.0 ** (int(power or 0) - len(digits.partition(".")[2]) - (2 if percent else 0))
            for digits, power, percent in FIGURE.findall(text)
        ]
        value = self.value()
        return np.reshape(halves, np.shape(value)) if len(halves) == np.size(value) else None


def chains(latex):
    """Splits a formula into chains, and each chain into its sides."""
    latex = re.sub(r"\\\\\s*&(?=\s*(=|\\approx))", "", latex)  # An aligned row continues its chain.
    found, depth = [[Side("", [])]], 0
    for token in TOKEN.findall(latex.strip().removesuffix(".").replace("−", "-")):
        if LAYOUT.fullmatch(token) or (depth == 0 and token == "&"):
            continue
        if depth == 0 and token in EQUALS:
            found[-1].append(Side(token, []))
        elif depth == 0 and BREAK.fullmatch(token):
            found.append([Side("", [])])
        else:
            found[-1][-1].tokens.append(token)
            if token.startswith((*"([{", r"\{", r"\begin")):
                depth += 1
            elif token.startswith((*")]}", r"\}", r"\end")):
                depth -= 1
    return found


def comparisons(latex):
    """Yields each numeric side, the next one, and the difference allowed between them."""
    for chain in chains(latex):
        numeric = [index for index, side in enumerate(chain) if side.is_numeric]
        if len(chain) > 1 and str(chain[0]) in CONSTANTS and chain[1].relation == "=":
            numeric.remove(0)  # In "e = 3", the letter names a variable.
        for first, second in pairwise(numeric):
            left, right = chain[first], chain[second]
            if all(side.relation == "=" for side in chain[first + 1 : second + 1]):
                yield left, right, 0
                continue
            figures = [right, left, *(chain[index] for index in numeric if index > second)]
            leeway = next((each for each in map(Side.leeway, figures) if each is not None), None)
            if leeway is None:
                raise UnreadableError(f"No figure shows how close {left} is to {right}.")
            yield left, right, leeway


def faults(latex):
    """Describes each false equality. Raises UnreadableError for a side that cannot be read."""
    found = []
    for left, right, leeway in comparisons(latex):
        a, b = left.value(), right.value()
        if np.shape(a) != np.shape(b) or not np.allclose(a, b, rtol=1e-12, atol=leeway + noise(b)):
            found.append(f"{left} is {a}, but {right} is {b}.")
    return found


def noise(value):
    """Allows for floating-point rounding when terms cancel to zero."""
    return np.where(value == 0, 1e-12, 0)
