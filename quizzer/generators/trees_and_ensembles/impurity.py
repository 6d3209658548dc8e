"""The impurity of a node, from its class counts, and the arithmetic that shows it."""

from quizzer.generators.kit import sum_of
from quizzer.maths import Array
from quizzer.maths.information import NATS_PER_BIT, entropy


def gini(counts: Array) -> float:
    shares = counts / counts.sum()
    return float(1 - shares @ shares)


def bits(counts: Array) -> float:
    return float(entropy(counts / counts.sum()) / NATS_PER_BIT)


def gini_working(counts: Array) -> str:
    totals = [counts.sum()] * len(counts)
    return f"1 - ({sum_of('({}/{})**2', counts, totals)})"


def bits_working(counts: Array) -> str:
    present = counts[counts > 0]
    totals = [counts.sum()] * len(present)
    return f"-({sum_of('{}/{}*ln({}/{})', present, totals, present, totals)})/ln(2)"
