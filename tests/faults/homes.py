"""What a home holds, seen from outside, and what its log should add up to."""

import json
import sqlite3
from collections import defaultdict
from contextlib import closing
from datetime import date, timedelta
from random import Random

from tests.faults.processes import run

REVIEW = ("review", "--deck", "mine")
GOOD = "\n3\n"  # turns a flashcard over, and grades it
_EASE_CHANGES = [-80, -54, -32, -14, 0, 10]


def answers(home, name="quizzer.db"):
    with closing(sqlite3.connect(f"{(home / name).as_uri()}?mode=ro", uri=True)) as db:
        query = "SELECT card_id, grade, day FROM events WHERE kind = 'answer' ORDER BY at, id"
        return db.execute(query).fetchall()


def grades(home):
    return [(card, grade) for card, grade, _ in answers(home)]


def acknowledged(process):
    return [(event["id"], event["grade"]) for event in process.events("saved")]


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in found}


def backups(home):
    return sorted(home.glob("backups/quizzer-*.db"))


def schedules():
    """Of the cards that have been answered, as quizzer lists them."""
    return {
        card["id"]: (card["reviews"], card["interval"], round(card["ease"] * 100), card["due"])
        for card in run("cards", "Front", "Back", "--json").succeeds().records
        if card["reviews"]
    }


def assert_sound(home):
    stored, histories = schedules(), defaultdict(list)
    for card, grade, day in answers(home):
        histories[card].append((grade, date.fromisoformat(day)))
    assert stored == {card: _sm2(history) for card, history in histories.items()}
    with closing(sqlite3.connect(home / "quizzer.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def _sm2(history):
    """The rules of docs/reference/scheduling.md, written without quizzer's code."""
    interval, ease, passes, due, last_day = 0, 250, 0, date.min, None
    for grade, day in history:
        if day != last_day and (due <= day or grade < 3):
            passes = passes + 1 if grade >= 3 else 0
            interval = [1, 1, 6][passes] if passes < 3 else -(-interval * ease // 100)
            ease, due = max(130, ease + _EASE_CHANGES[grade]), day + timedelta(interval)
        last_day = day
    return len(history), interval, ease, str(due)


def write_history(path, cards, days):
    """A .jsonl backup in which each card is answered daily, from the start of 2020."""
    rng = Random(0)
    events = [
        {"type": "event", "id": f"{card}-{n}", "card_id": card, "kind": "answer"}
        | {"at": (1_577_880_000 + n * 86_400) * 10**6, "day": str(date(2020, 1, 1) + timedelta(n))}
        | {"activity": "review", "grade": rng.choice([1, 3, 4, 4, 5])}
        for n in range(days)
        for card in cards
    ]
    end = {"type": "end", "records": len(events)}
    lines = [{"type": "quizzer-backup", "format": 1}, *events, end]
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path
