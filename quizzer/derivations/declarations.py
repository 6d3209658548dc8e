"""Reads the symbols and names that a derivation declares."""

import re
from collections.abc import Mapping
from dataclasses import replace

from quizzer.answers.tree import Name, Node
from quizzer.derivations.notation.chains import read_chains
from quizzer.derivations.notation.domains import read_domain
from quizzer.derivations.notation.scope import Law, Meaning, Scope, Variable
from quizzer.derivations.notation.tokens import canonical
from quizzer.derivations.notation.trees import call

_SHAPED = re.compile(r"(.+?)(?:\[(\w+(?:, \w+)?)\])?")
_STRUCTURES = {
    "simplex": "positive",
    "balancing": "positive",
    "aligned": "real",
    "unit": "real",
    "centred": "real",
    "symmetric": "real",
    "row": "real",
}
_LOSS_WORDS = ("L", "loss", "objective", "cost")
_GRADIENT_WORDS = ("grad", "gradient", "slope", "derivative", "deriv")
_RESULT_WORDS = ("answer", "result", "ans", "limit", "ratio", "expression", "expr", "LHS")


def read_expression(text: str, scope: Scope) -> Node:
    return scope.inline(read_chains(text, scope)[0].sides[-1])


def declare_symbols(sizes: tuple[str, ...], symbols: Mapping[str, str]) -> Scope:
    """A formula may use any variable, and any symbol that is defined before it."""
    free = {canonical(name): text for name, text in symbols.items() if not text.startswith("=")}
    scope = Scope(sizes, {name: _variable(text.partition(";")[0]) for name, text in free.items()})
    scope = _with_rows(scope, taken={canonical(name) for name in symbols})
    for name, text in symbols.items():
        if text.startswith("="):
            formula = read_expression(text[1:], scope)
            scope = replace(scope, defined={**scope.defined, canonical(name): formula})
    laws = {
        name: replace(scope.variables[name], law=_law(text, scope))
        for name, text in free.items()
        if text.startswith("random")
    }
    bernoulli = read_domain("{1, 0}")
    laws = {
        n: replace(it, domain=bernoulli) if it.law and it.law.chance else it
        for n, it in laws.items()
    }
    return replace(scope, variables={**scope.variables, **laws})


def declare_names(scope: Scope, names: Mapping[str, str]) -> Scope:
    """A name may have parameters, as "H(p, q)" does, or be either of two, as in "v_t or v_next"."""
    for written, text in names.items():
        head, _, listed = written.removesuffix(")").partition("(")
        name, parameters = canonical(head), tuple(map(canonical, re.findall(r"\w+", listed)))
        if " or " in text:
            options = tuple(map(canonical, text.split(" or ")))
            scope = replace(scope, either={**scope.either, name: options})
        else:
            others = [
                it for it in scope.names.get(name, ()) if len(it.parameters) != len(parameters)
            ]
            scope = scope.define(name, *others, Meaning(read_expression(text, scope), parameters))
    return scope


def declare_aliases(scope: Scope, aliases: Mapping[str, str]) -> Scope:
    pairs = {read_chains(text, scope)[0].sides[0]: Name(name) for text, name in aliases.items()}
    return replace(scope, aliases=pairs)


def declare_labels(scope: Scope, subject: Node | None, sought: Node | None) -> Scope:
    """Gives a meaning to the words that people put on the left, so that none goes unchecked."""
    if "L" in scope.known:
        subject = scope.inline(Name("L"))
    gradient = subject and scope.variable and call("derivative", subject, Name(scope.variable))
    for words, meaning in (
        (_LOSS_WORDS, subject),
        (_GRADIENT_WORDS, gradient),
        (_RESULT_WORDS, sought),
    ):
        for word in words:
            if meaning and word not in scope.known:
                scope = scope.define(word, Meaning(meaning))
    return replace(scope, subject=subject)


def _variable(text: str) -> Variable:
    found = _SHAPED.fullmatch(text.strip())
    assert found
    kind, shape = found[1], tuple(found[2].split(", ")) if found[2] else ()
    structure, _, partner = kind.partition(" ")
    if structure in _STRUCTURES:
        return Variable(read_domain(_STRUCTURES[structure]), shape, structure, partner)
    if kind == "random":
        return Variable(read_domain("real"), shape, law=Law())
    return Variable(read_domain(kind), shape)


def _law(text: str, scope: Scope) -> Law:
    facts = dict(fact.strip().partition(" ")[::2] for fact in text.split(";")[1:])
    if unknown := facts.keys() - {"mean", "variance", "bernoulli", "symmetric", "with"}:
        raise ValueError(f"{min(unknown)!r} is not a fact about a random variable")
    mean, variance, chance = (
        read_expression(facts[key], scope) if key in facts else None
        for key in ("mean", "variance", "bernoulli")
    )
    return Law(mean, variance, chance, "symmetric" in facts, canonical(facts.get("with", "")))


def _with_rows(scope: Scope, taken: set[str]) -> Scope:
    """A matrix X may be written x when it has an index, as in x_i for its row i."""
    for name, variable in scope.variables.items():
        if len(variable.shape) == 2 and name.lower() not in {*taken, *scope.sizes}:
            scope = scope.define(name.lower(), Meaning(Name(name)))
    return scope
