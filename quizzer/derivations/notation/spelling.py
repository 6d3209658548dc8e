"""One plain spelling for a line, whether it was typed in ASCII, Unicode, LaTeX or NumPy."""

import re
import unicodedata
from itertools import groupby

from quizzer.answers.spelling import MAX_LENGTH, greek_name
from quizzer.answers.tree import UnreadableError

GREEK = {greek_name(letter): letter for letter in "αβγδεζηθικλμνξπρστυφχψω"}

_COMMANDS = {
    **GREEK,
    "varepsilon": "ε",
    "varphi": "φ",
    "vartheta": "θ",
    "ell": "l",
    "Sigma": "Σ",
    "Pi": "Π",
    "sum": "Σ",
    "prod": "Π",
    "partial": "∂",
    "nabla": "∇",
    "infty": "∞",
    "prime": "'",
    "cdot": "·",
    "times": "*",
    "ast": "*",
    "star": "*",
    "odot": "⊙",
    "circ": "⊙",
    "div": "/",
    "top": "T",
    "intercal": "T",
    "langle": "⟨",
    "rangle": "⟩",
    "in": "∈",
    "forall": "∀",
    **dict.fromkeys(["le", "leq", "leqslant"], "≤"),
    **dict.fromkeys(["ge", "geq", "geqslant"], "≥"),
    **dict.fromkeys(["ne", "neq"], "≠"),
    **dict.fromkeys(["equiv", "approx"], "="),
    **dict.fromkeys(["coloneqq", "triangleq"], "≔"),
    **dict.fromkeys(["leftarrow", "gets"], "←"),
    **dict.fromkeys(["to", "rightarrow", "longrightarrow"], "→"),
    **dict.fromkeys(["Rightarrow", "Longrightarrow", "implies", "therefore"], "⇒"),
    **dict.fromkeys(["Leftrightarrow", "Longleftrightarrow", "iff"], "⇒"),
    **dict.fromkeys(["|", "lVert", "rVert", "Vert", "parallel"], "‖"),
    **dict.fromkeys(["lvert", "rvert", "vert", "mid"], "|"),
    **dict.fromkeys([",", ";", ":", " ", "quad", "qquad"], " "),
    **dict.fromkeys(["!", "(", ")", "[", "]", "limits", "displaystyle", "left", "right"], ""),
    **dict.fromkeys([big + side for big in ("big", "Big", "bigg", "Bigg") for side in "lr"], ""),
    **dict.fromkeys(["big", "Big", "bigg", "Bigg", "middle", "textstyle", "nonumber"], ""),
    "{": "{",
    "}": "}",
    "\\": " ; ",
    "lt": "<",
    "gt": ">",
    "land": " and ",
    "%": "%",
}
_FONTS = re.compile(r"math[a-z]+|text[a-z]*|operatorname|boldsymbol|bm|vec|boxed|mbox")
_ACCENTS = {"hat": "hat", "widehat": "hat", "bar": "bar", "overline": "bar", "tilde": "tilde"}
_COMMAND = re.compile(r"\\([a-zA-Z]+|.)")
_DIFFERENTIAL = re.compile(r"\s*[d∂]\s*[^\W\d]")
_MOST_NESTING = 30

_LOOKALIKES = {
    "-": "−–—‐‑‒﹣",
    "*": "×∗✕⋆",
    "·": "⋅∙•",
    "⊙": "∘○◦",
    "/": "÷⁄∕",
    "=": "≈≃≅≡",
    "⇒": "⇔⟹⟺∴",
    "→": "⟶",
    "≤": "⩽",
    "≥": "⩾",
    "≔": "≜",
    "|": "∣",
    "‖": "∥",
    "⟨": "〈",
    "⟩": "〉",
    "'": "’′",
    "Σ": "∑",
    "Π": "∏",
    "T": "⊤⊺",
    "": "$`\u200b\u200c\u200d\u200e\u200f\u2060\ufeff",
}
_PLAIN = {ord(odd): plain for plain, group in _LOOKALIKES.items() for odd in group}
_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r"\s+", " "),
        (r"^ ?(?:Hint )?Next, [^:]*: ", ""),
        (r"(?:#|//| -- ).*", ""),
        (r"&&|∧", " and "),
        (r"&|[✓✔∎□]|\bQED\b|[.,;]\s*$", ""),
        (r"<?=+>|<->", "⇒"),
        (r"-+>", "→"),
        (r"<=", "≤"),
        (r">=", "≥"),
        (r"!=|=/=", "≠"),
        (r":=", "≔"),
        (r"=:(?!\])", "≕"),
        (r"==", "="),
        (r"\|\|", "‖"),
        (r"\*\*", "^"),
        (r"(?<!\d)\.\*", "⊙"),
        (r"\^\{?'\}?", "'"),
        (r"\.T\b|\^\{\s*T\s*\}|\.transpose\(\)", "^T"),
        (r"\b(?:np|numpy|math|torch|scipy)\.(?:linalg\.|special\.)?", ""),
        (r"(?i)\bi\.e\.,?", " ⇒ "),
        (r"(?i)\bw\.r\.t\.?", "wrt"),
        (r"(?<=[^\W\d]|\))\.(?=[^\W\d](?![a-z(])|\()", "·"),
        (r"<(?![ =])([^<>=,]+),([^<>=,]+)(?<! )>", r"⟨\1,\2⟩"),
        (r"(?i)\b(?:infinity|inf|oo)\b", "∞"),
        (r"(?:,? as |, ?)\w+ ?→ ?\+?∞|\( ?(?:as )?\w+ ?→ ?\+?∞ ?\)$", " "),
        (r"\blim ?_?[{(]? ?\w+ ?→ ?\+?∞ ?(?:\}|\))?", "lim "),
        (r"(?i),? ?\(?(?:∀ ?|\bfor (?:all|each|every|any) )\w(?:, ?\w)*\)?$", ""),
        (r"\(([d∂] ?/ ?[d∂][^()]+)\)(?<![\])]\))(?= ?[(\[])(?<!/d\))", r"\1"),
        (r"\bgrad(?:ient)?(?=_| ?\(?[LJf]\b)|\bnabla(?![a-z])", "∇"),
        (r"(?i)\bhess(?:ian)?(?= ?\(?[LJf]\b)", "∇^2"),
        (r"\bpartial(?![a-z])", "∂"),
    ]
]
_INTERVAL = re.compile(r"(\w+) ?(?:∈|\bin\b) ?([(\[])([^,]+),([^,]+)([)\]])\s*$")


