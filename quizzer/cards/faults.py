"""What is wrong in a deck file, and where."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Fault:
    """An error means that something was left out. A warning means that nothing was."""

    path: str
    line: int
    message: str
    is_error: bool

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}"


@dataclass
class FaultLog:
    path: str
    faults: list[Fault] = field(default_factory=list)

    def error(self, line: int, message: str) -> None:
        self.faults.append(Fault(self.path, line, message, is_error=True))

    def warn(self, line: int, message: str) -> None:
        self.faults.append(Fault(self.path, line, message, is_error=False))

    def in_order(self) -> tuple[Fault, ...]:
        return tuple(sorted(dict.fromkeys(self.faults), key=lambda fault: fault.line))
