from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Digits, Static


class Tiles(Horizontal):
    """A row of large figures, each over its caption."""

    def __init__(self, figures: dict[str, str]) -> None:
        super().__init__()
        self._figures = figures

    def compose(self) -> ComposeResult:
        for caption, figure in self._figures.items():
            with Vertical():
                yield Digits(figure)
                yield Static(caption, markup=False)

    def show(self, *figures: object) -> None:
        for digits, figure in zip(self.query(Digits), figures, strict=True):
            digits.update(str(figure))
