"""One attempt at a derivation, a line at a time."""

import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib import import_module
from itertools import islice

from quizzer.answers import Preview
from quizzer.answers.tree import UnreadableError
from quizzer.derivations.catalogue import find_derivation
from quizzer.derivations.checker.claims import Finding
from quizzer.derivations.checker.process import PROVER
from quizzer.derivations.hints import next_step
from quizzer.derivations.limits import UndecidedError, Work
from quizzer.derivations.notation.chains import Chain, read_chain
from quizzer.derivations.notation.readings import Reading, readings
from quizzer.derivations.notation.scope import Meaning, Scope
from quizzer.derivations.notation.sentences import Clause, read_sentence
from quizzer.derivations.rulings import CheckedLine, LineVerdict, Role, Ruling
from quizzer.derivations.stages import Stage, Task

MOST_READINGS = 48
PROVING_SECONDS = 0.8  # it decides only whether a line that follows is called proved
_LONGEST_ECHO = 200
_WORK_PER_TOKEN = 40  # of parsing a reading and writing out its names
_TRIVIAL = Finding(confirmed=True)  # of a chain with one side
_TOO_DEEP = "That is too deeply nested to check."


@dataclass(frozen=True)
class _Place:
    """How far the learner has got. A line changes it only if the whole line is true."""

    stage: int = 0
    finished: bool = False
    names: Mapping[str, tuple[Meaning, ...]] = field(default_factory=dict)  # the learner's own
    previous: Chain | None = None
    model_step: int = 0  # the one that comes after the learner's last step


