import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cards.reading import cards, ids, parse, sides

LAST = "\n\nQ: last\nA: card\n"


@pytest.mark.parametrize(
    "answer",
    [
        "```python\n# comment\nQ: no\n---\n<!-- id: no -->\n```",
        "~~~\n\nQ: no\nA: no\n~~~",
        "````\n```\nQ: no\n```\n````",
        "```inline```",
        "$$\nA: V \\to W\n---\n$$",
        "one\n\n- two\n  - three",
        "where\nT: temperature\nd: dimension\nc: a constant\nAlso: more",
        "where\n  C: the penalty",
        "Use\n\nstd::vector here",
        "`<!-- id: no -->` or `$$`",
        "w[i] [/bold] #tag",
    ],
)
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_what_stays_inside_a_side(answer, gap):
    assert sides(f"Q: q\nA:{gap}{answer}{LAST}") == [("q", answer), ("last", "card")]


@pytest.mark.parametrize(
    "between", ["## Heading\nprose", "---\nprose", "<!--\nQ: off\nA: off\n-->", "<!--SR:1-->"]
)
def test_what_is_ignored_between_cards(between):
    assert sides(f"Prose\nQ: q\nA: a\n{between}{LAST}") == [("q", "a"), ("last", "card")]


def test_lettered_choices_stay_in_the_question():
    assert sides("Q: Which?\na: one\nb: two\nc: six\nA: b") == [
        ("Which?\na: one\nb: two\nc: six", "b")
    ]


def test_one_line_cards():
    assert sides("Q: q\nA: a\n\nWhy?::So\nun::one\nprose") == [
        ("q", "a"),
        ("Why?", "So"),
        ("un", "one"),
    ]


def test_a_term_makes_two_cards():
    term, definition = cards("T: Recall\nAlso: TPR, P(a, b)\nD: Share found\n<!-- id: r -->")
    assert (term.id, term.kind, term.front, term.back) == (
        "r/term",
        "term",
        "Share found",
        "Recall",
    )
    assert (definition.kind, definition.front) == ("definition", "Recall")
    assert term.aliases == ("TPR", "P(a, b)")
    assert term.family == definition.family == "r"


def test_comments_go_to_the_card_they_touch():
    text = "Q: a\nA: a\n<!-- id: a -->\nQ: b\nA: b <!--ID:b-->\n\n<!-- id: c -->\nQ: c\nA: c"
    assert [(card.id, card.back, card.line) for card in cards(text)] == [
        ("a", "a", 1),
        ("b", "b", 4),
        ("c", "c", 8),
    ]


def test_topics_and_tags():
    text = '---\ntags = ["a"]\n---\nC: [x]\n<!-- tags: b, a -->\n<!-- topic: SVM -->\nC: [y]'
    labels = [(card.topic, card.tags) for card in cards(text)]
    assert labels == [("svm", ("a", "b")), ("deck", ("a",))]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Q: q", 1, "no A:"),
        ("Q: q\nA:", 1, "empty"),
        ("A: a", 1, "no Q:"),
        ("T: t", 1, "no D:"),
        ("C: nothing", 1, "hides nothing"),
        ("C: [open", 1, "never closed"),
        ("C: {{c1::open", 1, "never closed"),
        ("C: " + "[x] " * 101, 1, "100 spans"),
        pytest.param("Q: q\nA: " + "x" * 20_001, 1, "20,000", id="long"),
        ("Q: q\nA: a\n<!-- id: ~a -->", 1, "cannot be an id"),
        ("Q: q\nA:\n```\ncode", 3, "never closed"),
        ("Q: q\nA: $$x", 2, "never closed"),
        ("<!-- open", 1, "never closed"),
        ("---\nname = Metrics\n---", 2, "not TOML"),
        ('---\nname = "Metrics"', 1, "never closed"),
        pytest.param(f"---\nname = 0x{'f' * 5000}\n---", 1, "not text", id="huge number"),
        pytest.param(f"---\nname = 1\n{'a.' * 5000}a = 1\n---", 1, "10,000", id="long TOML"),
    ],
)
def test_a_fault_names_its_line_and_the_rest_loads(text, line, cause):
    deck = parse(text + LAST)
    [fault] = deck.faults
    assert fault.is_error
    assert str(fault).startswith(f"deck.md:{line}: ")
    assert cause in fault.message
    assert [card.front for card in deck.cards] == ["last"]


@pytest.mark.parametrize(("opener", "closer"), [("```", "```"), ("```py", "```"), ("$$", "$$")])
def test_an_unclosed_block_does_not_borrow_a_later_cards_delimiter(opener, closer):
    deck = parse(f"Q: a\nA:\n{opener}\nx\n\nQ: b\nA:\n{opener}\ny\n{closer}{LAST}")
    assert [card.front for card in deck.cards] == ["b", "last"]
    assert [fault.line for fault in deck.faults] == [3]


@pytest.mark.parametrize(
    "text",
    [
        "~~~x\n" * 10_000,
        "<!--\n" * 10_000 + "-->",
        "Q: q\nA: Key points" + "*" * 19_000 + "x",
        *("C: [x] " + opener * 6000 for opener in ("\\(", "\\[", "![[")),
    ],
    ids=lambda text: text[:20],
)
def test_a_long_run_of_openers_spares_the_card_below(text):
    assert parse(text + LAST).cards[-1].front == "last"


def test_the_same_card_twice_is_one_card_and_a_warning():
    deck = parse("Q: q\nA: a\n\nQ: q\nA: a\n<!-- id: kept -->\n\nQ: q\nA: a")
    assert [card.id for card in deck.cards] == ["kept"]
    assert not any(fault.is_error for fault in deck.faults)
    assert "1 and 4" in deck.faults[0].message


def test_an_id_used_twice_stays_with_the_first_card():
    deck = parse("Q: a\nA: a\n<!-- id: x -->\nQ: b\nA: b\n<!-- id: x -->")
    assert [card.front for card in deck.cards] == ["a"]
    assert [(fault.line, fault.is_error) for fault in deck.faults] == [(4, True)]


def test_ids_keep_letter_case_and_ignore_place_and_wrapping():
    assert len(set(ids("Q: Σ\nA: a\nQ: σ\nA: a"))) == 2
    assert ids("Q: a b\nA: c") == ids('---\nname = "X"\n---\nC: [x]\nQ: a\nb\nA: c')[1:]


PIECES = [*"[]$`\\\n\n x", "\nQ:", "\nA:", "\nC:", "\nT:", "\nD:", "\nq:", "\n---\n", "\n```"]
PIECES += ["$$", "{{c1::", "}}", "::", "<!--", "-->", "id: x", "name = "]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_a_card_below_any_text_loads_or_a_fault_is_reported(text):
    deck = parse(text + LAST)
    assert deck.faults or deck.cards[-1].front == "last"
    assert len({card.id for card in deck.cards}) == len(deck.cards)
