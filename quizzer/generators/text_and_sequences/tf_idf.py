import numpy as np

from quizzer.generators.kit import Dice, Givens, Sheet, Twist, Word, Words, require
from quizzer.generators.kit.layers import bars
from quizzer.generators.text_and_sequences.texts import all_quoted, quoted, tokens_of

TWIST = Twist(
    "the collection gains one more document",
    given="documents",
    change=lambda documents: [*documents, "nothing to report"],
    part="weight",
)


def draw(rng: Dice) -> Givens:
    term, *others = rng.shuffled(rng.scenario.words)
    counts = [rng.randint(2, 3), *rng.integers(rng.randint(2, 4), 0, 2)]
    documents = [rng.shuffled([term] * count + rng.sample(others, 4 - count)) for count in counts]
    return {"documents": [" ".join(words) for words in documents], "term": term}


def solve(sheet: Sheet, documents: Words, term: Word) -> None:
    counts = np.array([tokens_of(document).count(term.lower()) for document in documents])
    tf, df, total = int(counts[0]), int(np.count_nonzero(counts)), len(documents)
    require(tf, "term is not a word of the first document. Choose one of its words.")
    sheet.avoid(df == total)
    idf = np.log(total / df)
    sheet.say(sheet.scenario.setting, f"The documents are {all_quoted(documents)}.")
    sheet.say(
        f"Find the TF-IDF weight of {quoted(term)} in the first document.",
        "Split at spaces and ignore case. Use raw counts and natural logarithms, with no "
        "smoothing, no added constant and no normalising. You may leave ln in your answer.",
    )

    sheet.integer("df", "Document frequency of the term", df)
    sheet.mistake(
        "occurrences",
        counts.sum(),
        "You counted every occurrence. A document counts once, however often it has the term.",
    )

    sheet.number("weight", "TF-IDF weight", tf * idf, follow=lambda df: tf * np.log(total / df))
    sheet.mistake("inverted", -tf * idf, "You inverted the ratio. The IDF is ln(N/df).")
    sheet.mistake("idf-only", idf, "That is the IDF. Multiply it by the count in the document.")
    sheet.mistake("no-log", tf * total / df, "You left out the logarithm. The IDF is ln(N/df).")

    sheet.step("The weight is the term's count in the document times ln(N/df), for N documents.")
    sheet.step("Count in the first document", value=tf)
    sheet.step("Documents that contain the term, df", value=df)
    sheet.step("Weight", f"{tf}*ln({total}/{df})", tf * idf)
    names = [f"document {number}" for number in range(1, total + 1)]
    sheet.picture(bars, "The term's weight in each document", names, counts * idf, [0])
