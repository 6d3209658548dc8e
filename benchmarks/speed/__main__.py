"""Times quizzer beside the anki library and a bare Textual app. See docs/contributing/speed.md."""

import argparse
import compileall
import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from cards import write_all
from trials import Trials

import quizzer

# The title, our figure, its reference, and the greatest ratio that meets the target.
MEASURES = [
    ("`quizzer due`, ms", "due", "due by Anki", 1.0),
    ("Home screen painted, ms", "home", "floor", 0.8),
    ("Home screen's counts filled in, ms", "home filled", "floor", None),
    ("Review's first flashcard, ms", "review", "floor", 1.25),
    ("Key to next card, ms", "key", "swap", 3.0),
    ("Text search, ms", "search", "search by Anki", 1.0),
    ("A year's statistics, ms", "stats", "stats by Anki", 0.5),
    ("Import CSV, ms", "csv", "csv by Anki", 1.0),
    ("Import `.apkg`, ms", "apkg", "apkg by Anki", 1.0),
    ("Peak memory in a review, MiB", "memory", "memory by Anki", 1.0),
]
TAILS = [
    ("Key to next card, problems included, p99 ms", ["key", "problem key"], 50),
    ("Key to a problem's solution, p99 ms", ["marking key"], None),
]


def measured(sizes, rounds, scratch):
    """The sizes take turns, so that a slow spell of the machine's falls on them all."""
    by_size = {}
    for size in sizes:
        print(f"Preparing {size:,} cards…", file=sys.stderr)
        (folder := scratch / str(size)).mkdir()
        write_all(folder, size)
        by_size[size] = Trials(folder, size)
    for _ in range(min(rounds, 3)):
        for trials in by_size.values():
            trials.imports()
    for trials in by_size.values():
        trials.settle_in()
    for done in range(rounds):
        print(f"Round {done + 1} of {rounds}…", file=sys.stderr)
        for trials in by_size.values():
            trials.a_day()
    return {size: trials.figures for size, trials in by_size.items()}


def print_table(by_size):
    def row(*cells):
        print("|", " | ".join(cells), "|")

    runs, largest = by_size.values(), by_size[max(by_size)]
    row("Measure", *(f"{size:,}" for size in by_size), "Reference", "Ratio", "Target")
    row(*["---"] * (len(by_size) + 4))
    for title, ours, theirs, most in MEASURES:
        reference = median(largest[theirs])
        ratio = median(largest[ours]) / reference
        target = f"{most}: {'met' if ratio <= most else 'missed'}" if most else ""
        figures = (f"{median(run[ours]):,.0f}" for run in runs)
        row(title, *figures, f"{reference:,.1f}", f"{ratio:.2f}", target)
    for title, names, most in TAILS:
        samples = ([ms for name in names for ms in run[name]] for run in runs)
        p99 = [quantiles(each, n=100, method="inclusive")[-1] for each in samples]
        target = f"{most} ms: {'met' if p99[-1] <= most else 'missed'}" if most else ""
        row(title, *(f"{ms:.0f}" for ms in p99), "", "", target)
    growth = median(largest["review"]) / median(by_size[min(by_size)]["review"])
    print(f"\nThe first flashcard takes {growth:.2f} times as long as with the fewest cards.")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000, 100_000])
parser.add_argument("--rounds", type=int, default=5)
options = parser.parse_args()
compileall.compile_dir(Path(quizzer.__file__).parent, quiet=1)
with TemporaryDirectory() as scratch:
    print_table(measured(sorted(options.sizes), options.rounds, Path(scratch)))
