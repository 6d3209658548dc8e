"""The same cards as a CSV, an Anki collection and a package, with ten reviews each."""

import csv
import sqlite3
import time
from contextlib import closing
from random import Random

from anki.collection import Collection, ExportAnkiPackageOptions
from anki.import_export_pb2 import ImportCsvRequest

DECKS, REVIEWS = 20, 10
DAY = 86_400_000  # milliseconds
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
WORDS = ["".join(Random(n).choices(_SYLLABLES, k=2 + n % 3)) for n in range(3000)]


def write_csv(path, count, rng):
    """One card in ten has a formula."""
    with path.open("w", newline="") as file:
        for number in range(count):
            front, back = (" ".join(rng.choices(WORDS, k=words)) for words in (6, 10))
            formula = r" \(\frac{1}{1 + e^{-z}}\)" if number % 10 == 0 else ""
            csv.writer(file).writerow([f"Card {number}: what is {front}?", f"{back}{formula}."])


def write_anki(folder, rng):
    """From cards.csv, with a year of reviews and a fifth of the cards due."""
    path, sheet = str(folder / "collection.anki2"), str(folder / "cards.csv")
    collection = Collection(path)
    layout = collection.get_csv_metadata(sheet, delimiter=None)
    collection.import_csv(ImportCsvRequest(path=sheet, metadata=layout))
    decks = [collection.decks.id(f"Bench::{number:02}") for number in range(DECKS)]
    collection.decks.select(collection.decks.id("Bench"))
    collection.close()
    with closing(sqlite3.connect(path)) as database, database:
        _add_history(database, decks, rng)
    collection = Collection(path)
    options = ExportAnkiPackageOptions(with_scheduling=True, legacy=False)
    collection.export_anki_package(out_path=str(folder / "cards.apkg"), options=options, limit=None)
    collection.close()


def _add_history(database, decks, rng):
    now = int(time.time() * 1000)
    ids = [row[0] for row in database.execute("SELECT id FROM cards ORDER BY id")]
    moments = sorted(rng.sample(range(now - 365 * DAY, now - 2 * DAY), REVIEWS * len(ids)))
    database.executemany(
        "INSERT INTO revlog VALUES (?, ?, 0, ?, 30, 12, 2500, ?, 1)",
        [
            (at, ids[n % len(ids)], rng.choice([1, 2, 3, 3, 3, 3, 4]), rng.randrange(2000, 30000))
            for n, at in enumerate(moments)
        ],
    )
    database.executemany(
        "UPDATE cards SET did = ?, type = 2, queue = 2, due = ?, ivl = ?, factor = 2500, reps = ?"
        " WHERE id = ?",
        [
            (decks[n * DECKS // len(ids)], rng.randrange(-9, 41), rng.randrange(42, 90), REVIEWS, i)
            for n, i in enumerate(ids)
        ],
    )


def write_all(folder, count):
    rng = Random(count)
    write_csv(folder / "cards.csv", count, rng)
    write_anki(folder, rng)