class Whiteboard:
    """After the end, `stage_index` stays on the last stage and lines are checked against it."""

    def __init__(self, derivation_id: str) -> None:
        self.stages = find_derivation(derivation_id).stages
        self.lines: list[CheckedLine] = []
        self._place = _Place()
        self._hints_given = 0  # since the learner last moved

    @property
    def stage_index(self) -> int:
        return self._place.stage

    @stage_index.setter
    def stage_index(self, index: int) -> None:
        self._place = replace(self._place, stage=index, finished=False)

    @property
    def stage(self) -> Stage:
        return self.stages[self.stage_index]

    @property
    def finished(self) -> bool:
        return self._place.finished

    def warm_up(self) -> None:
        if not self.stage.scope.sizes:
            PROVER.warm_up()
        threading.Thread(target=import_module, args=("quizzer.derivations.judging",)).start()

    def preview(self, text: str) -> Preview:
        try:
            return Preview(True, f"reads as {self._read(text)[0]}")
        except UnreadableError as error:
            return Preview(False, str(error) if text.strip() else "")

    def note_names(self, text: str) -> None:
        """Takes in the names that a line defines, without checking the line."""
        with suppress(UnreadableError):
            self._place = self._read(text)[1]

    def hint(self) -> str:
        if self.finished:
            return "The derivation is finished."
        steps = self.stage.steps
        step = steps[min(self._place.model_step + self._hints_given, len(steps) - 1)]
        self._hints_given += 1
        return f"Next, {step.reason}: {self.stage.display.chains(step.chains)}"

    def write(self, text: str) -> CheckedLine:
        before = self._place
        try:
            line = self._check(text)
        except UnreadableError as error:
            echo = "".join(char if char.isprintable() else " " for char in text[:_LONGEST_ECHO])
            line = self._as_general_rule(text) or CheckedLine(
                before.stage, text, echo.strip(), LineVerdict.UNREADABLE, None, str(error)
            )
        if (self._place.stage, self._place.model_step) != (before.stage, before.model_step):
            self._hints_given = 0
        self.lines.append(line)
        return line

    def _as_general_rule(self, text: str) -> CheckedLine | None:
        from quizzer.derivations.rules import check_rule

        if not (checked := check_rule(text)):
            return None
        shown, ruling = checked
        message = f"{ruling.message} Checked numerically, not proved."
        return CheckedLine(
            self.stage_index, text, shown, ruling.verdict, None, message, role=ruling.role
        )

    def _scope(self, place: _Place) -> Scope:
        scope = self.stages[place.stage].scope
        for name, meanings in place.names.items():
            if name not in scope.symbols:
                scope = scope.define(name, *meanings)
        return scope

    def _statements(self, text: str) -> list[list[Clause]]:
        """A line may run on into the next stage, and so may use that stage's symbols."""
        scope = self._scope(self._place)
        for later in self.stages[self.stage_index + 1 :][:1]:
            for name in later.scope.symbols - scope.known:
                scope = scope.define(name)
        return read_sentence(text, scope)

    def _read(self, text: str) -> tuple[str, _Place]:
        """Returns the usual reading of the line, and the place with its names defined."""
        place, shown = self._place, []
        for clauses in self._statements(text):
            chains = []
            for clause in clauses:
                chains.append(self._usual_reading(clause, place))
                place = self._with_name(place, chains[-1])
            shown.append(self.stage.display.chains(chains))
        return " ⇒ ".join(shown), place

    def _usual_reading(self, clause: Clause, place: _Place) -> Chain:
        try:
            return read_chain(clause, self._scope(place), Reading())
        except UnreadableError:
            if place.stage + 1 < len(self.stages):
                with suppress(UnreadableError):
                    return read_chain(
                        clause, self._scope(replace(place, stage=place.stage + 1)), Reading()
                    )
            raise

    def _with_name(self, place: _Place, chain: Chain) -> _Place:
        if not chain.defines:
            return place
        name = chain.defines.name
        meanings = chain.define_in(self._scope(place)).names[name]
        return replace(place, names={**place.names, name: meanings})

    def _check(self, text: str) -> CheckedLine:
        began, place, work = time.monotonic(), self._place, Work()
        rulings: list[Ruling] = []
        shown = []
        for clauses in self._statements(text):
            read: list[Chain] = []
            waiting = list(clauses)
            while waiting and all(ruling.is_true for ruling in rulings):
                group = self._next_group(waiting, place)
                ruling, chains = self._best_reading(group, place, work)
                rulings.append(ruling)
                read += chains
                place = self._after(place, ruling, chains) if ruling.is_true else place
            if read:
                shown.append(self.stage.display.chains(read))
        written = (self.stage_index, text, " ⇒ ".join(shown))
        if not (last := rulings[-1]).is_true:
            return CheckedLine(*written, last.verdict, last.counterexample, last.message)
        ends_stage = (place.stage, place.finished) != (self.stage_index, self.finished)
        self._place = place
        roles = [ruling.role for ruling in rulings]
        role = next(each for each in (Role.STEP, Role.DEFINITION, Role.ASIDE) if each in roles)
        said = [ruling.message for ruling in rulings if ruling.role is Role.DEFINITION]
        if role is not Role.DEFINITION:
            said.append(next(it.message for it in reversed(rulings) if it.role is role))
        assurance, is_proved = _assurance(rulings, began + PROVING_SECONDS)
        message = " ".join([*said, *assurance])
        return CheckedLine(
            *written, LineVerdict.FOLLOWS, None, message, ends_stage, role, is_proved
        )

    def _next_group(self, waiting: list[Clause], place: _Place) -> list[Clause]:
        """Takes the clauses to judge together: one, or a system of equations or bounds."""
        group = [waiting.pop(0)]
        is_system = self.stages[place.stage].task is Task.SOLVE
        if is_system and not self._usual_reading(group[0], place).defines:
            while waiting and not self._usual_reading(waiting[0], place).defines:
                group.append(waiting.pop(0))
        return group

    def _best_reading(
        self, group: Sequence[Clause], place: _Place, work: Work
    ) -> tuple[Ruling, list[Chain]]:
        """A statement follows if it is true under any reading, and is false only if under all."""
        tried: list[tuple[Ruling, list[Chain]]] = []
        refusal, all_readings = None, readings()
        for reading in islice(all_readings, MOST_READINGS):
            try:
                tried.append(self._rule(group, place, reading, work))
            except UnreadableError as error:
                refusal = refusal or error
                continue
            if tried[-1][0].is_true or work.left < 0:
                return tried[-1]
        if next(all_readings, None):
            raise UnreadableError("That can be read in too many ways. Add brackets.")
        if not tried:
            assert refusal is not None
            raise refusal
        return min(tried, key=lambda pair: _doubt(pair[0]))

    def _rule(
        self, group: Sequence[Clause], place: _Place, reading: Reading, work: Work
    ) -> tuple[Ruling, list[Chain]]:
        if not self.stage.scope.sizes:
            PROVER.warm_up()  # SymPy loads while mpmath does, and while the samples run
        from quizzer.derivations.judging import Judge, Setting

        scope, (stage, *later) = self._scope(place), self.stages[place.stage :]
        earlier = self.stages[place.stage - 1] if place.stage else None
        setting = Setting(
            stage, earlier, next(iter(later), None), scope, place.previous, group[0].sets_to_zero
        )
        chains = [read_chain(clause, scope, reading) for clause in group]
        try:
            work.spend(sum(len(clause.tokens) for clause in group) * _WORK_PER_TOKEN)
            ruling = Judge(setting, reading, work).rule(chains)
            if ruling.counterexample and (renamed := self._as_redefinition(group, place, reading)):
                again = Judge(setting, reading, work).rule([renamed])
                return (again, [renamed]) if again.role is Role.STEP else (ruling, chains)
        except UndecidedError as error:
            ruling = Ruling.undecided(str(error))
        except RecursionError:
            ruling = Ruling.undecided(_TOO_DEEP)
        return ruling, chains

    def _as_redefinition(
        self, group: Sequence[Clause], place: _Place, reading: Reading
    ) -> Chain | None:
        """A learner may use one label, such as g, for the result of each stage in turn."""
        clause, *others = group
        if others or clause.tokens[0].text not in place.names:
            return None
        chain = read_chain(replace(clause, is_definition=True), self._scope(place), reading)
        if chain.defines is None:
            return None
        return replace(chain, defines=replace(chain.defines, is_explicit=False))

    def _after(self, place: _Place, ruling: Ruling, chains: Sequence[Chain]) -> _Place:
        last = chains[-1].inlined(self._scope(place))
        if last.lead and place.previous:  # so that a further "= …" keeps the same left side
            last = replace(last, sides=(place.previous.sides[0], *last.sides))
        place = replace(self._with_name(place, chains[0]), previous=last)
        if ruling.ends_stage and not place.finished:
            if place.stage + 1 == len(self.stages):
                return replace(place, finished=True)
            return replace(place, stage=place.stage + 1, model_step=0)
        if ruling.role is Role.STEP:
            return replace(place, model_step=next_step(self.stages[place.stage], chains))
        return place


def _doubt(ruling: Ruling) -> int:
    """Ranks the readings of a line that none confirms. The lowest is the one to report."""
    if ruling.verdict is LineVerdict.UNDECIDED:
        return 0
    return 2 if ruling.findings[0].is_about_shapes else 1


def _assurance(rulings: Sequence[Ruling], deadline: float) -> tuple[list[str], bool]:
    """Says how the line was checked, and whether SymPy has proved it."""
    findings = [each for ruling in rulings for each in ruling.findings if each != _TRIVIAL]
    if not findings:
        return [], False
    if sets := next((each.sizes for each in findings if each.sizes), None):
        sizes = (f"{name} = {' and '.join(str(each[name]) for each in sets)}" for name in sets[0])
        return [f"Checked for {', '.join(sizes)}."], False
    if all(each.claim and PROVER.proves(each.claim, deadline) for each in findings):
        return ["Proved."], True
    return ["Checked numerically, not proved."], False
