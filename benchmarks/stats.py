"""CPU time of a year's statistics, at 100,000 cards and 1,000,000 answers.

docs/progress.md has the results.
"""

import sqlite3
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from quizzer.settings import Home
from quizzer.study.catalogue import catalogue
from quizzer.study.collection import Collection
from quizzer.study.progress.measures import measure

DECKS, CARDS_A_DECK, ANSWERS, DAYS = 20, 5_000, 1_000_000, 365
ANSWERS_A_CORRECTION = 100


def write_decks(home: Home, rng: Random) -> list[str]:
    """Random ids, as cards without one of their own get: the slowest to look up."""
    ids = []
    for deck in range(DECKS):
        names = [f"{rng.getrandbits(64):016x}" for _ in range(CARDS_A_DECK)]
        cards = (f"Q: What is {name}?\nA: A number.\n<!-- id: {name} -->\n\n" for name in names)
        (home.decks / f"deck-{deck}.md").write_text("".join(cards), "utf-8")
        ids += names
    return ids


def log_rows(ids: list[str], days: list[str], numbers: range, rng: Random):
    for at in numbers:
        name, card, day = f"{rng.getrandbits(128):032x}", rng.choice(ids), days[at % len(days)]
        yield name, card, "answer", at, day, rng.choice([1, 3, 4, 4, 4, 5]), 30.0, None
        if at % ANSWERS_A_CORRECTION == 0:
            yield f"{name}+", card, rng.choice(["undo", "overrule"]), at + 1, day, 4, None, name


def write(home: Home, statement: str, rows) -> None:
    with closing(sqlite3.connect(home.database)) as database, database:
        database.execute("PRAGMA cache_size = -500000")
        database.executemany(statement, rows)


def milliseconds(collection: Collection) -> float:
    collection.store.close()  # so that SQLite's own cache starts cold
    start = time.process_time()
    measure(collection)
    return 1000 * (time.process_time() - start)


def main(home: Home) -> None:
    rng = Random(0)
    home.create()
    ids = [*write_decks(home, rng), *catalogue()]
    with Collection(home) as collection:
        year = [str(collection.today - timedelta(days=ago)) for ago in range(DAYS)]
        write(
            home,
            "INSERT INTO states (card_id, due, interval, ease, passes_running, lapses, reviews,"
            " suspended) VALUES (?, ?, 30, 250, 3, 1, 10, 0)",
            ((card, str(collection.today + timedelta(days=rng.randrange(60)))) for card in ids),
        )
        logging = (
            "INSERT INTO events (id, card_id, kind, at, day, grade, seconds, target)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        )
        write(home, logging, log_rows(ids, year, range(ANSWERS), rng))
        print(f"First, with nothing tallied  {milliseconds(collection):6.0f} ms")
        print(f"Again (median of 5)          {median(map(milliseconds, [collection] * 5)):6.0f} ms")
        one_day = range(ANSWERS, ANSWERS + ANSWERS // DAYS)
        write(home, logging, log_rows(ids, year[:1], one_day, rng))
        print(f"After another day's answers  {milliseconds(collection):6.0f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Home(Path(folder)))
