from itertools import zip_longest

from quizzer.generators.kit import Dice, Givens, Sheet, ToldAs, Word
from quizzer.generators.text_and_sequences.texts import quoted

TOLD_AS: ToldAs = {"a": lambda a: f"from “{a}”", "b": lambda b: f"to “{b}”"}


def draw(rng: Dice) -> Givens:
    a, b = rng.sample(rng.scenario.words, 2)
    return {"a": a, "b": b}


def solve(sheet: Sheet, a: Word, b: Word) -> None:
    rows = _prefix_distances(a, b, substitution=1)
    distance = rows[-1][-1]
    by_position = sum(1 for left, right in zip_longest(a, b) if left != right)
    doubled = _prefix_distances(a, b, substitution=2)[-1][-1]
    sheet.avoid(not 2 <= distance <= 3 or by_position == distance)
    sheet.say(sheet.scenario.setting, f"Find the edit distance from {quoted(a)} to {quoted(b)}.")
    sheet.say(
        "Inserting, deleting or substituting one character costs 1.",
        "Swapping two characters is not a single edit, and case matters.",
    )

    sheet.integer("distance", "Edit distance", distance)
    sheet.mistake(
        "by-position",
        by_position,
        "You may have compared position by position. An insertion or deletion shifts the rest "
        "of the word, which saves edits here.",
    )
    sheet.mistake(
        "substitution-costs-two",
        doubled,
        "That is the distance if a substitution costs 2. Here it costs 1.",
        when=doubled != distance,
    )

    sheet.step(
        "Tabulate the distances between prefixes. Each cell is the least of the cell above plus "
        "1, the cell to the left plus 1, and the cell above-left plus the cost of substituting, "
        "which is 0 if the letters match and 1 otherwise."
    )
    sheet.step(f"The columns are the prefixes of “{b}”, starting with the empty one.")
    for length, row in enumerate(rows):
        prefix = f"“{a[:length]}”" if length else "the empty prefix"
        sheet.step(f"{' '.join(map(str, row))} is the row for {prefix}.")
    sheet.step("The distance is the last cell", value=distance)


def _prefix_distances(a: str, b: str, substitution: int) -> list[list[int]]:
    """Entry [i][j] is the cost of turning a[:i] into b[:j]."""
    rows = [list(range(len(b) + 1))]
    for old in a:
        above = rows[-1]
        row = [above[0] + 1]
        for j, new in enumerate(b):
            diagonal = above[j] if old == new else above[j] + substitution
            row.append(min(above[j + 1] + 1, row[j] + 1, diagonal))
        rows.append(row)
    return rows
