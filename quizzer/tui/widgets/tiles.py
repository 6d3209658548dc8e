from textual.app import ComposeResult
from textual.containers import Grid
from textual.widgets import Digits, Static


class Tiles(Grid):
    """A row of large figures, each over its caption."""

    def __init__(self, figures: dict[str, str]) -> None:
        super().__init__()
        self._figures = figures
        self.styles.grid_size_columns = len(figures)

    def compose(self) -> ComposeResult:
        yield from map(Digits, self._figures.values())
        yield from (Static(caption, markup=False) for caption in self._figures)

    def show(self, *figures: object) -> None:
        for digits, figure in zip(self.query(Digits), figures, strict=True):
            digits.update(str(figure))