def plain(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise UnreadableError(f"That is too long. Keep to {MAX_LENGTH:,} characters.")
    text = re.sub(r"\\(?:begin|end|tag|label)\{[^{}]*\}", "", text)
    text = re.sub(r" [—–] (?=[a-z]{3,} [a-z]{2})", " # ", text)  # a dash before a remark
    text = _lower_scripts(_without_latex(text, 0))
    text = unicodedata.normalize("NFKD", text.replace("≠", "!=")).translate(_PLAIN)
    text = text.replace("\u0302", "_hat").replace("\u0303", "_tilde")
    text = re.sub("[\u0304\u0305]", "_bar", text)
    if len(text) > 2 * MAX_LENGTH:
        raise UnreadableError("That has too many accents and subscripts. Shorten it.")
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)  # any script's digits
    for pattern, spelt in _REWRITES:
        text = pattern.sub(spelt, text)
    return _INTERVAL.sub(_as_bounds, text).strip()


def _lower_scripts(text: str) -> str:
    """Rewrites x²ᵢ as x^{2}_{i} and ½ as (1/2), before normalising would flatten them."""
    pieces: list[str] = []
    for kind, characters in groupby(text, lambda char: unicodedata.decomposition(char).split()[:1]):
        run = unicodedata.normalize("NFKC", "".join(characters))
        match kind:
            case ["<super>"]:
                pieces += (f"^{{{power}}}" for power in re.findall("−?T|[^T]+", run))
            case ["<sub>"]:
                pieces.append(f"_{{{run}}}")
            case ["<fraction>"]:
                pieces.append(f"({run})")
            case _:
                pieces.append(run)
    return "".join(pieces)


def _without_latex(text: str, depth: int) -> str:
    if depth > _MOST_NESTING:
        raise UnreadableError(f"Brackets nest too deeply. Keep to {_MOST_NESTING} levels.")
    done = ""
    while command := _COMMAND.search(text):
        done += text[: command.start()]
        spelt, text = _read_command(command[1], text[command.end() :], depth + 1)
        done += spelt
    return done + text


def _read_command(name: str, rest: str, depth: int) -> tuple[str, str]:
    """Returns the command's plain spelling, and the text after its arguments."""
    if name in _COMMANDS:
        return _COMMANDS[name], rest
    if name in ("frac", "dfrac", "tfrac"):
        above, rest = _argument(rest, depth)
        below, rest = _argument(rest, depth)
        if above.strip()[:1] in "d∂" and _DIFFERENTIAL.match(below):
            return f" {above.strip()}/{below.strip()} ", rest
        return f"(({above})/({below}))", rest
    if name == "sqrt" and rest.startswith("["):
        raise UnreadableError("That root cannot be read. Type a power, such as x^(1/3).")
    if name in ("underbrace", "overbrace"):
        inside, rest = _argument(rest, depth)
        return f"({inside})", _argument(rest[1:], depth)[1] if rest[:1] in ("_", "^") else rest
    if name in _ACCENTS:
        inside, rest = _argument(rest, depth)
        letter, tail = re.findall(r"(?s)([^_]*)(.*)", inside)[0]
        return f"{letter}_{_ACCENTS[name]}{tail}", rest
    if _FONTS.fullmatch(name):
        return _argument(rest.removeprefix("*"), depth)
    return f" {name}", rest


def _argument(text: str, depth: int) -> tuple[str, str]:
    text = text.lstrip()
    if command := _COMMAND.match(text):
        return _read_command(command[1], text[command.end() :], min(depth + 1, _MOST_NESTING))
    if not text.startswith("{"):
        return text[:1], text[1:]
    level = 0
    for brace in re.finditer(r"(?<!\\)[{}]", text):
        level += 1 if brace[0] == "{" else -1
        if not level:
            return _without_latex(text[1 : brace.start()], depth), text[brace.end() :]
    raise UnreadableError("A bracket is still open. Close it.")


def _as_bounds(interval: re.Match[str]) -> str:
    """Rewrites η ∈ (0, 1/a] as 0 < η ≤ 1/a."""
    name, opening, low, high, closing = interval.groups()
    above = "" if "∞" in low else f"{low} {'≤' if opening == '[' else '<'} "
    below = "" if "∞" in high else f" {'≤' if closing == ']' else '<'} {high}"
    return above + name + below
