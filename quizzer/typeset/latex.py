"""A strict reader of LaTeX maths: what it does not fully understand, it refuses."""

import re
import unicodedata
from collections import deque
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from quizzer.typeset import symbols
from quizzer.typeset.atoms import Atom, Kind, line, operand, pair_brackets

MAX_LENGTH = 2000
MAX_DEPTH = 30
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep"

_COMMANDS = {
    name: Atom(kind, text)
    for kind, table in {
        Kind.SYMBOL: symbols.ORDINARY,
        Kind.OPERATOR: symbols.OPERATORS,
        Kind.SIGN: symbols.SIGNS,
        Kind.RELATION: symbols.RELATIONS,
        Kind.OPEN: symbols.OPENERS,
        Kind.CLOSE: symbols.CLOSERS,
        Kind.BAR: symbols.BARS,
        Kind.LARGE: symbols.LARGE_OPERATORS,
        Kind.FUNCTION: symbols.FUNCTIONS,
        Kind.SPACE: symbols.SPACES,
        Kind.BREAK: {"\\": "; "},
    }.items()
    for name, text in table.items()
}
_CHARACTERS = {
    character: kind
    for kind, characters in {
        Kind.OPERATOR: [*symbols.OPERATORS.values(), "⋅"],
        Kind.SIGN: [*symbols.SIGNS.values(), "+", "−"],
        Kind.RELATION: [*symbols.RELATIONS.values(), "=", ":"],
        Kind.OPEN: "([⟨",
        Kind.CLOSE: ")]⟩",
        Kind.BAR: "|‖",
        Kind.PUNCTUATION: ",;",
        Kind.SLASH: "/",
        Kind.SPACE: " ",
        Kind.NUMBER: "0123456789.",
    }.items()
    for character in characters
}
_PRIME = Atom(Kind.SYMBOL, "′")
_RESPELT = {"-": "−", "*": "∗", "'": "′", "~": " "}


class UnsupportedError(Exception):
    """Its message says why a formula is shown as its source."""


@dataclass(frozen=True)
class _Group:
    tokens: tuple["_Token", ...]
    environment: str = ""


_Token = str | _Group  # a string is one character, or a command with its backslash


@lru_cache(maxsize=2048)
def read(source: str) -> tuple[Atom, ...]:
    from pylatexenc.latexwalker import LatexWalker, LatexWalkerError
    from pylatexenc.macrospec import LatexContextDb

    if len(source) > MAX_LENGTH:
        raise UnsupportedError(f"it is longer than {MAX_LENGTH:,} characters")
    if re.search(r"(?<!\\)%", source):
        raise UnsupportedError("% starts a LaTeX comment; write \\%")
    source = re.sub(r"(\\\\)\[[\d.]+(?:pt|em|ex|mm)\]", r"\1", source)  # extra space between rows
    source = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "{,}", source)  # 1,000 gains no space
    # With no commands declared, the parser leaves their arguments for us to take.
    walker = LatexWalker(source + " ", latex_context=LatexContextDb(), tolerant_parsing=False)
    try:
        return tuple(_row(_Group(_tokens(walker.get_latex_nodes()[0], 0))))
    except LatexWalkerError as error:
        raise UnsupportedError("its braces or environments do not match") from error
    except RecursionError as error:
        raise UnsupportedError(_TOO_DEEP) from error


def inline(source: str) -> str:
    return line(list(read(source)))


def _tokens(nodes: list[Any], depth: int) -> tuple[_Token, ...]:
    if depth > MAX_DEPTH:
        raise UnsupportedError(_TOO_DEEP)
    tokens: list[_Token] = []
    for node in nodes:
        match type(node).__name__:
            case "LatexCharsNode":
                tokens += re.sub(r"\s+", " ", node.chars)
            case "LatexMacroNode":
                tokens.append("\\" + node.macroname)
            case "LatexGroupNode":
                tokens.append(_Group(_tokens(node.nodelist, depth + 1)))
            case "LatexEnvironmentNode":
                tokens.append(_Group(_tokens(node.nodelist, depth + 1), node.environmentname))
            case _:
                raise UnsupportedError("it holds a comment or another formula")
    return tuple(tokens)


def _row(group: _Group) -> list[Atom]:
    if group.environment:
        return _environment(group)
    tokens = deque(group.tokens)
    atoms: list[Atom] = []
    while tokens:
        token = tokens.popleft()
        if token in ("^", "_"):
            has_base = atoms and atoms[-1].kind not in (Kind.SPACE, Kind.BREAK)
            base = atoms.pop() if has_base else Atom(Kind.SYMBOL, "")
            atoms.append(_add_script(base, line(_argument(tokens)), raised=token == "^"))
            continue
        for atom in _atoms(token, tokens):
            _append(atoms, atom)
    return atoms


