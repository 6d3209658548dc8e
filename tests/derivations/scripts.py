"""Reads scripts, which are lines to write on a whiteboard with the verdict that each must get.

    @bce-gradient 1    starts a fresh board, at the given stage or else at the first
    p(1-y) - (1-p)y    must follow
    !y - p             must not follow
    ?p -               must be unreadable
    $p - y             must follow and end the stage; the last stage may be ended many times
    # a comment

A line that itself begins with one of these marks, as LaTeX may, takes a space in front.
"""

from dataclasses import dataclass
from pathlib import Path

from quizzer.derivations import LineVerdict, Whiteboard

FOLDER = Path(__file__).with_name("lines")
VERDICTS = {
    "$": LineVerdict.FOLLOWS,
    "!": LineVerdict.DOES_NOT_FOLLOW,
    "?": LineVerdict.UNREADABLE,
}


@dataclass(frozen=True)
class Line:
    text: str
    verdict: LineVerdict
    must_end_stage: bool


@dataclass(frozen=True)
class Script:
    place: str
    derivation: str
    stage: int  # counted from 0
    lines: list[Line]

    def board(self):
        return board_at((self.derivation, self.stage))


def board_at(where):
    """Takes a derivation's id and the index of a stage."""
    board = Whiteboard(where[0])
    board.stage_index = where[1]
    return board


def read_scripts(text, source=""):
    scripts = []
    for number, line in enumerate(text.split("\n"), 1):
        mark = line[:1]
        if mark == "@":
            derivation, _, stage = line[1:].strip().partition(" ")
            scripts.append(Script(f"{source}:{number}", derivation, int(stage or 1) - 1, []))
        elif mark in VERDICTS:
            scripts[-1].lines.append(Line(line[1:], VERDICTS[mark], mark == "$"))
        elif mark != "#" and line.strip():
            scripts[-1].lines.append(Line(line.strip(), LineVerdict.FOLLOWS, False))
    return scripts


def all_scripts():
    return [
        script
        for path in sorted(FOLDER.glob("*.txt"))
        for script in read_scripts(path.read_text("utf-8"), path.name)
    ]
