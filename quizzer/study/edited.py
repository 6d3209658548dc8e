from dataclasses import replace

from quizzer.card import CardKind
from quizzer.collection import Collection
from quizzer.problem import PartKind
from quizzer.store import Entry
from quizzer.study.asking import pose
from quizzer.study.glossary import Glossary
from quizzer.study.turn import Turn


def show_edited(collection: Collection, turn: Turn, entry: Entry) -> None:
    """Puts the new text in the turn, which keeps what was typed and any mark."""
    card = entry.card
    if turn.result is None:
        turn.card, turn.state = card, entry.state
    elif card.id == turn.card.id:  # else the answer given belongs to the old card
        turn.card = card
    if turn.problem.self_graded or card.kind is CardKind.BASIC:
        turn.problem = pose(card, collection.rng)
    elif turn.problem.parts[0].kind is PartKind.TERM:
        turn.problem = Glossary.of(collection.store).recall(card)
    else:  # the choices keep their letters
        turn.problem = replace(turn.problem, prompt=card.front)
