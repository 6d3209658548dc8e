"""Seeded properties of marking, over the questions that every skill really asks."""

import random
import re
from functools import cache

import numpy as np

from quizzer.answers import mark
from quizzer.generators import generate, skills
from quizzer.problem import PartKind

# Found from the wording, so that a count which a skill failed to declare is checked too.
COUNT = re.compile(
    r"(?i)rounded up|a count|number of|how many (?!times)|winning pairs|total cost|parameters"
    r"|^(?:updates|monomials|operations for)"
)
# These are means, limits or estimates. A sample size moves by more than one with sensible rounding.
NOT_A_COUNT = re.compile(r"^Expected|limit as|in [mb]illions|Users in each arm")
HARMLESS = [
    "{} (as expected)",
    "the answer is {}",
    "about {}, by the usual formula",
    "{} because that is what the formula gives",
    "result {}",
]
HARMFUL = ["not {}", "{} squared", "{} (or 17)", "17 or {}", "half of {}", "more than {}", "{} (?)"]


@cache
def parts():
    problems = [
        generate(skill_id, seed % 4, pictures=False) for seed, skill_id in enumerate(skills())
    ]
    return [(problem, part) for problem in problems for part in problem.parts]


def verdict(problem, part, text):
    return mark(problem, {part.id: text})[0].verdict


def listed(values):
    return ", ".join(f"{value:.15g}" for value in values)


def numbers():
    return [(problem, part) for problem, part in parts() if isinstance(part.answer, int | float)]


def reads_as_a_count(part):
    return COUNT.search(part.prompt) and not NOT_A_COUNT.search(part.prompt)


def test_a_count_that_is_off_by_one_never_passes():
    counts = [
        (problem, part)
        for problem, part in parts()
        if part.kind is not PartKind.CHOICE and (part.is_exact or reads_as_a_count(part))
    ]
    assert len(counts) > 20
    for problem, part in counts:
        assert part.is_exact, (problem.card_id, part.id)
        key = np.atleast_1d(part.answer)
        assert verdict(problem, part, listed(key)) == "right"
        for step in (*np.eye(len(key)), *-np.eye(len(key))):
            assert verdict(problem, part, listed(key + step)) != "right", (problem.card_id, part.id)


def test_words_neither_spoil_a_right_number_nor_save_a_wrong_one():
    rng = random.Random(1)
    for problem, part in numbers():
        wrong = part.show(3 * abs(part.answer) + 7)
        forms = [rng.choice(HARMLESS), f"{part.prompt.split(',')[0]}: {{}}"]
        named = r"\b(?:loaves|minutes|pounds|years|degrees|visitors|examples|points|updates)\b"
        forms += [f"{{}} {unit}" for unit in re.findall(named, problem.prompt)[:1]]
        for form in forms:
            text = form.replace("{}", part.shown)
            assert verdict(problem, part, text) == "right", (problem.card_id, text)
            assert verdict(problem, part, form.replace("{}", wrong)) != "right"
        if part.answer not in {0, 1, 17}:
            text = rng.choice(HARMFUL).format(part.shown)
            assert verdict(problem, part, text) != "right", (problem.card_id, text)


def test_a_size_word_multiplies():
    rng = random.Random(2)
    for problem, part in numbers():
        if abs(part.answer) >= 1 and not part.in_percent:
            word, size = rng.choice([("k", 1e3), (" thousand", 1e3), ("M", 1e6), (" million", 1e6)])
            scaled = np.format_float_positional(part.answer * 10**part.power_of_ten / size, 12)
            assert verdict(problem, part, scaled + word) == "right", (problem.card_id, scaled)
            if size != 10**part.power_of_ten:  # otherwise the word only repeats the unit asked for
                assert verdict(problem, part, part.shown + word) != "right"


def test_labels_decide_which_entry_a_value_is():
    rng = random.Random(3)
    for problem, part in parts():
        if part.kind is PartKind.VECTOR and part.labels:
            names = [names.split(", ")[0] for names in part.labels]
            assert len(names) == len(part.answer)
            form = rng.choice(["{}: {:.9g}", "{} = {:.9g}"])
            entries = list(map(form.format, names, part.answer))
            rng.shuffle(entries)
            assert verdict(problem, part, ", ".join(entries)) == "right", (problem.card_id, entries)
            if not np.allclose(part.answer, part.answer[::-1], rtol=0.01):
                swapped = ", ".join(map(form.format, names[::-1], part.answer))
                assert verdict(problem, part, swapped) != "right", (problem.card_id, swapped)


def test_a_placeholder_in_every_box_earns_no_credit_for_method():
    for problem in {(each.card_id, each.seed): each for each, _ in parts()}.values():
        for digit in "01":
            typed = {
                part.id: ", ".join(digit * np.size(part.answer))
                for part in problem.parts
                if part.kind is not PartKind.CHOICE
            }
            earned = [each.verdict for each in mark(problem, typed)]
            assert "follow-through" not in earned or "mistake" in earned, (problem.card_id, digit)
