"""The calculations, a module a subject. Each returns the values a solution shows, and no words."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
