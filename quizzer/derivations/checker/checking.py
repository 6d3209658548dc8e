"""Checks a claim: samples look for a counterexample, and then SymPy looks for a proof."""

import time
from dataclasses import dataclass

from quizzer.derivations.checker.claims import Claim, SameSolutions
from quizzer.derivations.checker.process import PROVER
from quizzer.derivations.checker.sampling import Finding, sample_equality
from quizzer.derivations.checker.solutions import sample_solutions

# Both limits are measured from the moment that the line is entered.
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


def check(claim: Claim, truth_name: str, began: float) -> Check:
    """`truth_name` is what a counterexample calls the truth, such as "the line above"."""
    finding = _sample(claim, truth_name, began + SAMPLING_SECONDS)
    if finding.counterexample:
        return Check(finding.counterexample)
    deadline = began + PROVING_SECONDS
    proved = time.monotonic() < deadline and PROVER.proves(claim, deadline)
    return Check(sampled=finding.confirmed, proved=proved)


def _sample(claim: Claim, truth_name: str, deadline: float) -> Finding:
    if isinstance(claim, SameSolutions):
        return sample_solutions(claim.line, claim.solved, claim.unknown, claim.domains, deadline)
    confirmed = True
    for number, side in enumerate(claim.sides, 1):
        finding = sample_equality(side, claim.truth, truth_name, claim.domains, deadline)
        if finding.counterexample:
            yours = f"part {number} of your line" if len(claim.sides) > 1 else "your line"
            return Finding(False, finding.counterexample.replace("your line", yours))
        confirmed = confirmed and finding.confirmed
    return Finding(confirmed)
