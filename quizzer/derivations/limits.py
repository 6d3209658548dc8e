"""How much work one line may take. It is counted, so a verdict never depends on the clock."""

# One unit is about one arithmetic operation at the usual precision.
WORK_PER_LINE = 220_000


class UndecidedError(Exception):
    """The checker cannot tell whether the line is true."""


class Work:
    def __init__(self) -> None:
        self.left = float(WORK_PER_LINE)

    def spend(self, units: float = 1) -> None:
        self.left -= units
        if self.left < 0:
            raise UndecidedError("This takes too much work to check. Try a simpler line.")