def _append(atoms: list[Atom], atom: Atom) -> None:
    last = atoms[-1] if atoms else None
    if last and atom == _PRIME and last.kind not in (Kind.SPACE, Kind.BREAK):
        atoms[-1] = replace(last, sup=last.sup + "′")
    elif last and not (last.sub or last.sup) and _fuses(last, atom):
        atoms[-1] = replace(atom, text=last.text + atom.text)
    elif last and _is_mixed_number(last, atom):  # 2(1/2) would read as a product
        atoms[-1] = Atom(Kind.FRACTION, f"{last.text} {atom.text}")
    else:
        atoms.append(atom)


def _is_mixed_number(whole: Atom, part: Atom) -> bool:
    if part.kind is not Kind.FRACTION or whole.sub or whole.sup:
        return False
    digits = re.fullmatch(r"\d+ (\d+)/(\d+)", f"{whole.text} {part.text}")
    return digits is not None and int(digits[1]) < int(digits[2])


def _fuses(last: Atom, atom: Atom) -> bool:
    if last.kind is atom.kind is Kind.NUMBER:
        return True
    return (last.text, atom.text) in {("arg", "max"), ("arg", "min"), (":", "="), ("|", "|")}


def _add_script(base: Atom, script: str, *, raised: bool) -> Atom:
    if (base.sup.strip("′") if raised else base.sub) != "":
        base = Atom(Kind.BRACKETED, f"({line([base])})")
    return replace(base, sup=base.sup + script) if raised else replace(base, sub=script)


def _next(tokens: deque[_Token]) -> _Token:
    while tokens:
        if (token := tokens.popleft()) != " ":
            return token
    raise UnsupportedError("an argument is missing")


def _argument(tokens: deque[_Token]) -> list[Atom]:
    return _atoms(_next(tokens), tokens)


def _atoms(token: _Token, rest: deque[_Token]) -> list[Atom]:
    if isinstance(token, _Group):
        return [Atom(Kind.NUMBER, ",")] if token.tokens == (",",) else _row(token)
    if token.startswith("\\"):
        return _command(token[1:], rest)
    if token in "&^_":
        raise UnsupportedError(f"{token} is out of place")
    if token == " ":
        return []
    text = symbols.everyday_letter(_RESPELT.get(token, token))
    return [Atom(_CHARACTERS.get(text[0], Kind.SYMBOL), text)]


def _command(name: str, rest: deque[_Token]) -> list[Atom]:
    if name in _COMMANDS:
        return [_COMMANDS[name]]
    if name in symbols.LAYOUT_ONLY:
        return []
    if name in symbols.SIZES or name in ("left", "right", "middle"):
        return _delimiter(name, rest)
    if name in symbols.FONTS:
        return [_in_font(atom, name) for atom in _argument(rest)]
    if name in symbols.ACCENTS:
        return [_add_accent(name, _argument(rest))]
    if name in symbols.TEXT_COMMANDS:
        return [Atom(Kind.WORD, _words(_next(rest)))]
    return _structure(name, rest)


def _structure(name: str, rest: deque[_Token]) -> list[Atom]:
    match name:
        case "frac" | "dfrac" | "tfrac":
            return [_fraction(_argument(rest), _argument(rest))]
        case "sqrt":
            return [_root(rest)]
        case "binom" | "dbinom" | "tbinom":
            total, chosen = operand(_argument(rest)), operand(_argument(rest))
            return [Atom(Kind.BRACKETED, f"({total} choose {chosen})")]
        case "operatorname" | "mathrm":
            if rest and rest[0] == "*":
                rest.popleft()
            atoms = _argument(rest)
            is_name = len(atoms) > 1 and line(atoms).replace(" ", "").isalnum()
            whole = is_name and not any(atom.sub or atom.sup for atom in atoms)
            return [Atom(Kind.FUNCTION, "".join(a.text for a in atoms))] if whole else atoms
        case "underset" | "overset" | "stackrel":
            return [_stack(line(_argument(rest)), _argument(rest), raised=name != "underset")]
        case "not":
            return [_negate(_argument(rest))]
    raise UnsupportedError(f"\\{name} is not supported")


def _stack(note: str, base: list[Atom], *, raised: bool) -> Atom:
    if len(base) != 1 or base[0].kind not in (Kind.FUNCTION, Kind.LARGE, Kind.RELATION):
        raise UnsupportedError("only an operator or a relation can carry text above or below")
    return _add_script(base[0], note, raised=raised)


def _negate(atoms: list[Atom]) -> Atom:
    if len(atoms) == 1:
        struck = unicodedata.normalize("NFC", atoms[0].text + "\u0338")
        if len(struck) == 1:
            return replace(atoms[0], text=struck)
        if atoms[0].kind is Kind.RELATION:
            return replace(atoms[0], text=f"not {atoms[0].text}")
    raise UnsupportedError("\\not needs a relation after it")


