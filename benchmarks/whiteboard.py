"""Times the whiteboard's verdicts, on every model line and on the lines that the tests write.

A verdict's time includes the wait for SymPy's proof. The checker is loaded first, as it is while
the learner reads the prompt.
"""

import time
from collections.abc import Iterator
from statistics import median

from quizzer.derivations import Whiteboard, derivations
from quizzer.derivations.checker.claims import Always
from quizzer.derivations.checker.process import PROVER
from tests.derivations.scripts import all_scripts

LOADING_SECONDS = 60

Timing = tuple[float, float, str]  # seconds on the clock, seconds of CPU time, and the line


def timed(board: Whiteboard, derivation: str, text: str) -> Timing:
    began, cpu_began = time.perf_counter(), time.process_time()
    board.write(text)
    return time.perf_counter() - began, time.process_time() - cpu_began, f"{derivation}: {text}"


def model_lines() -> Iterator[Timing]:
    for name in derivations():
        board = Whiteboard(name)
        for stage in board.stages:
            yield from (timed(board, name, step.typed) for step in stage.steps)


def test_lines() -> Iterator[Timing]:
    for script in all_scripts():
        board = script.board()
        yield from (timed(board, script.derivation, line.text) for line in script.lines)


def report(name: str, timings: list[Timing]) -> None:
    seconds, cpu_seconds, _ = zip(*timings, strict=True)
    print(f"{name}: {len(timings)} verdicts")
    for label, times in (("On the clock", seconds), ("CPU, less SymPy", cpu_seconds)):
        print(f"  {label:16} median {median(times):.3f} s, worst {max(times):.3f} s")
    print(f"  The slowest is in {max(timings)[2]}")


def main() -> None:
    PROVER.proves(Always((), {}), time.monotonic() + LOADING_SECONDS)
    Whiteboard("bce-gradient").write("p - y")
    report("Model lines", list(model_lines()))
    report("Test lines", list(test_lines()))


if __name__ == "__main__":
    main()
