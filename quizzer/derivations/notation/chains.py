"""A chain of expressions joined by =, < and the like, which may also define a name."""

from dataclasses import dataclass, replace

from quizzer.answers.tree import Binary, Name, Node, UnreadableError
from quizzer.derivations.notation.parser import parse
from quizzer.derivations.notation.readings import Reading
from quizzer.derivations.notation.scope import Meaning, Scope
from quizzer.derivations.notation.sentences import Clause, Tokens, read_sentence, split
from quizzer.derivations.notation.tokens import RELATIONS
from quizzer.derivations.notation.trees import ADJACENT, Index, call, free_indices, map_children

MAX_SIDES = 8


@dataclass(frozen=True)
class Definition:
    name: str
    indices: tuple[str, ...] = ()  # as in r_i = y_i - w x_i
    parameters: tuple[str, ...] = ()  # as in f(w) = w^2
    is_explicit: bool = False

    @property
    def node(self) -> Node:
        if self.indices:
            return call("entry", Name(self.name), *map(Index, self.indices))
        return call(self.name, *map(Name, self.parameters)) if self.parameters else Name(self.name)


@dataclass(frozen=True)
class Chain:
    """A single expression is a chain with one side and no relations."""

    sides: tuple[Node, ...]
    relations: tuple[str, ...] = ()
    lead: str = ""  # the relation that it starts with, if it continues the line before
    defines: Definition | None = None
    conditions: tuple[Binary, ...] = ()

    def inlined(self, scope: Scope) -> "Chain":
        conditions = (
            Binary(it.operator, it.left, scope.inline(it.right)) for it in self.conditions
        )
        sides = tuple(map(scope.inline, self.sides))
        return replace(self, sides=sides, conditions=tuple(conditions))

    def define_in(self, scope: Scope) -> Scope:
        """Returns the scope with this chain's name added, if it defines one."""
        if not (definition := self.defines):
            return scope
        body = scope.inline(self.sides[0])
        if stray := set(free_indices(body)) - set(definition.indices):
            index = min(stray)
            raise UnreadableError(f"It depends on {index}, so call it {definition.name}_{index}.")
        if definition.indices:
            body = call("array", body, *map(Index, definition.indices))
        applied = [Meaning(body, definition.parameters)] if definition.parameters else []
        return scope.define(definition.name, Meaning(body), *applied)


def read_chain(clause: Clause, scope: Scope, reading: Reading) -> Chain:
    pieces, signs = split(clause.tokens, lambda token: token.is_sign(RELATIONS + "→←≔≕"))
    relations, lead = [sign.text for sign in signs], ""
    if relations and not pieces[0]:
        pieces, lead, relations = pieces[1:], relations[0], relations[1:]
    if len(pieces) > MAX_SIDES:
        raise UnreadableError(f"That chain is too long. Keep to {MAX_SIDES} expressions a line.")
    if not all(pieces):
        raise UnreadableError("One side is empty. Put an expression on each side of the sign.")
    if relations[-1:] == ["≕"]:
        pieces, relations = [pieces[-1], *pieces[:-1]], ["≔", *relations[:-1]]
    defines = None
    if relations and relations[0] in "=≔←":
        defines = _definition(pieces[0], scope, clause.is_definition or relations[0] == "≔")
    if defines:
        pieces, relations = pieces[1:], relations[1:]
    return Chain(
        tuple(parse(piece, scope, reading) for piece in pieces),
        tuple("=" if relation in "≔≕←" else relation for relation in relations),
        lead,
        defines,
        tuple(filter(None, (_condition(each, scope, reading) for each in clause.conditions))),
    )


def read_chains(text: str, scope: Scope) -> tuple[Chain, ...]:
    """Reads one of the derivation's own lines, in which every product has one reading."""
    [clauses] = read_sentence(text, scope)
    chains = (read_chain(clause, scope, Reading()) for clause in clauses)
    return tuple(replace(chain, sides=tuple(map(_settle, chain.sides))) for chain in chains)


def _settle(node: Node) -> Node:
    node = map_children(node, _settle)
    return (
        replace(node, operator=ADJACENT)
        if isinstance(node, Binary) and node.operator == "*"
        else node
    )


def _definition(left: Tokens, scope: Scope, is_explicit: bool) -> Definition | None:
    name, *rest = left
    if name.kind != "name" or name.text in (*scope.symbols, *scope.families, "d", "e", "pi", "I"):
        return None
    if name.text in scope.known and not is_explicit:
        return None
    written = [token.text for token in rest]
    if len(rest) == 1 and rest[0].kind in ("subscript", "index"):
        indices = tuple(letter for letter in written[0] if letter.isalpha())
        return Definition(name.text, indices, is_explicit=is_explicit)
    if rest and (written[0], written[-1]) != ("(", ")"):
        return None
    if any(token.is_sign("+-*·/") for token in rest):
        return None
    parameters = tuple(each for each in written if each in scope.variables)
    return Definition(name.text, (), parameters, is_explicit)


def _condition(tokens: Tokens, scope: Scope, reading: Reading) -> Binary | None:
    """A condition is about an index, or gives a value to a variable. Any other is a remark."""
    left, sign, *right = tokens
    is_variable = left.text in scope.variables and sign.text == "="
    if left.kind != "index" and not is_variable:
        return None
    subject = Index(left.text) if left.kind == "index" else Name(left.text)
    return Binary(sign.text, subject, parse(right, scope, reading))
