import re
import unicodedata
from dataclasses import replace
from textwrap import indent

import pytest

from quizzer.cards.deck import read_deck
from quizzer.cards.files import deck_files
from tests.cards.reading import cards

HEADER = '---\nname = "Café"\ntags = ["a", "b"]\n---\n'
BODY = "\nQ: Why naïve?\nA: It’s so.\nTruly.\n<!-- id: why -->\n\nC: A [span]\n\nT: t\nD: d\n"
CLEAN = HEADER + BODY
TYPED = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "lower case": re.sub(r"(?m)^\w:", lambda marker: marker[0].lower(), CLEAN),
    "colour codes": CLEAN.replace("D: d", "\x1b[1;32mD: d\x1b[0m"),
    "padded with NUL": CLEAN + "\0\0",
    "no gaps": CLEAN.replace("\n\n", "\n"),
    "indented": indent(CLEAN, "    "),
    "trailing spaces": CLEAN.replace("\n", "  \n"),
    "non-breaking spaces": CLEAN.replace(" ", "\u00a0"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "title above": "# My deck\n\n" + CLEAN,
    "curly quotes": re.sub(r'"(.*?)"', r"“\1”", CLEAN),
    "yaml block": "---\nname: Café\ncreated: 2026-01-01\ntags:\n  - a\n  - b\n---\n" + BODY,
    "yaml flow": '---\nname: "Café"\ntags: [a, "#b"]\n---\n' + BODY,
}
SAVED = {name: text.encode() for name, text in TYPED.items()} | {
    encoding: CLEAN.encode(encoding) for encoding in ["utf-8-sig", "utf-16", "cp1252"]
}


def unplaced(found):
    return [replace(card, path="", line=0) for card in found]


@pytest.mark.parametrize("variant", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(variant, tmp_path):
    path = tmp_path / "saved.md"
    path.write_bytes(SAVED[variant])
    deck = read_deck(path)
    assert (deck.name, deck.faults, len(deck.cards)) == ("Café", (), 4)
    assert unplaced(deck.cards) == unplaced(cards(CLEAN))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("front", ["Gram matrix x²", "½ × 3", "# coding: cp1252 é"])
def test_a_short_card_thick_with_maths_is_not_garbled(front, encoding, tmp_path):
    path = tmp_path / "short.md"
    path.write_text(f"Q: {front}\nA: The $n \\times n$ table of $K(x_i, x_j)$.\n", encoding)
    assert [card.front for card in read_deck(path).cards] == [front]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone", "Cannot read"), (".", "not a file"), ("binary", "UTF-8"), ("huge", "50 MB")],
)
def test_an_unreadable_file_is_a_fault(name, cause, tmp_path):
    (tmp_path / "binary").write_bytes(bytes(range(256)) * 4)
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(50_000_001)
    [fault] = read_deck(tmp_path / name).faults
    assert fault.is_error
    assert cause in fault.message


def test_deck_files_lists_each_visible_markdown_file_once(tmp_path):
    wanted = [tmp_path / name for name in ["a.md", "B.MD", "sub/c.md"]]
    for path in [*wanted, *(tmp_path / n for n in [".#a.md", "~$a.md", "a.md~", ".git/d.md"])]:
        path.parent.mkdir(exist_ok=True)
        path.touch()
    (tmp_path / "sub/loop").symlink_to(tmp_path)
    assert deck_files([tmp_path, tmp_path / "sub", tmp_path / "missing"]) == wanted
