"""Reads a problem as the learner sees it, and looks for each of its givens there."""

import inspect
import math
import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from quizzer.generators.kit import NotTold
from quizzer.generators.kit.skill_modules import dice_for, module_of
from quizzer.generators.registry import find_skill

NUMBER = re.compile(
    r"""
    (?: (?<!\w) (?P<label>\w+) \ =\  (?P<bracket>\(+)? )?
    (?: (?P<minus> [-−]\  | (?<![\w)])[-−] ) | \+ )?
    (?<![A-Za-z\d.])  # not the 1 of F1
    (?P<digits> (?: \d{1,3}(?:,\d{3})+(?!\d) | \d+ ) (?:\.\d+)? (?:e[-+]?\d+)? )
    (?P<percent>%)?
    """,
    re.VERBOSE,
)
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(eq=False)
class Printed:
    """One number on the screen."""

    place: int
    readings: tuple[float, ...]  # 10% may stand for 10 or for 0.1
    label: str | None  # the x of "x = 3"
    list_labels: list[str]  # the x of "x = (3, 4)", or of a row or column that it starts

    def reads_as(self, value):
        return any(math.isclose(reading, value, rel_tol=1e-11) for reading in self.readings)


class Page:
    """The numbers of a problem, as lines: paragraphs, and the rows and columns of tables."""

    def __init__(self, problem):
        asked = [
            text
            for part in problem.parts
            for text in (part.prompt, *(choice.text for choice in part.choices))
        ]
        blocks = [*problem.prompt.split("\n\n"), *asked]
        self.text = "\n".join(blocks)
        self.numbers = []
        self.lines = []
        for block in blocks:
            if block.startswith("|"):
                self._read_table(block)
            else:
                self.lines.append(self._read(block))

    def _read(self, text):
        start = len(self.numbers)
        for match in NUMBER.finditer(text.replace("\\", "")):
            size = float(match["digits"].replace(",", ""))
            value = -size if match["minus"] else size
            readings = (value, value / 100) if match["percent"] else (value,)
            label, list_labels = (
                (None, [match["label"]]) if match["bracket"] else (match["label"], [])
            )
            self.numbers.append(Printed(len(self.numbers), readings, label, list_labels))
        return self.numbers[start:]

    def _read_table(self, block):
        header, _rule, *body = (re.split(r"(?<!\\)\|", row)[1:-1] for row in block.splitlines())
        rows = [[(cell, self._read(cell)) for cell in row] for row in (header, *body)]
        # The corner of a table could head either its row or its column, so it labels neither.
        for across in (rows, list(zip(*rows, strict=True))):
            for index, ((heading, _), *cells) in enumerate(across):
                line = [number for _, numbers in cells for number in numbers]
                if line and index > 0:
                    line[0].list_labels += heading.split()[-1:]
                self.lines.append(line)
        self.lines.append(rows[0][0][1])

    def runs(self, values):
        """Each place where these values are printed one after another."""
        for line in self.lines:
            for start in range(len(line) - len(values) + 1):
                run = line[start : start + len(values)]
                if all(map(Printed.reads_as, run, values)):
                    yield run

    def placings(self, rows, after=-1):
        """Each way to find these rows in order, as the printed numbers that it uses."""
        if not rows:
            yield []
            return
        for run in self.runs(rows[0]):
            if run[0].place > after:
                for rest in self.placings(rows[1:], run[0].place):
                    yield run + rest

    def placings_of(self, name, value):
        """If the page labels some numbers with the given's name, the given must start there."""
        symbols = _symbols(name)
        if np.ndim(value) == 0:
            labelled = [number for number in self.numbers if number.label in symbols]
        else:
            labelled = [number for number in self.numbers if symbols & set(number.list_labels)]
        rows = value if isinstance(value, list) and np.ndim(value[0]) else [np.ravel(value)]
        for placing in self.placings(list(rows)):
            if not labelled or placing[0] in labelled:
                yield placing

    def has_words(self, words):
        """Whether these words or phrases occur in this order."""
        phrases = (rf"(?<!\w){re.escape(phrase)}(?!\w)" for phrase in words)
        return re.search(".*".join(phrases), self.text.replace("\\", ""), re.I | re.S) is not None


def _symbols(name):
    """The ways that a prompt may write a given's name: beta1 as β₁, and y_hat as ŷ."""
    stem, digits, hat = re.fullmatch(r"(.*?)(\d*)(_hat)?", name).groups()
    try:
        stem = unicodedata.lookup(f"greek small letter {stem}")
    except KeyError:
        stem = stem.strip("_")
    accent = "\N{COMBINING CIRCUMFLEX ACCENT}" if hat else ""
    return {name, unicodedata.normalize("NFC", stem + accent + digits.translate(SUBSCRIPTS))}


def _forms_to_find(problem):
    """Each given in the form that its skill promises to show. An empty list promises nothing."""
    skill = find_skill(problem.card_id)
    module = module_of(skill)
    told_as = getattr(module, "TOLD_AS", {})
    unknown = told_as.keys() - inspect.signature(module.solve).parameters.keys()
    assert not unknown, f"TOLD_AS names {sorted(unknown)}, which solve() does not take"
    known = {**problem.givens, "scenario": dice_for(skill, problem.seed).scenario}
    for name, value in problem.givens.items():
        tell = told_as.get(name)
        if tell is None:
            yield name, value
        elif not isinstance(tell, NotTold):
            wanted = inspect.signature(tell).parameters
            assert name in wanted, f"TOLD_AS[{name!r}] must take {name} as a parameter"
            yield name, tell(**{each: known.get(each) for each in wanted})


def givens_are_visible(problem):
    page = Page(problem)
    numeric = {}
    for name, form in _forms_to_find(problem):
        entries = form if isinstance(form, list) else [form]
        if not entries:
            continue
        if isinstance(entries[0], str):
            found = all(entries) and page.has_words(entries)
        else:
            numeric[name] = form
            found = not isinstance(form, bool) and any(page.placings_of(name, form))
        assert found, (
            f"the learner cannot see {name} as {form!r}. Print it, or declare its form in TOLD_AS. "
            f"The learner sees:\n{page.text}"
        )
    assert _fit_apart(page, list(numeric.items()), set()), (
        "one printed number has to stand for two givens, so one of them is missing. "
        f"The learner sees:\n{page.text}"
    )


def _fit_apart(page, givens, taken):
    """Whether every given can be found without using any printed number twice."""
    if not givens:
        return True
    (name, value), *rest = givens
    free = (each for each in page.placings_of(name, value) if taken.isdisjoint(each))
    return any(_fit_apart(page, rest, taken.union(placing)) for placing in free)
