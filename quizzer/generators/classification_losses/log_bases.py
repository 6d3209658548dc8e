from math import log

from quizzer.generators.kit import Sheet


def name_wrong_bases(sheet: Sheet, in_nats: float) -> None:
    """Names the mistakes of using log base 10 or base 2 in the latest part."""
    sheet.mistake("log10", in_nats / log(10), "That is log base 10; use the natural log.")
    sheet.mistake("log2", in_nats / log(2), "That is log base 2, in bits; use the natural log.")