def _delimiter(size: str, rest: deque[_Token]) -> list[Atom]:
    token = _next(rest)
    if token == ".":
        return []
    atoms = _atoms(
        {"<": "⟨", ">": "⟩"}.get(token, token) if isinstance(token, str) else token, rest
    )
    side = {"left": Kind.OPEN, "right": Kind.CLOSE, "middle": Kind.RELATION}.get(size)
    return [replace(atom, kind=side or atom.kind) for atom in atoms]


def _in_font(atom: Atom, font: str) -> Atom:
    if font == "mathbb" and atom.text in symbols.BLACKBOARD:
        return replace(atom, text=symbols.BLACKBOARD[atom.text])
    if not atom.text.isalnum():
        return atom
    return replace(atom, text="".join(letter + symbols.FONTS[font] for letter in atom.text))


def _add_accent(name: str, atoms: list[Atom]) -> Atom:
    if len(atoms) == 1 and not atoms[0].sup and len(atoms[0].text.translate(symbols.UNSTYLED)) == 1:
        letter, style = atoms[0].text[0], atoms[0].text[1:]
        accented = unicodedata.normalize("NFC", letter + symbols.ACCENTS[name])
        return replace(atoms[0], kind=Kind.SYMBOL, text=accented + style)
    label = "bar" if name == "overline" else name.removeprefix("wide")
    return Atom(Kind.WORD, f"{label}({line(atoms)})")


def _words(token: _Token) -> str:
    if isinstance(token, _Group) and not token.environment:
        return "".join(map(_words, token.tokens))
    if isinstance(token, str) and not token.startswith("\\"):
        return token.replace("~", " ")
    if isinstance(token, str) and token[1:] in "%$#&_{} ,;":
        return _COMMANDS[token[1]].text
    raise UnsupportedError("commands inside \\text are not supported")


def _fraction(top: list[Atom], bottom: list[Atom]) -> Atom:
    if not line(top) or not line(bottom):
        raise UnsupportedError("a fraction has an empty half")
    is_derivative = len(bottom) == 2 and top[0].text == bottom[0].text in ("d", "∂")
    is_derivative = is_derivative and bottom[1].kind is Kind.SYMBOL
    text = f"{operand(top, product=True)}/{operand(bottom, product=is_derivative)}"
    return Atom(Kind.FRACTION, text, cells=((line(top),), (line(bottom),)))


def _root(rest: deque[_Token]) -> Atom:
    index: list[_Token] = []
    if (token := _next(rest)) == "[":
        while (token := _next(rest)) != "]":
            index.append(token)
        token = _next(rest)
    atoms = _atoms(token, rest)
    row = pair_brackets(atoms)
    is_simple = len(row) == 1 and not row[0].sup and row[0].kind is not Kind.ROOT
    radicand = operand(atoms) if is_simple else f"({line(atoms)})"
    if not index:
        return Atom(Kind.ROOT, "√" + radicand)
    power = f"1/{operand(_row(_Group(tuple(index))))}"
    return Atom(Kind.BRACKETED, f"({radicand}^({power}))")


def _environment(group: _Group) -> list[Atom]:
    name = group.environment.removesuffix("*")
    if name in symbols.ALIGNMENTS:
        return _align(group.tokens)
    if name not in symbols.MATRICES and name != "cases":
        raise UnsupportedError(f"the {name} environment is not supported")
    rows = [
        tuple(line(_row(_Group(cell))) for cell in _split(row, "&"))
        for row in _split(group.tokens, "\\\\")
    ]
    cells = tuple(rows if any(rows[-1]) else rows[:-1])
    if name == "cases":
        branches = (", ".join(cell.rstrip(",") for cell in row) for row in cells)
        return [Atom(Kind.MATRIX, "{" + "; ".join(branches) + "}", cells=cells)]
    left, right = symbols.MATRICES[name][0], symbols.MATRICES[name][1]
    body = "; ".join(", ".join(map(_one_entry, row)) for row in cells)
    return [
        Atom(Kind.MATRIX, f"[{body}]" if left == "[" else f"{left}[{body}]{right}", cells=cells)
    ]


def _one_entry(cell: str) -> str:
    """Brackets a cell whose own commas would read as further columns."""
    return f"({cell})" if re.search("[,;] ", re.sub(r"[(\[{].*[)\]}]", "", cell)) else cell


def _align(tokens: tuple[_Token, ...]) -> list[Atom]:
    atoms: list[Atom] = []
    for row in _split(tokens, "\\\\"):
        joined: list[_Token] = []
        for column, cell in enumerate(_split(row, "&")):
            # Every second & starts another equation, which must not read as a factor.
            joined += [";", *cell] if column and column % 2 == 0 else cell
        if written := _row(_Group(tuple(joined))):
            atoms += [_COMMANDS["\\"], *written]
    return atoms[1:]


def _split(tokens: tuple[_Token, ...], separator: str) -> list[tuple[_Token, ...]]:
    cuts = [index for index, token in enumerate(tokens) if token == separator]
    return [tokens[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(tokens)], strict=True)]
