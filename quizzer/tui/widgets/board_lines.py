"""A whiteboard as it stands."""

from collections.abc import Iterator

from textual.content import Content

from quizzer.derivations import CheckedLine, LineVerdict, Whiteboard
from quizzer.study.grading import LINE_SIGNS
from quizzer.typeset import safe

_COLOURS = {LineVerdict.FOLLOWS: "$success", LineVerdict.DOES_NOT_FOLLOW: "$error"}


def board_lines(board: Whiteboard, hint: str = "") -> Content:
    """A line that failed stays only until the next is written, to leave room for the true ones."""
    rows: list[Content] = []
    for index, stage in enumerate(board.stages[: board.stage_index + 1]):
        count = f"{index + 1}/{len(board.stages)}  " if len(board.stages) > 1 else ""
        rows += [Content.styled(count + stage.goal, "bold"), Content(f"  {stage.start}")]
        for line in board.lines:
            latest = line is board.lines[-1]
            if line.stage == index and (latest or line.verdict is LineVerdict.FOLLOWS):
                rows += _rows(line, explained=latest)
    if hint:
        rows.append(Content.assemble(("Hint  ", "bold $accent"), hint))
    return Content("\n").join(rows)


def _rows(line: CheckedLine, *, explained: bool) -> Iterator[Content]:
    colour = _COLOURS.get(line.verdict, "$warning")
    yield Content.assemble(
        (LINE_SIGNS[line.verdict], f"bold {colour}"), " ", safe(line.shown or line.typed)
    )
    if explained and line.message:
        yield Content.styled(f"  {safe(line.message)}", colour)
