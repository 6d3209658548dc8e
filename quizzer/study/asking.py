"""Turns any card into a problem."""

from random import Random

from quizzer import generators
from quizzer.card import Card, CardKind
from quizzer.problem import Problem

SEEDS = 1_000_000


def pose(card: Card, rng: Random, seed: int | None = None) -> Problem:
    if card.kind is CardKind.SKILL:
        return generators.generate(card.id, rng.randrange(SEEDS) if seed is None else seed)
    return Problem(card.id, card.deck, card.front, back=card.back)


def worked_example(card: Card, asked: Problem, rng: Random) -> Problem:
    """Another problem of the same skill, which does not give this one's answers away."""
    for _ in range(20):
        example = pose(card, rng)
        if example.parts[-1].answer != asked.parts[-1].answer:
            break
    return example
