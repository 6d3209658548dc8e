"""Whether a line is true: samples look for a counterexample, then SymPy for a proof."""

import time
from dataclasses import dataclass

from quizzer.derivations.checker.claims import Claim, Equal, SameSolutions
from quizzer.derivations.checker.process import PROVER
from quizzer.derivations.checker.sampling import Finding, sample_equality
from quizzer.derivations.checker.solutions import sample_solutions
from quizzer.derivations.notation.calculus import worked_out
from quizzer.derivations.notation.statements import Statement
from quizzer.derivations.notation.trees import substitute
from quizzer.derivations.stages import Stage, Task

# Both run from the moment the line is entered.
SAMPLING_SECONDS = 1.4
PROVING_SECONDS = 1.4


@dataclass(frozen=True)
class Check:
    counterexample: str | None = None
    sampled: bool = False
    proved: bool = False

    @property
    def holds(self) -> bool:
        return self.sampled or self.proved


def claim_of(stage: Stage, line: Statement, truth: Statement) -> Claim:
    definitions = stage.definitions
    if stage.task is Task.SOLVE:
        conditions, solved = line.comparisons(definitions), truth.comparisons(definitions)
        return SameSolutions(conditions, solved, stage.variable, stage.domains)
    sides = tuple(worked_out(substitute(side, definitions)) for side in line.sides)
    return Equal(sides, substitute(truth.sides[0], definitions), stage.domains)


def check(claim: Claim, called: str, began: float) -> Check:
    """`called` is a counterexample's name for the truth, such as "the line above"."""
    finding = _sample(claim, called, began + SAMPLING_SECONDS)
    if finding.counterexample:
        return Check(finding.counterexample)
    deadline = began + PROVING_SECONDS
    proved = time.monotonic() < deadline and PROVER.proves(claim, deadline)
    return Check(sampled=finding.confirmed, proved=proved)


def _sample(claim: Claim, called: str, deadline: float) -> Finding:
    if isinstance(claim, SameSolutions):
        return sample_solutions(claim.line, claim.solved, claim.unknown, claim.domains, deadline)
    confirmed = True
    for number, side in enumerate(claim.sides, 1):
        finding = sample_equality(side, claim.truth, called, claim.domains, deadline)
        if finding.counterexample:
            yours = f"part {number} of your line" if len(claim.sides) > 1 else "your line"
            return Finding(False, finding.counterexample.replace("your line", yours))
        confirmed &= finding.confirmed
    return Finding(confirmed)
