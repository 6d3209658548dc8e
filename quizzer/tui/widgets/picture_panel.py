"""The place for a problem's picture, which costs nothing until there is one."""

from enum import StrEnum
from typing import TYPE_CHECKING

from textual.containers import Vertical
from textual.geometry import Size

from quizzer.picture import Picture

if TYPE_CHECKING:
    from quizzer.tui.widgets.picture_view import PictureView

_COLUMNS_FOR_BESIDE = 136
_ROWS_FOR_BELOW = 48


class Placement(StrEnum):
    """Where a picture goes in relation to the text. Each is also a class in quizzer.tcss."""

    BESIDE = "-picture-beside"
    BELOW = "-picture-below"
    INSTEAD = "-picture-instead"

    @classmethod
    def on(cls, screen: Size) -> "Placement":
        if screen.width >= _COLUMNS_FOR_BESIDE:
            return cls.BESIDE
        return cls.BELOW if screen.height >= _ROWS_FOR_BELOW else cls.INSTEAD


class PicturePanel(Vertical):
    DEFAULT_CLASSES = "section"

    def __init__(self) -> None:
        super().__init__()
        self.display = False
        self._view: PictureView | None = None

    def show(self, picture: Picture | None) -> None:
        self.display = picture is not None
        if self._view:
            self._view.show(picture)
        elif picture:
            from quizzer.tui.widgets import picture_view

            self._view = picture_view.PictureView(picture)
            self.mount(self._view)
